"""Giving each incoming row its date and season."""

import logging
from collections.abc import Sequence

import polars as pl

from smallsample.basketball.seasons import season_labels, spans_new_year
from smallsample.errors import SmallSampleError
from smallsample.sources.report import some
from smallsample.sources.rows import SCHEDULE, GameRows, Rows
from smallsample.tallies.manifest import Manifest

log = logging.getLogger(__name__)


def known_games(stored: Sequence[pl.DataFrame], tables: Sequence[Rows]) -> pl.DataFrame:
    """Each game's date and season, from the latest source that gives both."""
    sources = [
        *stored,
        *(table.schedule for table in tables),
        *(table.games.field_goals.unique("game_id", keep="last") for table in tables),
        *(table.games.trips for table in tables),
        *(table.games.lines for table in tables),
    ]
    games = pl.concat(source.select(*SCHEDULE).drop_nulls() for source in sources)
    return games.unique("game_id", keep="last").sort("game_id")


def with_dates_and_seasons(
    tables: Sequence[Rows], games: pl.DataFrame, manifest: Manifest
) -> GameRows:
    """All the tables' rows of games, each with its table's rank."""
    parts = [GameRows(), *(_without_undated_playoffs(table, games) for table in tables)]
    rows = GameRows.concat([part.ranked(rank) for rank, part in enumerate(parts)])
    rows = rows.map(lambda kind: _with_dates(kind, games, tables))
    days = rows.filter(pl.col("season").is_null()).distinct("date")["date"]
    if days.is_empty():
        return rows
    seasons = _seasons_by_day(days, games, manifest)
    by_day = pl.col("date").replace_strict(seasons["date"], seasons["season"], default=None)
    return rows.map(lambda kind: kind.with_columns(pl.col("season").fill_null(by_day)))


def _without_undated_playoffs(table: Rows, games: pl.DataFrame) -> GameRows:
    """A season's play-by-play often comes with the game logs of its regular season alone."""
    undated = table.playoff_games - set(games["game_id"]) if table.playoff_games else set()
    is_left_out = pl.col("game_id").is_in(list(undated)) & pl.col("date").is_null()
    if not undated or len(rest := table.games.filter(~is_left_out)) in (0, len(table.games)):
        return table.games
    log.warning(
        "%s: left out %d playoff game(s), as no file gives their dates. "
        "Import it again with the playoffs' game logs or schedule.",
        *(table.origin, len(undated)),
    )
    return rest


def _with_dates(rows: pl.DataFrame, games: pl.DataFrame, tables: Sequence[Rows]) -> pl.DataFrame:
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


def _seasons_by_day(days: pl.Series, games: pl.DataFrame, manifest: Manifest) -> pl.DataFrame:
    """The season of days for which no file gives one: a known game's, or else the calendar's."""
    day = pl.col("date")
    months = set(days.dt.month())
    if stored := manifest.seasons or manifest.playoffs:
        within_a_year = not spans_new_year(stored[-1])
    else:
        within_a_year = bool(months & {6, 7}) and not months & {11, 12, 1, 2}
    if within_a_year:
        by_calendar = season_labels(day.dt.year(), spans_new_year=False)
    else:
        # The NBA has played as late as 11 October, and never started before the 12th.
        turn = (10, 12) if manifest.ids == "nba" else (8, 1)
        by_calendar = season_labels(day.dt.year() - (day < pl.date(day.dt.year(), *turn)))
    known = games.group_by("date").agg(pl.max("season"))
    seasons = days.unique().to_frame().join(known, on="date", how="left")
    if len(guessed := seasons.filter(pl.col("season").is_null()).select(by_calendar).to_series()):
        labels = some(guessed.unique().sort())
        log.info("Going by the dates, the season is %s. If it is not, pass --season.", labels)
    return seasons.with_columns(pl.col("season").fill_null(by_calendar))
