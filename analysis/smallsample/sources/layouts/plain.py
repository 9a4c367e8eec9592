"""Tables that go by names: a row for each player and game, or for each free throw."""

import logging

import polars as pl

from smallsample.basketball.seasons import YEAR
from smallsample.sources.cells import each_distinct, leave_out_summaries, position
from smallsample.sources.dates import parse_dates
from smallsample.sources.layouts import nba
from smallsample.sources.names import id_from_name, key_by_name, name_key
from smallsample.sources.options import Options
from smallsample.sources.phases import read_league, read_phase
from smallsample.sources.publishers import feed_credit, publisher_of
from smallsample.sources.rows import (
    LINES,
    SCHEDULE,
    TRIPS,
    GameRows,
    Rows,
    conform,
    people_in,
    playoff_games_in,
)
from smallsample.sources.season_column import read_season
from smallsample.sources.shot_counts import leave_out_bench, read_counts
from smallsample.sources.table import Table
from smallsample.sources.trips import group_into_trips, read_labels, read_results
from smallsample.tallies.tables import UNDATED_MARK

log = logging.getLogger(__name__)


def read_games(table: Table, options: Options) -> Rows:
    leave_out_summaries(table)
    read_counts(table)
    if publisher_of(table).credit.name:
        leave_out_bench(table)
    league = _read_who_and_when(table, options)
    table.refuse(
        ~pl.struct("player_id", "season", "game_id").is_first_distinct(),
        "name",
        "already has a row for {occasion}. For two games in a day add an opponent or game column; "
        "for two players with one name, a player_id column",
    )
    _read_opponents(table)
    return _rows_of(table, "table of games", league, GameRows(lines=conform(table.rows, LINES)))


def read_throws(table: Table, options: Options) -> Rows:
    leave_out_summaries(table)
    read_results(table)
    league = _read_who_and_when(table, options)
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
    return _rows_of(table, "table of free throws", league, GameRows(trips=trips))


def read_schedule(table: Table, options: Options) -> Rows:
    """The dates of games that another table knows only by their ids."""
    table.leave_out(pl.any_horizontal(pl.col("date", "game_id").is_null()), "no date yet")
    parse_dates(table, "date", options.date_order)
    read_season(table, options)
    table.set(game_id=UNDATED_MARK + _label(table, "game_id"))
    return Rows(table.origin, "schedule", schedule=conform(table.rows, SCHEDULE))


def _rows_of(table: Table, layout: str, league: str, games: GameRows) -> Rows:
    credit = feed_credit(league) if "by_feed" in table.rows else publisher_of(table).credit
    people, playoffs = people_in(table.rows, "position"), playoff_games_in(table.rows)
    return Rows(table.origin, layout, league, credit, "", games, playoffs, people=people)


def _read_who_and_when(table: Table, options: Options) -> str:
    """Set each row's player and game, and give the league if the table names it."""
    league = read_league(table, options)
    table.set(position=position(table), occasion=pl.coalesce("date", "game " + pl.col("game_id")))
    if nba.has_feed_game_ids(table):
        league = nba.read_games(table, options).name
        table.set(by_feed=pl.lit(True))
        key_by_name(table)
        return league
    read_phase(table, options)
    key_by_name(table)
    table.require("date" if table.has("date") else "game_id")
    parse_dates(table, "date", options.date_order)
    read_season(table, options, league)
    table.refuse(
        ~(pl.col("date").dt.year() - YEAR).is_between(0, 1), "date", "is outside season {season}"
    )
    if table.has("date"):
        table.set(occasion=pl.col("date").cast(pl.String))
    nba.read_matchups(table)
    table.set(team_key=each_distinct(table, "team", name_key))
    shirts = pl.col("team_key", "number").drop_nulls().n_unique()
    table.refuse(
        pl.any_horizontal(shirts.over("player_id", "season", "occasion") > 1),
        "name",
        "could be either of two players: the name has two teams or numbers on {occasion}. "
        "Give each an id in a player_id column, or a name of their own",
    )
    _name_games(table)
    return league


def _name_games(table: Table) -> None:
    """By their date and whatever tells a day's games apart. Both teams' rows get one name."""
    table.set(
        given=_label(table, "game_id"), own=_label(table, "team"), met=_label(table, "matchup")
    )
    day, own, met = pl.col("date"), pl.col("own"), pl.col("met")
    mirrored = pl.concat_str(day, own, met, separator=" ").is_in(
        pl.concat_str(day, met, own, separator=" ").implode()
    )
    first = pl.min_horizontal(own, met)
    pair = pl.when(mirrored).then(pl.format("{}-{}", first, pl.max_horizontal(own, met)))
    label = pl.coalesce("given", "pairing", pair, met)
    table.set(
        game_id=pl.concat_str(
            pl.when(day.is_null()).then(UNDATED_MARK + label).otherwise(day.cast(pl.String)),
            pl.when(day.is_not_null()).then(label),
            pl.when("playoffs").then(pl.lit("playoffs")),
            separator=" ",
            ignore_nulls=True,
        )
    )


def _label(table: Table, field: str) -> pl.Expr:
    return each_distinct(table, field, lambda text: id_from_name(text.removesuffix(".0")))


def _read_opponents(table: Table) -> None:
    """From their column, or else as the other team in a game that the table names."""
    team, game = pl.col("team"), ["season", "game_id"]
    first, last = team.min().over(game), team.max().over(game)
    named = pl.col("given").is_not_null() if "given" in table.rows else pl.lit(False)
    shared = named & (team.n_unique().over(game) == 2)
    other = pl.when(shared).then(pl.when(team == first).then(last).otherwise(first))
    table.set(opponent=pl.when(team.is_not_null()).then(pl.coalesce(other, "matchup")))
