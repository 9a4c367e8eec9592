"""The study behind the pages of players and teams, the leaderboards and the home page."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import polars as pl

from smallsample.basketball.shots import SHOTS
from smallsample.errors import MissingDataError
from smallsample.models.difficulty import Difficulty, fit_difficulty, three_splits
from smallsample.models.playoffs import fit_playoffs
from smallsample.models.skill import Estimates, estimate_skill, fit_skill, forecast
from smallsample.models.teams import lasting_share, team_forecasts, team_seasons
from smallsample.profiles.bios import player_table
from smallsample.profiles.boards import board_table
from smallsample.profiles.careers import career_table, with_times
from smallsample.profiles.college import college_table
from smallsample.profiles.difficulty import difficulty_table
from smallsample.profiles.evidence import BUSY, FEW_ATTEMPTS, REGULAR_SHARE
from smallsample.profiles.notable import notable_lists
from smallsample.profiles.places import court_plan, place_table, top_zone_table
from smallsample.profiles.seasons import season_table, shot_order
from smallsample.profiles.similar import similar_table
from smallsample.profiles.splits import last_month, playoff_table, split_table
from smallsample.profiles.team_totals import team_month, team_totals
from smallsample.profiles.teams import roster_table, team_season_table, team_table
from smallsample.profiles.verdicts import estimate_table, newcomers
from smallsample.study import Study

log = logging.getLogger("smallsample.study")


def run(study: Study) -> None:
    tallies, shots = study.tallies, study.tallies.main_shots
    if not shots:
        raise MissingDataError("The data holds no shot from a regular season. Import more games.")
    fit, main = fit_skill(tallies, study.sampler), pl.col("shot").is_in(shots)
    estimated, forecasts = estimate_skill(tallies, fit), forecast(tallies, fit)
    skills, located, difficulty, playoffs = estimated.seasons, None, None, None
    with optional("shot charts and difficulty"):
        located = fit_difficulty(tallies)
        difficulty = export_places(study, located)
        skills = pl.concat([skills, three_splits(tallies, estimated, located)], how="diagonal")
    with optional("the playoffs"):
        playoffs = export_playoffs(study, estimated)

    players, seasons = player_table(tallies), season_table(tallies, skills)
    careers = career_table(tallies, estimated.career.filter(main), seasons)
    estimates = estimate_table(players, seasons, skills, estimated.now, forecasts)
    splits = split_table(tallies, seasons, shots, playoffs)
    boards = board_table(players, seasons, splits, difficulty, shots)
    study.table("players", players)
    study.table("estimates", estimates)
    study.table("seasons", with_times(seasons, careers))
    study.table("careers", careers)
    study.table("splits", splits)
    study.table("boards", boards)
    study.table("rosters", rosters := roster_table(tallies, seasons, shots))
    study.table("similar", similar_table(players, seasons.filter(main), estimates.filter(main)))
    if (college := college_table(tallies, estimates, shots)).height:
        study.table("college", college)
    if one_team := tallies.is_one_team:
        totals = team_totals(tallies, shots)
        study.table("squad", totals)
        study.summary(
            squad=totals,
            squad_month=team_month(tallies, totals, shots),
            roster=rosters.filter(season=tallies.season),
        )
    else:
        with optional("the teams' pages"):
            export_teams(study, estimated, forecasts, located)

    all_shots = seasons.select(shot_order().unique().sort())["shot"].to_list()
    rates = seasons.pivot("shot", index="season", values="league_rate", aggregate_function="first")
    notable = {shot: notable_lists(boards, tallies.season, shot) for shot in shots}
    study.summary(
        name=tallies.league.name,
        gender=tallies.league.gender,
        one_team=one_team,
        dated=tallies.periods["dated"][-1],
        seasons=tallies.periods["season"].unique(maintain_order=True).to_list(),
        season_over=estimated.season_over,
        last_month=last_month(tallies)
        .select(first=pl.min("first_game"), last=pl.max("last_game"))
        .row(0, named=True),
        shots=shots,
        all_shots=all_shots,
        kinds={shot: [kind for kind in all_shots if SHOTS[kind].parent == shot] for shot in shots},
        few_attempts=FEW_ATTEMPTS,
        regular={"regular": REGULAR_SHARE, "busy": BUSY},
        rates=rates.rows_by_key("season", named=True, unique=True),
        players=players.height,
        attempts=seasons.filter(main)["attempts"].sum(),
        newcomer=newcomers(estimated.newcomer, estimates),
        notable=notable,
        suggested=notable[shots[0]]["best"]["player_id"].head(2).to_list(),
    )


@contextmanager
def optional(what: str) -> Iterator[None]:
    try:
        yield
    except MissingDataError as error:
        log.info("Leaving out %s: %s", what, error)


def export_places(study: Study, located: Difficulty) -> pl.DataFrame:
    difficulty = difficulty_table(located.players)
    study.table("difficulty", difficulty)
    places = place_table(located.player_places, "player_id", located.league_places)
    study.table("places", places)
    study.table("top_zones", top_zone_table(places, "player_id"))
    study.summary(court=court_plan(study.tallies.league))
    return difficulty


def export_playoffs(study: Study, estimated: Estimates) -> pl.DataFrame:
    playoffs = fit_playoffs(study.tallies, estimated)
    study.table("playoffs", playoff_table(playoffs.league))
    return playoffs.players


def export_teams(
    study: Study, estimated: Estimates, forecasts: pl.DataFrame, located: Difficulty | None
) -> None:
    tallies = study.tallies
    study.table("team_seasons", team_season_table(team_seasons(tallies, estimated)))
    study.table("team_forecasts", team_forecasts(tallies, forecasts))
    study.table("lasting", lasting_share(tallies))
    study.table("teams", team_table(tallies))
    if located:
        places = place_table(located.team_places, "team", located.league_places)
        study.table("team_places", places)
        study.table("team_top_zones", top_zone_table(places, "team"))
