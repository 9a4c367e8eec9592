"""One reader for each family of layouts, and the choice between them, made from the columns."""

import logging
import re
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

from smallsample.basketball.shots import FIELD_GOALS
from smallsample.errors import SmallSampleError
from smallsample.sources.dates import date_in_name, is_dated
from smallsample.sources.files import read_tables
from smallsample.sources.headers import BOX_SCORE, EVENTS, PERSON, THROWS, WHEN
from smallsample.sources.layouts import (
    espn,
    field_goals,
    nba,
    plain,
    play_by_play,
    player_list,
    season_totals,
)
from smallsample.sources.options import Options
from smallsample.sources.report import Omissions
from smallsample.sources.rows import Rows
from smallsample.sources.shot_counts import fits_one_game, has_counts
from smallsample.sources.table import Table, UnknownLayoutError

log = logging.getLogger(__name__)

type Reader = Callable[[Table, Options], Rows]

_SUMMARY_SHEET = r"(?i), sheet .*(summary|total|season|average|stats|resumen|temporada|medias)"
_DERIVED_TABLE = r"(?i), table (career|.*(rankings|highs|per_(game|minute|poss)|adj_shooting))"
_FIELDS_READ: dict[Reader, Collection[str]] = {
    field_goals.read_shot_chart: EVENTS,
    play_by_play.read_events: EVENTS,
    play_by_play.read_labelled_throws: THROWS,
    plain.read_throws: THROWS,
    player_list.read_players: PERSON,
    nba.read_schedule: WHEN,
    plain.read_schedule: WHEN,
}


def read_file(path: Path, options: Options, omissions: Omissions | None = None) -> list[Rows]:
    def read_table(table: Table) -> tuple[str, Rows]:
        name_the_player(table, options)
        _name_the_game(table, path, options)
        reader = _reader(table)
        rows = reader(table, options)
        table.fields_read = _FIELDS_READ.get(reader, BOX_SCORE)
        rows.path, rows.says_phase, rows.year_is = path, table.says_phase, table.year_is
        return rows.layout, rows

    return read_each(path, read_table, options, omissions or Omissions())


def read_each[Content](
    path: Path,
    read_table: Callable[[Table], tuple[str, Content]],
    options: Options,
    omissions: Omissions,
) -> list[Content]:
    """Read and report every table of a file. Notes beside the data are passed over."""
    read, unknown = [], []
    tables = read_tables(path, options.columns)
    for table in tables:
        table.neighbours = [other.origin for other in tables]
        try:
            if _sums_up_others(table, tables):
                raise UnknownLayoutError(f"{table.origin}: it sums up other tables.")
            layout, rows = read_table(table)
        except UnknownLayoutError as error:
            unknown.append(error)
            continue
        read.append(rows)
        omissions.add(table.left_out, table.unused_headers(), table.all_headers)
        log.info("%s: %s, %s rows read.", table.origin, layout, f"{table.rows.height:,}")
    if not read:
        raise unknown[0] if unknown else UnknownLayoutError(f"{path.name} holds no table.")
    for reason in unknown:
        omissions.pass_over(reason)
    return read


def _sums_up_others(table: Table, tables: Sequence[Table]) -> bool:
    if re.search(_SUMMARY_SHEET, table.origin):
        return not is_dated(table) and any(map(is_dated, tables))
    return bool(re.search(_DERIVED_TABLE, table.origin))


def name_the_player(table: Table, options: Options) -> None:
    if options.player and not table.names_players and (has_counts(table) or table.has("made")):
        if table.rows["player_id"].drop_nulls().n_unique() > 1:
            raise SmallSampleError(f"{table.origin} has several players, and --player names one.")
        table.supply("name", options.player, "--player")


def _name_the_game(table: Table, path: Path, options: Options) -> None:
    """For a table with no dates: by its round or, for one game's sheet, by the sheet's name."""
    if table.has("date") or table.has("game_id") or table.has("games") or not table.names_players:
        return
    if not (has_counts(table) or table.has("made")):
        return
    # A season's totals are often named for the day on which they were saved.
    of_a_game = fits_one_game(table) and not re.search(r"(?i)total|ac+umul|cumul", table.origin)
    if of_a_game and (found := date_in_name(table, path, options.date_order)):
        day, rest = found
        log.info("%s: going by its name, a game of %s.", table.origin, day)
        table.supply("date", str(day), "its name")
        if rest and not table.has("matchup"):
            table.supply("game_id", rest, "its name")
    elif table.has("round"):
        table.use_as("game_id", "round")


def _reader(table: Table) -> Reader:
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
    of_games = table.has("date") or table.has("game_id")
    if has_counts(table) and (named or (nba.has_feed_player_ids(table) and not of_games)):
        return plain.read_games if of_games else season_totals.read_totals
    if named and of_games and table.has("made") and not table.has("attempts"):
        return plain.read_throws
    if not (has_counts(table) or table.has("percentage")):
        if named and player_list.has_nba_ids(table) and not of_games:
            return player_list.read_players
        if not (named or table.has("player_id")) and table.has("game_id", "date"):
            return nba.read_schedule if nba.names_nba_games(table) else plain.read_schedule
    raise unknown_layout(table)


def unknown_layout(table: Table) -> SmallSampleError:
    """Counts that are nobody's stop an import. Other tables may be passed over."""
    of_teams = table.has("team_id") or table.has("team_name") or table.has("team")
    of_one_player = table.has("rank") or table.has("age") or table.has("player_id")
    kind: type[SmallSampleError] = UnknownLayoutError
    if has_counts(table) and of_teams and not of_one_player:
        cause = (
            "no column names a player, so these look like team rows. Export player rows or, "
            "if they are all one player's, pass --player NAME."
        )
    elif has_counts(table):
        kind = SmallSampleError
        cause = "no column names the player. Pass --player NAME, or --column player=HEADER."
    elif table.has(FIELD_GOALS.attempts) and table.names_players:
        cause = "field goals without threes cannot give twos. Add 3pm and 3pa, or name 2pm and 2pa."
    elif table.has("percentage"):
        cause = "it has percentages only. Export makes and attempts (FG3M, FG3A, FTM, FTA)."
    else:
        cause = (
            "no layout has these columns. A table of your own needs player, date and "
            "2pm, 2pa, 3pm, 3pa or ftm, fta; or player, date and made, with a row for each free "
            "throw. Name other headers as in --column 3pm=HEADER."
        )
    return kind(f"{table.origin}: {cause} {table.describe_headers()}")
