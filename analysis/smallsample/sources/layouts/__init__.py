"""One reader for each family of layouts, and the choice between them, made from the columns."""

import logging
from collections.abc import Callable
from pathlib import Path

import polars as pl

from smallsample.basketball.shots import FIELD_GOALS
from smallsample.sources.files import read_tables
from smallsample.sources.layouts import (
    espn,
    field_goals,
    nba,
    plain,
    play_by_play,
    player_list,
    season_totals,
)
from smallsample.sources.rows import Options, Rows
from smallsample.sources.shot_counts import has_counts
from smallsample.sources.table import Table, UnknownLayoutError

log = logging.getLogger(__name__)


def read_file(path: Path, options: Options) -> list[Rows]:
    def read_table(table: Table) -> tuple[str, Rows]:
        rows = _reader(table)(table, options)
        return rows.layout, rows

    return read_each(path, read_table)


def read_each[Content](
    path: Path, read_table: Callable[[Table], tuple[str, Content]]
) -> list[Content]:
    """Read and report every table of a file. Notes beside the data are passed over."""
    read, unknown = [], []
    for table in read_tables(path):
        try:
            layout, rows = read_table(table)
        except UnknownLayoutError as error:
            unknown.append(error)
            continue
        read.append(rows)
        left_out = ", ".join(f"{what} ({count:,})" for what, count in table.left_out.items())
        log.info(
            "%s: %s, %s rows read.%s",
            table.origin,
            layout,
            f"{table.rows.height:,}",
            f" Rows left out: {left_out}." if left_out else "",
        )
    if not read:
        raise unknown[0] if unknown else UnknownLayoutError(f"{path.name} holds no table.")
    for reason in unknown:
        log.warning("Passed over %s", reason)
    return read


def _reader(table: Table) -> Callable[[Table, Options], Rows]:
    named = table.names_players
    if table.rows.is_empty() and len(table.headers) > 1:
        raise UnknownLayoutError(f"{table.origin}: it has a header and no rows.")
    if table.has("espn_id") and has_counts(table):
        return espn.read_player_box
    located = table.has("x", "y", "player_id") and nba.names_nba_games(table)
    if located and (table.has("made_flag") or (table.has("made") and not table.has("description"))):
        return field_goals.read_shot_chart
    if table.has("game_id", "action"):
        return play_by_play.read_events
    if located and table.has("made", "points"):
        return field_goals.read_shot_chart
    if table.has("player_id") and nba.names_nba_games(table):
        if has_counts(table):
            return nba.read_box_scores
        if table.has("description", "made"):
            return play_by_play.read_labelled_throws
    if named and has_counts(table):
        return plain.read_games if table.has("date") else season_totals.read_totals
    if named and table.has("date", "made") and not table.has("attempts"):
        return plain.read_throws
    if not (has_counts(table) or table.has("percentage")):
        if named and player_list.has_nba_ids(table) and not table.has("date"):
            return player_list.read_players
        if not named and table.has("game_id", "date") and nba.names_nba_games(table):
            return nba.read_schedule
    raise unknown_layout(table)


def unknown_layout(table: Table) -> UnknownLayoutError:
    return UnknownLayoutError(f"{table.origin}: {_what_is_wrong(table)} {table.describe_headers()}")


def _what_is_wrong(table: Table) -> str:
    if has_counts(table) and table.any(pl.coalesce("team", "team_name").is_not_null()):
        return "no column names a player, so these look like team rows. Export player rows."
    if has_counts(table):
        return "no column names the player. Name one player."
    if table.has(FIELD_GOALS.attempts) and table.names_players:
        return "field goals without threes cannot give twos. Add 3pm and 3pa, or name 2pm and 2pa."
    if table.has("percentage"):
        return "it has percentages only. Export makes and attempts (FG3M, FG3A, FTM, FTA)."
    return (
        "no layout has these columns. A table of your own needs player, date and "
        "2pm, 2pa, 3pm, 3pa or ftm, fta; or player, date and made, with a row for each free throw."
    )
