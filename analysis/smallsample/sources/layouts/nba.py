"""stats.nba.com's game logs, box scores and schedules, and what its game ids say."""

import polars as pl

from smallsample.basketball.calendar import WINTER
from smallsample.basketball.leagues import LEAGUES, NBA, League
from smallsample.basketball.seasons import season_labels
from smallsample.sources.cells import leave_out_summaries, read_id, read_names
from smallsample.sources.dates import parse_dates
from smallsample.sources.rows import (
    LINES,
    SCHEDULE,
    GameRows,
    Options,
    Rows,
    conform,
    people_in,
    playoff_games_in,
)
from smallsample.sources.shot_counts import ATTEMPTS, read_counts
from smallsample.sources.table import Table
from smallsample.tallies import Credit

IDS = "nba"
CREDIT = Credit("NBA.com", "https://www.nba.com/stats")

# A game id is two digits of league, one of kind, two of start year, then a serial number.
_BY_PREFIX = {league.game_id_prefix: league for league in LEAGUES if league.game_id_prefix}
_GAME_ID = rf"^({'|'.join(_BY_PREFIX)})?[1-9]\d{{7}}(\.0)?$"
_REGULAR, _PLAYOFFS = "2", "4"
_OTHER_KINDS = {"1": "pre-season", "3": "All-Star", "5": "play-in", "6": "Cup final"}
_NEITHER = "neither regular season nor playoffs"
_MATCHUP = r"^([A-Z]{3}) (?:vs\.|@) ([A-Z]{3})$"


def rows_of(table: Table, layout: str, league: League, games: GameRows) -> Rows:
    """The content of a table whose games, ids and names are read."""
    playoffs, people = playoff_games_in(table.rows), people_in(table.rows)
    return Rows(table.origin, layout, league.name, CREDIT, IDS, games, playoffs, people=people)


def names_nba_games(table: Table) -> bool:
    """Whether games go by stats.nba.com's ids or, lacking ids, by its matchups."""
    if table.has("game_id"):
        return table.any(pl.col("game_id").str.contains(_GAME_ID))
    return table.any(pl.col("matchup").str.contains(_MATCHUP))


def read_box_scores(table: Table, options: Options) -> Rows:
    leave_out_summaries(table)
    league = read_games(table, options)
    read_id(table, "player_id")
    read_names(table)
    # Game logs list only those who played, and round a few seconds down to 0 minutes.
    benched = pl.col("minutes").is_null() | pl.col("absence").is_not_null()
    table.set(benched=benched & table.has("minutes"))
    read_counts(table)
    unused = pl.col("benched") & (ATTEMPTS == 0) & (pl.col("minutes").fill_null(0) == 0)
    table.leave_out(unused, "did not play")
    return rows_of(table, "NBA box scores", league, GameRows(lines=conform(table.rows, LINES)))


def read_schedule(table: Table, options: Options) -> Rows:
    table.leave_out(pl.col("date").is_null(), "no date yet")
    league = read_games(table, options)
    games = conform(table.rows, SCHEDULE)
    return Rows(table.origin, "schedule", league.name, CREDIT, IDS, schedule=games)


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
    _read_phase(table, game_id.str.slice(2, 1))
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
    named = pl.col("season_type")
    by_name = (
        pl.when(named.str.contains(r"(?i)^(playoffs?|post.?season)$"))
        .then(pl.lit(_PLAYOFFS))
        .when(~named.str.contains(r"(?i)^(regular|2$)"))
        .then(pl.lit(_NEITHER))
    )
    by_id = pl.col("season_id").str.head(1).replace(_REGULAR, None)
    _read_phase(table, pl.coalesce(by_id, by_name, pl.lit(_REGULAR)))
    home, away = (pl.col("matchup").str.extract(_MATCHUP, group) for group in (1, 2))
    teams = pl.format("{}-{}", pl.min_horizontal(home, away), pl.max_horizontal(home, away))
    table.set(
        game_id=pl.concat_str("date", teams, separator=" ", ignore_nulls=True),
        season=pl.lit(options.season, pl.String),
        opponent=pl.when(home == pl.col("team")).then(away).otherwise(home),
    )
    return League()


def _read_phase(table: Table, kind: pl.Expr) -> None:
    table.set(game_kind=kind)
    kind = pl.col("game_kind")
    if table.any(other := ~kind.is_in([_REGULAR, _PLAYOFFS])):
        for digit, name in _OTHER_KINDS.items():
            table.leave_out(kind == digit, name)
        table.leave_out(other, _NEITHER)
    table.set(playoffs=kind == _PLAYOFFS)
