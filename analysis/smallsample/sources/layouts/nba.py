"""stats.nba.com's game logs, box scores and schedules, and what its game ids say."""

import polars as pl

from smallsample.sources.cells import (
    NO_ATTEMPTS,
    leave_out_summaries,
    read_counts,
    read_id,
    read_names,
)
from smallsample.sources.dates import parse_dates
from smallsample.sources.rows import LINES, SCHEDULE, Options, Rows, conform, people_in
from smallsample.sources.table import Table
from smallsample.tallies import League
from smallsample.tallies.periods import winter_season

IDS = "nba"

# A game id is two digits of league, one of kind, two of start year, then a serial number.
_LEAGUES = {"00": "NBA", "10": "WNBA", "20": "G League"}
_GAME_ID = rf"^({'|'.join(_LEAGUES)})?[1-9]\d{{7}}(\.0)?$"
_OTHER_KINDS = {
    "1": "pre-season",
    "3": "All-Star",
    "4": "playoffs",
    "5": "play-in",
    "6": "Cup final",
}
_MATCHUP = r"^([A-Z]{3}) (?:vs\.|@) ([A-Z]{3})$"


def league_named(name: str) -> League:
    return League(name, "NBA.com", "https://www.nba.com/stats")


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
    unused = pl.col("benched") & NO_ATTEMPTS & (pl.col("minutes").fill_null(0) == 0)
    table.leave_out(unused, "did not play")
    lines, people = conform(table.rows, LINES), people_in(table.rows)
    return Rows(table.origin, "NBA box scores", league, IDS, lines=lines, people=people)


def read_schedule(table: Table, options: Options) -> Rows:
    table.leave_out(pl.col("date").is_null(), "no date yet")
    league = read_games(table, options)
    return Rows(table.origin, "schedule", league, IDS, schedule=conform(table.rows, SCHEDULE))


def read_games(table: Table, options: Options) -> League:
    """Set `game_id`, `season`, `date` and `team`, and keep the regular season."""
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
    name = _LEAGUES[table.rows.select(prefix.first().fill_null("00")).item()]
    _keep_regular_season(table, game_id.str.slice(2, 1))
    short_year = game_id.str.slice(3, 2).cast(pl.Int64)
    year = short_year + pl.when(short_year >= 46).then(1900).otherwise(2000)
    table.set(season=year.cast(pl.String) if name == "WNBA" else winter_season(year))
    table.refuse(
        ~(pl.col("date").dt.year() - year).is_between(0, 1),
        "date",
        "is outside {season}, the season of game {game_id}",
    )
    return league_named(name)


def _by_matchup(table: Table, options: Options) -> League:
    _keep_regular_season(table, pl.col("season_id").str.head(1).fill_null("2"))
    other = ~pl.col("season_type").str.contains(r"(?i)^(regular|2$)")
    table.leave_out(other, "not regular season")
    home, away = (pl.col("matchup").str.extract(_MATCHUP, group) for group in (1, 2))
    teams = pl.format("{}-{}", pl.min_horizontal(home, away), pl.max_horizontal(home, away))
    table.set(
        game_id=pl.concat_str("date", teams, separator=" ", ignore_nulls=True),
        season=pl.lit(options.season, pl.String),
    )
    return league_named("")


def _keep_regular_season(table: Table, kind: pl.Expr) -> None:
    if table.any(kind != "2"):
        for digit, name in _OTHER_KINDS.items():
            table.leave_out(kind == digit, name)
        table.leave_out(kind != "2", "not regular season")
