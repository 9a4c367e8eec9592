"""Seasons' totals with no dates: Basketball-Reference's, stats.nba.com's or anyone's."""

import polars as pl

from smallsample.basketball.leagues import NBA
from smallsample.basketball.seasons import YEAR
from smallsample.errors import SmallSampleError
from smallsample.sources.cells import (
    leave_out_summaries,
    position,
    read_id,
    read_names,
    read_whole_number,
)
from smallsample.sources.layouts import nba
from smallsample.sources.names import key_by_name
from smallsample.sources.options import Options
from smallsample.sources.phases import read_league, read_phase
from smallsample.sources.publishers import feed_credit, publisher_of
from smallsample.sources.rows import TOTALS, Rows, conform, people_in
from smallsample.sources.season_column import read_season
from smallsample.sources.shot_counts import ATTEMPTS, read_counts
from smallsample.sources.table import Table
from smallsample.tallies.phase import SEVERAL_TEAMS


def read_totals(table: Table, options: Options) -> Rows:
    leave_out_summaries(table)
    read_counts(table)
    read_whole_number(table, "games")
    league = read_league(table, options)
    read_phase(table, options)
    read_season(table, options, league)
    if not table.has("season") and table.any(pl.col("season").is_null()):
        raise SmallSampleError(
            f"{table.origin}: it has no date column. If these are a season's totals, say which "
            "with --season 2024-25. If they are one game, put its date in the file's name. "
            + table.describe_headers()
        )
    table.refuse(pl.col("season").is_null(), "season", "is empty")
    credit, ids = publisher_of(table).credit, ""
    if table.has("rank", "age", "team"):
        league = league or options.league or options.site_league or NBA.name
    if nba.has_feed_player_ids(table):
        credit, ids = feed_credit(league), nba.IDS
        read_id(table, "player_id")
        read_names(table)
    else:
        key_by_name(table, namesakes=_namesakes(table) if credit.name else None)
    player = ["player_id", "season", "playoffs"]
    leave_out_combined_teams(table, player)
    table.refuse(
        ~pl.struct(*player, "team").is_first_distinct(),
        "name",
        "has two rows for one team and season, and could be either of two players. "
        "Add a date column if these are games, or a player_id column",
    )
    table.set(position=position(table))
    totals, people = conform(table.rows, TOTALS), people_in(table.rows, "position")
    return Rows(table.origin, "season totals", league, credit, ids, totals=totals, people=people)


def _namesakes(table: Table) -> pl.Expr:
    """What tells them apart without ids: their years of birth, or else their ranks."""
    born = YEAR - pl.col("age").cast(pl.Float64, strict=False).cast(pl.Int64, strict=False)
    two_ages = (born.drop_nulls().n_unique().over("key", "season") > 1).any().over("key")
    two_births = two_ages | ((born.max() - born.min()).over("key") > 1)
    # A traded player's rows share a rank, but a table of one player's seasons numbers its rows.
    two_ranks = pl.col("rank").n_unique().over("key", "season", "playoffs") > 1
    traded = pl.col("team").str.contains(SEVERAL_TEAMS).any().over("key", "season")
    return pl.when(two_births).then(born.cast(pl.String)).when(two_ranks & ~traded).then("rank")


def leave_out_combined_teams(table: Table, player: list[str]) -> None:
    """Keep a traded player's rows by team, or his combined one if a cut-off file lacks some."""
    combined = pl.col("team").str.contains(SEVERAL_TEAMS).fill_null(False)
    by_team = (ATTEMPTS * ~combined).sum().over(player) >= (ATTEMPTS * combined).sum().over(player)
    by_team &= (~combined).any().over(player)
    table.leave_out(combined == by_team, "traded players counted twice")
