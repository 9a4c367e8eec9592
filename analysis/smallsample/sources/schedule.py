"""Giving each incoming row its date and season."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

import polars as pl

from smallsample.basketball.leagues import league_named
from smallsample.basketball.seasons import spans_new_year
from smallsample.errors import SmallSampleError
from smallsample.sources.report import Omissions, some
from smallsample.sources.rows import SCHEDULE, GameRows, Rows
from smallsample.sources.seasons_by_date import mistyped_year, played_within_a_year, seasons_of
from smallsample.tallies.manifest import Manifest

log = logging.getLogger(__name__)

_NBA_TURN = (10, 12)
"""The NBA has played as late as 11 October, and never started before the 12th."""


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


def with_dates(table: Rows, games: pl.DataFrame, omissions: Omissions) -> Rows:
    """Look up the games whose date or season the table does not give."""

    def dated(rows: pl.DataFrame) -> pl.DataFrame:
        if rows["date"].null_count() or rows["season"].null_count():
            rows = rows.update(games, on="game_id")
        if rows["date"].null_count():
            undated = rows.filter(pl.col("date").is_null())["game_id"].unique().sort()
            raise SmallSampleError(
                f"{table.origin} has no dates, and none is known for game(s) {some(undated)}. "
                "Import it together with that season's game logs or schedule."
            )
        return rows

    return replace(table, games=_without_undated_playoffs(table, games, omissions).map(dated))


def with_seasons(
    tables: Sequence[Rows], games: pl.DataFrame, manifest: Manifest, *, may_rename: bool
) -> tuple[list[Rows], dict[str, str]]:
    """Fill in the seasons that no file gives, and name the stored ones that must be renamed.

    Those were guessed from a first few dates, such as March's in a league that plays to November.
    """
    open_days = [_days_without_season(table) for table in tables]
    known = dict(games.group_by("date").agg(pl.max("season")).iter_rows())
    days = set[date]().union(*open_days)
    if not days:
        return list(tables), {}
    for table, own in zip(tables, open_days, strict=True):
        new = [] if table.ids else sorted(own - known.keys())
        if lone := [str(day) for day in new if mistyped_year(day, {*days, *known} - {day})]:
            raise SmallSampleError(
                f"{table.origin}: a date is far from every other game: "
                f"{some(pl.Series(lone), ' or ')}. Correct it or, if it is right, name its season "
                "with --season or in a season column."
            )
    calendar, renamed = league_named(manifest.league).calendar, {}
    named = [*known.values(), *([] if may_rename else manifest.seasons)]
    one_year = not spans_new_year(max(named)) if named else played_within_a_year(days)
    if calendar:
        one_year = not calendar.spans_new_year
    elif known and may_rename and played_within_a_year({*days, *known}) != one_year:
        anew = seasons_of({*days, *known}, {}, not one_year, None)
        pairs = {(season, anew[day]) for day, season in known.items()}
        if len(pairs) == len(dict(pairs)) == len({new for _, new in pairs}):
            one_year, renamed, known = not one_year, dict(pairs), anew
    seasons = seasons_of(days, known, one_year, _NBA_TURN if manifest.ids == "nba" else None)
    if guessed := sorted({seasons[day] for day in days} - set(named)):
        labels = some(pl.Series(guessed))
        log.info("Going by the dates, the season is %s. If it is not, pass --season.", labels)
    by_day = pl.col("date").replace_strict(seasons, default=None, return_dtype=pl.String)
    season = pl.col("season").replace(renamed).fill_null(by_day)
    return [
        replace(table, games=table.games.map(lambda rows: rows.with_columns(season)))
        for table in tables
    ], renamed


def _days_without_season(table: Rows) -> set[date]:
    if not any(rows["season"].null_count() for rows in table.games):
        return set()
    return set(table.games.filter(pl.col("season").is_null()).distinct("date")["date"])


def _without_undated_playoffs(table: Rows, games: pl.DataFrame, omissions: Omissions) -> GameRows:
    """A season's play-by-play often comes with the game logs of its regular season alone."""
    if not (table.playoff_games and any(rows["date"].null_count() for rows in table.games)):
        return table.games
    undated = table.playoff_games - set(games["game_id"])
    is_left_out = pl.col("game_id").is_in(list(undated)) & pl.col("date").is_null()
    if not undated or len(rest := table.games.filter(~is_left_out)) in (0, len(table.games)):
        return table.games
    log.warning(
        "%s: left out %d playoff game(s), as no file gives their dates. "
        "Import it again with the playoffs' game logs or schedule.",
        *(table.origin, len(undated)),
    )
    omissions.rows["playoffs without dates"] += len(table.games) - len(rest)
    return rest
