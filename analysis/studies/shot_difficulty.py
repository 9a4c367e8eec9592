"""Who takes the hardest shots, does knowing it help a forecast, and can the scorers be trusted?"""

from typing import Any

import numpy as np
import polars as pl
from scipy.stats import beta

from smallsample.basketball.court import HEAVE, PLACES
from smallsample.basketball.teams import team_name
from smallsample.errors import MissingDataError
from smallsample.figures.axes import Axis, Role, label_axis, rate_axis
from smallsample.figures.base import literal, word
from smallsample.figures.intervals import Intervals, interval_rows
from smallsample.figures.lines import Line, lines_with_bands
from smallsample.inference.thresholds import INTERVAL, TAILS
from smallsample.models.difficulty import Difficulty, fit_difficulty
from smallsample.models.difficulty.next_season import FEWEST_SEASONS, next_season_forecasts
from smallsample.models.pooling import normal_columns
from smallsample.models.skill.filter.logit_normal import REACH
from smallsample.profiles.evidence import evidence, qualified
from smallsample.project.starter import STARTER
from smallsample.study import Study

SHOTS = ("three", "two")
FEWEST_TEAMS, FEWEST_REGULARS = 4, 20
AT_EACH_END, MAKERS = 6, 10
SCORERS = STARTER / "analysis/studies/scorers"
ATTEMPTS = pl.col("attempts")
RAW = pl.col("made") / ATTEMPTS
# Of threes. The last band takes every ring from 30 feet on.
BANDS = {
    name: "corner" if place.zone == "corner_three" else f"from_{min(place.feet[0], 30)}"
    for name, place in PLACES.items()
    if place.zone.endswith("three") and name != HEAVE
}


def run(study: Study) -> None:
    fit = fit_difficulty(study.tallies)
    season = max(fit.players["season"])
    seasons = (
        study.tallies.players.select("player_id", "name")
        .join(fit.players, on="player_id", maintain_order="right")
        .with_columns(raw=RAW, evidence=evidence(ATTEMPTS))
        .with_columns(regular=qualified(ATTEMPTS, pl.col("evidence"), "season", "shot"))
    )
    players = seasons.filter(season=season).sort("shot", "expected", "player_id")
    regulars = players.filter("regular").drop("regular")
    teams = fit.team_places.filter(season=season)["team"].n_unique()
    fewest = min(regulars.filter(shot=shot).height for shot in SHOTS)
    if teams < FEWEST_TEAMS or fewest < FEWEST_REGULARS:
        raise MissingDataError(
            f"Comparing shots across a league needs located shots of {FEWEST_TEAMS} teams and "
            f"{FEWEST_REGULARS} regular shooters; {season} has {teams} and {fewest}."
        )

    study.table("players", players)
    study.summary(season=season, located=fit.league_places["attempts"].sum())
    for shot in SHOTS:
        export_hardest(study, regulars, shot)
    export_pair(study, fit, regulars.filter(shot="three"))
    export_makers(study, regulars.filter(shot="field_goal"))
    export_forecasts(study, seasons)
    export_scorers(study, season, hardest_twos=regulars.filter(shot="two")["player_id"][0])


def export_hardest(study: Study, regulars: pl.DataFrame, shot: str) -> None:
    rows = regulars.filter(shot=shot)
    league = rows["league_expected"][0]
    figure = interval_rows(
        [literal(name) for name in rows["name"]],
        [Intervals.of("", rows, "expected")],
        rate_axis(word("axis_expected")),
        reference=league,
        ids=rows["player_id"],
        shown=both_ends(rows),
    )
    study.table(shot, rows)
    study.figure(shot, figure, data=shot)
    facts = {
        "regulars": len(rows),
        "fewest": rows["attempts"].min(),
        "league": league,
        "hardest": rows.head(AT_EACH_END),
        "easiest": rows.tail(AT_EACH_END),
        "middle": np.quantile(rows["expected"], TAILS),
    }
    study.summary(**{shot: facts})


def export_pair(study: Study, fit: Difficulty, threes: pl.DataFrame) -> None:
    """The post's two shooters, or else, of the busiest, the best rate and the hardest threes."""
    named = study.parameters.get("pair", {}).get(study.tallies.league.name, [])
    pair = threes.filter(pl.col("player_id").is_in([str(key) for key in named]))
    if len(pair) != 2:
        busiest = threes.filter(ATTEMPTS.rank("ordinal", descending=True) <= FEWEST_REGULARS)
        best = pl.int_range(pl.len()) == pl.col("raw").arg_max()
        pair = pl.concat([busiest.remove(best).head(1), busiest.filter(best)]).sort("expected")
    harder, easier = pair.to_dicts()
    variance = (((pair["making_upper"] - pair["making"]) / REACH) ** 2).sum()
    gap = normal_columns("making", harder["making"] - easier["making"], np.array(variance))
    study.summary(pair=pair, pair_gap=gap)

    def by_band(places: pl.DataFrame) -> pl.DataFrame:
        band = pl.col("place").replace_strict(BANDS, default=None)
        rows = places.filter(season=harder["season"]).with_columns(band=band).drop_nulls("band")
        return rows.with_columns(share=ATTEMPTS / ATTEMPTS.sum())

    rate = pl.col("expected").dot("attempts") / ATTEMPTS.sum()
    bands = by_band(fit.league_places).group_by("band", maintain_order=True).agg(rate)
    for column, shooter in {"first_share": harder, "second_share": easier}.items():
        his = by_band(fit.player_places.filter(player_id=shooter["player_id"]))
        shares = his.group_by("band").agg(pl.sum("share").alias(column))
        bands = bands.join(shares, on="band", how="left", maintain_order="left").fill_null(0)
    study.table("distances", bands)


