"""One season's totals with no dates: Basketball-Reference's, or anyone's in the same shape."""

import polars as pl

from smallsample.basketball.leagues import NBA
from smallsample.sources.cells import POSITION, leave_out_summaries, read_whole_number
from smallsample.sources.layouts.plain import read_season
from smallsample.sources.names import key_by_name
from smallsample.sources.rows import TOTALS, Options, Rows, conform, people_in
from smallsample.sources.shot_counts import ATTEMPTS, read_counts
from smallsample.sources.table import Table, UnknownLayoutError
from smallsample.tallies import Credit
from smallsample.tallies.phase import SEVERAL_TEAMS


def read_totals(table: Table, options: Options) -> Rows:
    leave_out_summaries(table)
    read_counts(table)
    read_whole_number(table, "games")
    read_season(table, options)
    if table.any(pl.col("season").is_null()):
        raise UnknownLayoutError(
            f"{table.origin}: it has no date column. If these are a season's totals, say which "
            f"with --season 2024-25. {table.describe_headers()}"
        )
    league, credit = "", Credit()
    if table.has("rank", "age", "team"):
        league = options.league or NBA.name
        credit = Credit("Basketball-Reference", "https://www.basketball-reference.com")
        # A traded player's rows share a rank, and namesakes' rows do not.
        namesakes = pl.col("rank").n_unique().over("name", "season") > 1
        table.set(
            player_id=pl.coalesce("player_id", pl.when(namesakes).then("rank")),
            name=pl.col("name").str.strip_suffix("*"),
        )
    key_by_name(table)
    player = ["player_id", "season"]
    leave_out_combined_teams(table, player)
    table.refuse(
        ~pl.struct(*player, "team").is_first_distinct(),
        "name",
        "has two rows for one team and season, and could be either of two players. "
        "Add a date column if these are games, or a player_id column",
    )
    table.set(position=POSITION)
    totals, people = conform(table.rows, TOTALS), people_in(table.rows, "position")
    return Rows(table.origin, "season totals", league, credit, totals=totals, people=people)


def leave_out_combined_teams(table: Table, player: list[str]) -> None:
    """Keep a traded player's rows by team, or his combined one if a cut-off file lacks some."""
    combined = pl.col("team").str.contains(SEVERAL_TEAMS).fill_null(False)
    by_team = (ATTEMPTS * ~combined).sum().over(player) >= (ATTEMPTS * combined).sum().over(player)
    by_team &= (~combined).any().over(player)
    table.leave_out(combined == by_team, "traded players counted twice")
