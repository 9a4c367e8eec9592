"""The periods into which a season's games fall."""

from collections.abc import Callable, Sequence
from datetime import date

import polars as pl

from smallsample.basketball.calendar import SUMMER, WINTER, Calendar
from smallsample.basketball.seasons import YEAR, season_label
from smallsample.tallies.tables import UNDATED


def half_month(day: pl.Expr) -> pl.Expr:
    """The 15th or the last day of the month, whichever closes this day's half of it."""
    return pl.when(day.dt.day() <= 15).then(day.dt.replace(day=15)).otherwise(day.dt.month_end())


def boundary(day: pl.Expr, cuts: Sequence[date]) -> pl.Expr:
    """The first half-month end or cut on or after a day."""
    return pl.min_horizontal(half_month(day), *(pl.when(day <= cut).then(cut) for cut in cuts))


def with_periods(games: pl.DataFrame, cuts: Sequence[date]) -> pl.DataFrame:
    """Add each game's period. The latest of a season's phase ends at its last game."""
    day = pl.col("date")
    return games.with_columns(
        period=pl.min_horizontal(boundary(day, cuts), day.max().over("season"))
    )


def _nominal(day: Callable[[Calendar, int], date]) -> pl.Expr:
    """A day of the usual calendar, in each row's season."""
    days = {
        season_label(year, calendar.spans_new_year): day(calendar, year)
        for calendar in (WINTER, SUMMER)
        for year in range(1900, 2100)
    }
    return pl.col("season").replace_strict(days, default=None, return_dtype=pl.Date)


_OPENING, _CLOSING = _nominal(Calendar.opening), _nominal(Calendar.closing)


def stand_in(playoffs: bool) -> pl.Expr:
    """The day on which a season's counts are placed if they have no dates."""
    return _CLOSING + pl.duration(days=30 * playoffs)


def describe_periods(games: pl.DataFrame, shots: pl.DataFrame) -> pl.DataFrame:
    """One row per period. Counts that come with no games are a season's totals."""
    period, day = pl.col("period"), pl.when(~UNDATED).then("date")
    spans = games.group_by("season", "period").agg(
        first_game=day.min(), last_game=day.max(), games=pl.len().cast(pl.Int64)
    )
    start = pl.when(period > _CLOSING).then(_CLOSING + pl.duration(days=1)).otherwise(_OPENING)
    return (
        shots.select("season", "period")
        .unique()
        .join(spans, on=["season", "period"], how="left")
        .select(
            "season",
            year=YEAR,
            period=period,
            first_game=pl.col("first_game").fill_null(start),
            last_game=pl.col("last_game").fill_null(period),
            games=pl.col("games").fill_null(0),
            dated=pl.col("first_game").is_not_null(),
        )
        .sort("period", "season")
    )
