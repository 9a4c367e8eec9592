"""stats.nba.com's game logs, box scores and schedules, and what its game ids say."""

import polars as pl

from smallsample.basketball.calendar import WINTER
from smallsample.basketball.leagues import LEAGUES, NBA, League, league_named
from smallsample.basketball.seasons import season_labels
from smallsample.sources.cells import leave_out_summaries, read_id, read_names
from smallsample.sources.dates import parse_dates
from smallsample.sources.headers import simplify
from smallsample.sources.options import Options
from smallsample.sources.phases import KINDS_BY_DIGIT, NEITHER, keep_phases, read_league, read_phase
from smallsample.sources.publishers import publisher_of
from smallsample.sources.rows import (
    LINES,
    SCHEDULE,
    GameRows,
    Rows,
    conform,
    people_in,
    playoff_games_in,
)
from smallsample.sources.shot_counts import leave_out_bench, read_counts
from smallsample.sources.table import Table

IDS = "nba"

# A game id is two digits of league, one of kind, two of start year, then a serial number.
_BY_PREFIX = {league.game_id_prefix: league for league in LEAGUES if league.game_id_prefix}
_GAME_ID = rf"^({'|'.join(_BY_PREFIX)})?[1-9]\d{{7}}(\.0)?$"
_MATCHUP = r"^([A-Z]{3}) (?:vs\.?|@) ([A-Z]{3})$"


def rows_of(table: Table, layout: str, league: League, games: GameRows) -> Rows:
    """The content of a table whose games, ids and names are read."""
    playoffs, people = playoff_games_in(table.rows), people_in(table.rows)
    return Rows(
        table.origin,
        layout,
        league.name,
        ids=IDS,
        games=games,
        playoff_games=playoffs,
        people=people,
    )


def names_nba_games(table: Table) -> bool:
    """Whether games go by stats.nba.com's ids or, lacking ids, by its matchups."""
    if table.has("game_id"):
        return table.any(pl.col("game_id").str.contains(_GAME_ID))
    return table.any(pl.col("matchup").str.contains(_MATCHUP))


def has_feed_game_ids(table: Table) -> bool:
    """For a table without player ids, whose own numbers for games could look like them."""
    ids = table.rows["game_id"].drop_nulls()
    plausible = rf"^({'|'.join(_BY_PREFIX)})?[1-6]\d\d0[01]\d{{3}}(\.0)?$"
    is_a_date = r"^(19|20)\d\d[01]\d[0-3]\d$"
    return (
        len(ids) > 0 and ids.str.contains(plausible).all() and not ids.str.contains(is_a_date).all()
    )


def has_feed_player_ids(table: Table) -> bool:
    """For totals, which have no game ids to show whose they are."""
    headers = set(map(simplify, table.all_headers))
    own_columns = not headers.isdisjoint({"teamid", "leagueid"}) and "fg3m" in headers
    return table.headers.get("player_id") == "PLAYER_ID" and own_columns


def read_box_scores(table: Table, options: Options) -> Rows:
    leave_out_summaries(table)
    league = read_games(table, options)
    read_id(table, "player_id")
    read_names(table)
    read_counts(table)
    leave_out_bench(table)
    return rows_of(table, "NBA box scores", league, GameRows(lines=conform(table.rows, LINES)))


def read_schedule(table: Table, options: Options) -> Rows:
    table.leave_out(pl.col("date").is_null(), "no date yet")
    league = read_games(table, options)
    games = conform(table.rows, SCHEDULE)
    return Rows(table.origin, "schedule", league.name, ids=IDS, schedule=games)


def read_games(table: Table, options: Options) -> League:
    """Set `game_id`, `season`, `date`, `team` and `playoffs`, and leave out other games."""
    if table.has("date") or not table.has("game_id"):
        table.require("date")
    parse_dates(table, "date", options.date_order)
    table.set(team=pl.coalesce("team", pl.col("matchup").str.extract(_MATCHUP)))
    return _by_id(table) if table.has("game_id") else _by_matchup(table, options)


def _by_id(table: Table) -> League:
    read_id(table, "game_id")
    table.set(game_id=pl.col("game_id").str.zfill(10))
    game_id = pl.col("game_id")
    table.refuse(~game_id.str.contains(_GAME_ID), "game_id", "is not an NBA game id")
    prefix = game_id.str.head(2)
    table.refuse(prefix != prefix.first(), "game_id", "is of another league than the rows above")
    league = _BY_PREFIX.get(table.rows.select(prefix.first()).item(), NBA)
    keep_phases(table, game_id.str.slice(2, 1).replace_strict(KINDS_BY_DIGIT, default=NEITHER))
    table.says_phase = True
    short_year = game_id.str.slice(3, 2).cast(pl.Int64)
    year = short_year + pl.when(short_year >= 46).then(1900).otherwise(2000)
    table.set(season=season_labels(year, (league.calendar or WINTER).spans_new_year))
    table.refuse(
        ~(pl.col("date").dt.year() - year).is_between(0, 1),
        "date",
        "is outside {season}, the season of game {game_id}",
    )
    return league


def _by_matchup(table: Table, options: Options) -> League:
    league = league_named(read_league(table, options))
    read_phase(table, options)
    read_matchups(table)
    table.set(
        game_id=pl.concat_str("date", "pairing", separator=" ", ignore_nulls=True),
        season=pl.lit(options.season, pl.String),
        opponent=pl.col("matchup"),
    )
    return league


def read_matchups(table: Table) -> None:
    """From "BOS @ NYK", set `team`, the opponent in `matchup`, and `pairing` for both teams."""
    first, second = (pl.col("matchup").str.extract(_MATCHUP, group) for group in (1, 2))
    table.set(team=pl.coalesce("team", first))
    team, other = pl.col("team"), pl.col("matchup")
    by_codes = first.is_not_null()
    if publisher_of(table).credit.name:
        by_codes |= team.str.contains("^[A-Z]{3}$") & other.str.contains("^[A-Z]{3}$")
    opponent = pl.when(second == team).then(first).otherwise(pl.coalesce(second, other))
    own = pl.when(second == team).then(team).otherwise(pl.coalesce(first, team))
    pair = pl.format("{}-{}", pl.min_horizontal(own, opponent), pl.max_horizontal(own, opponent))
    table.set(matchup=opponent, pairing=pl.when(by_codes).then(pair))
