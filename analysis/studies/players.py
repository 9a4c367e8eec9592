"""The study behind the player pages, the leaderboards and the home page."""

import logging

import polars as pl

from smallsample.errors import MissingDataError
from smallsample.models.skill import estimate_skill, fit_skill, forecast
from smallsample.models.warm_up import fit_warm_up, player_warm_ups
from smallsample.profiles.bios import player_table
from smallsample.profiles.notable import notable_lists
from smallsample.profiles.seasons import (
    career_table,
    league_rates,
    raw_rate,
    season_table,
    shots_taken,
)
from smallsample.profiles.similar import similar_table
from smallsample.profiles.verdicts import estimate_table
from smallsample.study import Study

log = logging.getLogger("smallsample.study")


def run(study: Study) -> None:
    tallies, shots = study.tallies, shots_taken(study.tallies)
    if not shots:
        raise MissingDataError("The data holds no shot from a regular season. Import more games.")
    skill = fit_skill(tallies, study.sampler)
    estimated = estimate_skill(tallies, skill)

    players = player_table(tallies)
    careers = career_table(tallies, estimated)
    seasons = season_table(tallies, estimated, careers)
    estimates = estimate_table(players, seasons, estimated, forecast(tallies, skill))
    study.table("players", players)
    study.table("estimates", estimates)
    study.table("seasons", seasons)
    # The zones are in those two downloads, and on no page.
    shown = pl.col("shot").is_in(shots)
    seasons, estimates = seasons.filter(shown), estimates.filter(shown)
    study.table("careers", careers.filter(shown))
    study.table("similar", similar_table(players, seasons, estimates))
    has_warm_up = export_warm_ups(study)

    rates = league_rates(seasons).pivot("shot", index="season")
    study.summary(
        name=tallies.league.name,
        gender=tallies.league.gender,
        dated=tallies.periods["dated"][-1],
        seasons=tallies.periods["season"].unique(maintain_order=True).to_list(),
        season_over=estimated.season_over,
        shots=shots,
        has_warm_up=has_warm_up,
        rates=rates.rows_by_key("season", named=True, unique=True),
        players=players.height,
        attempts=seasons["attempts"].sum(),
        newcomer={shot: estimated.newcomer[shot] for shot in shots},
        notable={shot: notable_lists(estimates, tallies.season, shot) for shot in shots},
    )


def export_warm_ups(study: Study) -> bool:
    try:
        warm_ups = player_warm_ups(study.tallies, fit_warm_up(study.tallies, study.sampler))
    except MissingDataError as error:
        log.warning("Leaving out first against second free throws: %s", error)
        return False
    rates = warm_ups.with_columns(
        first_rate=raw_rate("first_made", "trips"), second_rate=raw_rate("second_made", "trips")
    )
    study.table(
        "warm_ups", rates.with_columns(raw_gain=pl.col("second_rate") - pl.col("first_rate"))
    )
    return True