def export_makers(study: Study, field_goals: pl.DataFrame) -> None:
    rows = field_goals.sort("making", "player_id", descending=True)
    series = [
        Intervals.of(word("key.estimate"), rows, "making"),
        Intervals(word("raw_making"), rows["raw_making"], role="raw"),
    ]
    figure = interval_rows(
        [literal(name) for name in rows["name"]],
        series,
        Axis(word("axis_making"), "~g", "+.1f"),
        reference=0,
        ids=rows["player_id"],
        shown=range(min(MAKERS, len(rows))),
    )
    study.table("makers", rows)
    study.figure("makers", figure, data="makers")
    study.summary(makers=rows.head(MAKERS))


def export_forecasts(study: Study, seasons: pl.DataFrame) -> None:
    found = [forecast_misses(seasons.filter(shot=shot)) for shot in SHOTS]
    forecasts = [row for row in found if row]
    study.summary(forecasts={row["shot"]: row for row in forecasts})
    if forecasts:
        study.table("forecasts", pl.DataFrame(forecasts))


def forecast_misses(seasons: pl.DataFrame) -> dict[str, object]:
    """How far each forecast of a regular's season falls from his rate, on average."""
    if seasons["season"].n_unique() < FEWEST_SEASONS:
        return {}
    rows = next_season_forecasts(seasons).filter("regular")
    if rows["player_id"].n_unique() < FEWEST_REGULARS:
        return {}
    misses = {f"{name}_miss": (RAW - pl.col(name)).abs() for name in ("league", "record", "places")}
    rows = rows.with_columns(**misses).with_columns(
        saved=pl.col("record_miss") - pl.col("places_miss")
    )
    saved = rows.select(pl.mean("saved")).item()
    # A player's seasons are not independent, so the error is clustered by player.
    errors = rows.group_by("player_id").agg((pl.col("saved") - saved).sum())["saved"]
    return rows.select(
        pl.first("shot"),
        pl.len().alias("forecasts"),
        pl.mean(*misses),
        **normal_columns("saved", saved, np.array((errors**2).sum() / len(rows) ** 2)),
        persistence=pl.corr(pl.col("expected") - pl.col("league"), "last_ease"),
    ).row(0, named=True)


def export_scorers(study: Study, season: str, hardest_twos: str) -> None:
    """From counts of NBA.com's own shot files, since the tallies keep no label and no arena."""
    arenas = pl.read_csv(SCORERS / "arenas.csv").filter(season=season)
    has_scorers = study.tallies.league.name == "NBA" and not arenas.is_empty()
    study.summary(has_scorers=has_scorers)
    if has_scorers:
        export_arenas(study, arenas)
        his = study.tallies.places.filter(player_id=hardest_twos, season=season)
        study.summary(teams_of_hardest_twos=his["team"].unique().sort().to_list())
        export_labels(study, pl.read_csv(SCORERS / "labels.csv").filter(pl.col("season") <= season))


def export_labels(study: Study, labels: pl.DataFrame) -> None:
    rows = labels.with_columns(**rate_columns("raw", labels["made"], labels["attempts"]))
    study.table("labels", rows)

    def line(label: str, role: Role) -> Line:
        one = rows.filter(label=label)
        return Line(
            word(label), one["season"], one["raw"], one["raw_lower"], one["raw_upper"], role
        )

    lines = [line("pull_up", "contrast"), line("plain", "estimate")]
    figure = lines_with_bands(lines, label_axis(), rate_axis(word("axis_made")))
    study.figure("labels", figure, data="labels")


def export_arenas(study: Study, arenas: pl.DataFrame) -> None:
    rows = arenas.with_columns(
        club=pl.Series([team_name("NBA", team) for team in arenas["team"]]),
        **rate_columns("home", arenas["home_rim"], arenas["home_lane"]),
        **rate_columns("away", arenas["away_rim"], arenas["away_lane"]),
    ).sort("home")
    study.table("arenas", rows)
    series = [
        Intervals.of(word("at_home"), rows, "home"),
        Intervals.of(word("away"), rows, "away", role="contrast"),
    ]
    figure = interval_rows(
        [literal(team) for team in rows["team"]],
        series,
        rate_axis(word("axis_rim")),
        shown=both_ends(rows),
    )
    study.figure("arenas", figure, data="arenas")


def both_ends(rows: pl.DataFrame) -> list[int]:
    places = range(len(rows))
    return sorted({*places[:AT_EACH_END], *places[-AT_EACH_END:]})


def rate_columns(name: str, hits: pl.Series, tries: pl.Series) -> dict[str, Any]:
    """A share and its interval, from a flat prior."""
    lower, upper = beta.interval(INTERVAL, hits + 1, tries - hits + 1)
    return {name: hits / tries, f"{name}_lower": lower, f"{name}_upper": upper}
