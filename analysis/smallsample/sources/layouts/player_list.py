"""stats.nba.com's lists of players: CommonAllPlayers, PlayerIndex and team rosters."""

import polars as pl

from smallsample.basketball.seasons import start_year
from smallsample.sources.cells import position, read_id, read_names
from smallsample.sources.dates import parse_dates
from smallsample.sources.headers import simplify
from smallsample.sources.layouts import nba
from smallsample.sources.options import Options
from smallsample.sources.rows import PEOPLE, Rows, people_in
from smallsample.sources.table import Table


def has_nba_ids(table: Table) -> bool:
    """A coach's roster may have a `player_id` too, but not with stats.nba.com's columns."""
    header = table.headers.get("player_id", "")
    known_columns = table.has("listed_season") or table.has("experience")
    return (
        header == "PLAYER_ID" or simplify(header) == "personid" or (bool(header) and known_columns)
    )


def read_players(table: Table, options: Options) -> Rows:
    read_id(table, "player_id")
    read_names(table)
    parse_dates(table, "birth_date", options.date_order)
    feet_and_inches = pl.col("height").str.extract_groups(r"^([4-8])[-' ]+(\d\d?)\D*$").struct
    table.set(
        position=position(table),
        height=feet_and_inches[0].cast(pl.Int64) * 12 + feet_and_inches[1].cast(pl.Int64),
        listed_season=_whole(pl.col("listed_season")),
        last_season=_whole(pl.col("last_season")),
    )
    # A roster's season column has meant both the start and the end year, so it is not read.
    is_roster = table.has("experience")
    if is_roster and options.season:
        seasons_before = _whole(pl.col("experience").replace("R", "0"))
        table.set(listed_season=start_year(options.season) - seasons_before)
    return Rows(
        table.origin,
        "roster" if is_roster else "player list",
        ids=nba.IDS,
        people=people_in(table.rows, *PEOPLE.names()[2:]),
        is_player_list=not is_roster,
    )


def _whole(text: pl.Expr) -> pl.Expr:
    return text.cast(pl.Float64, strict=False).cast(pl.Int64, strict=False)
