"""Tables that a coach types: a row for each player and game, or for each free throw."""

import logging

import polars as pl

from smallsample.basketball.seasons import YEAR, parse_season
from smallsample.sources.cells import POSITION, each_distinct, leave_out_summaries
from smallsample.sources.dates import parse_dates
from smallsample.sources.names import id_from_name, key_by_name
from smallsample.sources.rows import LINES, TRIPS, GameRows, Options, Rows, conform, people_in
from smallsample.sources.shot_counts import read_counts
from smallsample.sources.table import Table
from smallsample.sources.trips import group_into_trips, read_labels, read_results

log = logging.getLogger(__name__)

_NOT_READ = ("league", "season_type", "points", "x", "y", "home", "away")


def read_games(table: Table, options: Options) -> Rows:
    leave_out_summaries(table)
    read_counts(table)
    _read_who_and_when(table, options)
    table.refuse(
        ~pl.struct("player_id", "game_id").is_first_distinct(),
        "name",
        "already has a row for {date}. For two games in a day add an opponent or game column; "
        "for two players with one name, a player_id column",
    )
    _read_opponents(table)
    lines, people = conform(table.rows, LINES), people_in(table.rows, "position")
    return Rows(table.origin, "table of games", games=GameRows(lines=lines), people=people)


def read_throws(table: Table, options: Options) -> Rows:
    leave_out_summaries(table)
    read_results(table)
    _read_who_and_when(table, options)
    if table.has("trip_size"):
        table.set(place=pl.concat_str("place", "trip_size", separator=" of ", ignore_nulls=True))
    if table.has("place") or table.any(
        pl.col("description").str.contains(r"(?i)throw|\d (of|de) \d")
    ):
        read_labels(table, "place" if table.has("place") else "description")
        trips = group_into_trips(table.rows, timed=False)
    else:
        log.info("%s has no attempt column, so it gives no first and second shots.", table.origin)
        trips = conform(table.rows.with_columns(pattern="made"), TRIPS)
    people = people_in(table.rows, "position")
    return Rows(table.origin, "table of free throws", games=GameRows(trips=trips), people=people)


def read_season(table: Table, options: Options) -> None:
    """Set `season` from its column, or else from the option. It may stay null."""
    label = each_distinct(table, "season", parse_season)
    table.parse("season", label, "is not a season. Write 2024-25, or 2024")
    table.set(season=pl.col("season").fill_null(pl.lit(options.season, pl.String)))


def _read_opponents(table: Table) -> None:
    """From their column, or else as the other team in a game that the table names."""
    team = pl.col("team")
    first, last = team.min().over("game_id"), team.max().over("game_id")
    named = pl.col("game_id").str.contains(" ") & table.has("game_id")
    shared = named & (team.n_unique().over("game_id") == 2)
    other = pl.when(shared).then(pl.when(team == first).then(last).otherwise(first))
    table.set(opponent=pl.when(team.is_not_null()).then(pl.coalesce(other, "matchup")))


def _read_who_and_when(table: Table, options: Options) -> None:
    used = [header for field, header in table.headers.items() if field not in _NOT_READ]
    if unread := [name for name in table.all_headers if name and name not in used]:
        log.info("%s: columns not used: %s.", table.origin, ", ".join(unread))
    key_by_name(table)
    table.require("date")
    parse_dates(table, "date", options.date_order)
    read_season(table, options)
    table.refuse(
        ~(pl.col("date").dt.year() - YEAR).is_between(0, 1), "date", "is outside season {season}"
    )
    shirts = pl.col("team", "number").drop_nulls().n_unique().over("player_id", "date")
    table.refuse(
        pl.any_horizontal(shirts > 1),
        "name",
        "could be either of two players: the name has two teams or numbers on {date}. "
        "Give each an id in a player_id column, or a name of their own",
    )
    table.set(game_id=pl.coalesce("game_id", "matchup").str.strip_suffix(".0"))
    label = each_distinct(table, "game_id", id_from_name)
    table.set(
        game_id=pl.concat_str("date", label, separator=" ", ignore_nulls=True), position=POSITION
    )
