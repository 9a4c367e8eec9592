"""The calendar: season labels, and the periods into which a season's games fall."""

from collections.abc import Sequence
from datetime import date

import polars as pl

YEAR = pl.col("season").str.head(4).cast(pl.Int64)
"""The year in which a row's season starts."""


def winter_season(year: pl.Expr) -> pl.Expr:
    """2024 -> "2024-25"."""
    return pl.format("{}-{}", year, ((year + 1) % 100).cast(pl.String).str.zfill(2))


def half_month(day: pl.Expr) -> pl.Expr:
    """The 15th or the last day of the month, whichever closes this day's half of it."""
    return pl.when(day.dt.day() <= 15).then(day.dt.replace(day=15)).otherwise(day.dt.month_end())


def boundary(day: pl.Expr, cuts: Sequence[date]) -> pl.Expr:
    """The first half-month end or cut on or after a day."""
    return pl.min_horizontal(half_month(day), *(pl.when(day <= cut).then(cut) for cut in cuts))


def with_periods(games: pl.DataFrame, cuts: Sequence[date]) -> pl.DataFrame:
    """Add each game's period. A season's latest period ends at its last game."""
    day = pl.col("date")
    return games.with_columns(
        period=pl.min_horizontal(boundary(day, cuts), day.max().over("season"))
    )


def nominal_day(winter_month: int, summer_month: int) -> pl.Expr:
    """A stand-in date for season totals, which have none: the 15th of a month of the season."""
    winter = pl.date(YEAR + (winter_month < 8), winter_month, 15)
    summer = pl.date(YEAR, summer_month, 15)
    return pl.when(pl.col("season").str.contains("-")).then(winter).otherwise(summer)


TOTALS_START = nominal_day(winter_month=10, summer_month=5)
TOTALS_END = nominal_day(winter_month=4, summer_month=9)


def describe_periods(
    games: pl.DataFrame, shots: pl.DataFrame, cuts: Sequence[date]
) -> pl.DataFrame:
    """One row per period. Counts that come with no games are a season's totals."""
    period = pl.col("period")
    spans = games.group_by("season", "period").agg(
        first_game=pl.min("date"), last_game=pl.max("date"), games=pl.len().cast(pl.Int64)
    )
    return (
        shots.select("season", "period")
        .unique()
        .join(spans, on=["season", "period"], how="left")
        .select(
            "season",
            year=YEAR,
            period=period,
            first_game=pl.col("first_game").fill_null(TOTALS_START),
            last_game=pl.col("last_game").fill_null(period),
            games=pl.col("games").fill_null(0),
            dated=pl.col("games").is_not_null(),
            extra=period.is_in(pl.Series(cuts, dtype=pl.Date).implode())
            & (period != half_month(period)),
        )
        .sort("period", "season")
    )
