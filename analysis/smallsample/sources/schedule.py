"""Giving each incoming row its date and season."""

import logging
from collections.abc import Sequence

import polars as pl

from smallsample.errors import SmallSampleError
from smallsample.sources.report import some
from smallsample.sources.rows import SCHEDULE, Rows
from smallsample.tallies.periods import winter_season
from smallsample.tallies.store import Manifest

log = logging.getLogger(__name__)


def known_games(stored: Sequence[pl.DataFrame], tables: Sequence[Rows]) -> pl.DataFrame:
    """Each game's date and season, from the latest source that gives both."""
    sources = [
        *stored,
        *(table.schedule for table in tables),
        *(table.trips for table in tables),
        *(table.lines for table in tables),
    ]
    games = pl.concat(source.select(*SCHEDULE).drop_nulls() for source in sources)
    return games.unique("game_id", keep="last").sort("game_id")


def with_dates(rows: pl.DataFrame, games: pl.DataFrame, tables: Sequence[Rows]) -> pl.DataFrame:
    """Look up each row's game. A row's `rank` counts from 1 through the tables."""
    complete = rows["date"].null_count() == rows["season"].null_count() == 0
    dated = rows if complete else rows.update(games, on="game_id")
    for (rank,), undated in dated.filter(pl.col("date").is_null()).group_by(
        "rank", maintain_order=True
    ):
        raise SmallSampleError(
            f"{tables[rank - 1].origin} has no dates, and none is known for game(s) "
            f"{some(undated['game_id'].unique().sort())}. "
            "Import it together with that season's game logs or schedule."
        )
    return dated


def seasons_by_day(days: pl.Series, games: pl.DataFrame, manifest: Manifest) -> pl.DataFrame:
    """The season of days for which no file gives one: a known game's, or else the calendar's."""
    day = pl.col("date")
    months = set(days.dt.month())
    if manifest.seasons:
        within_a_year = "-" not in manifest.seasons[-1]
    else:
        within_a_year = bool(months & {6, 7}) and not months & {11, 12, 1, 2}
    if within_a_year:
        by_calendar = day.dt.year().cast(pl.String)
    else:
        # The NBA has played as late as August, and never started before October.
        first_month = 10 if manifest.ids == "nba" else 8
        by_calendar = winter_season(day.dt.year() - (day.dt.month() < first_month))
    known = games.group_by("date").agg(pl.max("season"))
    seasons = days.unique().to_frame().join(known, on="date", how="left")
    if len(guessed := seasons.filter(pl.col("season").is_null()).select(by_calendar).to_series()):
        labels = some(guessed.unique().sort())
        log.info("Going by the dates, the season is %s. If it is not, pass --season.", labels)
    return seasons.with_columns(pl.col("season").fill_null(by_calendar))
