"""Career curves, with `time` counting seasons so that summers take no room on a chart."""

import polars as pl

from smallsample.profiles.seasons import BOUNDS, KEY
from smallsample.tallies import Tallies

# The share of a year that a season fills on a career chart; the rest is the break.
SEASON_WIDTH = 0.9


def career_table(tallies: Tallies, curves: pl.DataFrame, seasons: pl.DataFrame) -> pl.DataFrame:
    """`curves` is skill by half-month. A shot that it lacks gets one point a season."""
    last_games = (
        tallies.shots.join(tallies.periods.select("period", "last_game"), on="period")
        .group_by("player_id", "season")
        .agg(date=pl.max("last_game"))
    )
    by_season = (
        seasons.remove(pl.col("shot").is_in(curves["shot"].unique().implode()))
        .drop_nulls("mean")
        .join(last_games, on=["player_id", "season"])
    )
    columns = [*KEY, "season", "date", *BOUNDS]
    points = pl.concat([curves.select(columns), by_season.select(columns)])
    elapsed = ((pl.col("date") - pl.col("start")).dt.total_days() / pl.col("days")).clip(0, 1)
    return (
        points.join(seasons.filter(pl.col("attempts") > 0), on=KEY, how="semi")
        .join(_spans(tallies), on="season")
        .with_columns(time=pl.col("year") + SEASON_WIDTH * elapsed)
        .select(*KEY, "season", "date", "time", *BOUNDS)
        .sort(*KEY, "date")
    )


def with_times(seasons: pl.DataFrame, careers: pl.DataFrame) -> pl.DataFrame:
    """Place each season's raw rate in the middle of its stretch of the curve."""
    middles = careers.group_by(*KEY, "season").agg(time=(pl.min("time") + pl.max("time")) / 2)
    return seasons.join(middles, on=[*KEY, "season"], how="left", maintain_order="left")


def _spans(tallies: Tallies) -> pl.DataFrame:
    spans = tallies.periods.group_by("season").agg(
        pl.first("year"), start=pl.min("first_game"), end=pl.max("period")
    )
    # An unfinished season is drawn as part of a year, not stretched to fill one.
    length = (pl.col("end") - pl.col("start")).dt.total_days()
    return spans.with_columns(days=pl.max_horizontal(length, length.median(), 1))
