"""ESPN's `player_box`, as hoopR and wehoop publish it."""

import polars as pl

from smallsample.basketball.leagues import LEAGUES, league_named
from smallsample.basketball.seasons import season_labels
from smallsample.sources.cells import position, read_id, read_names, read_whole_number
from smallsample.sources.dates import parse_dates
from smallsample.sources.layouts.exhibitions import leave_out_exhibitions
from smallsample.sources.options import Options
from smallsample.sources.phases import NEITHER
from smallsample.sources.rows import (
    LINES,
    GameRows,
    Rows,
    conform,
    people_in,
    playoff_games_in,
)
from smallsample.sources.shot_counts import read_counts
from smallsample.sources.table import Table
from smallsample.tallies import Credit

_PRE_SEASON, _PLAYOFFS, _PLAY_IN = 1, 3, 5
_LEAGUE_NAMES = "|".join(league.name.lower() for league in LEAGUES)


def read_player_box(table: Table, options: Options) -> Rows:
    read_id(table, "game_id")
    for field in ("season", "season_type"):
        read_whole_number(table, field)
    in_address = pl.col("league_image").str.extract(f"/({_LEAGUE_NAMES})/")
    league = league_named(table.rows.select(in_address.max()).item() or "")
    kind = pl.col("season_type")
    table.leave_out(kind == _PRE_SEASON, "pre-season")
    table.leave_out(kind == _PLAY_IN, "play-in")
    table.leave_out(kind > _PLAYOFFS, NEITHER)
    table.leave_out(pl.col("absence").str.to_lowercase() == "true", "did not play")
    read_counts(table)
    read_id(table, "espn_id")
    read_names(table)
    table.require("date", "season")
    parse_dates(table, "date", options.date_order)
    # `season` is the year in which it ends.
    day, year = pl.col("date").dt, pl.col("season")
    in_winter = table.any((day.year() < year) | (day.month() < 5))
    if league.calendar and league.calendar.spans_new_year:
        in_winter = True
    table.set(
        season=season_labels(year - int(in_winter), in_winter),
        player_id=pl.col("espn_id"),
        position=position(table),
        playoffs=kind == _PLAYOFFS,
    )
    table.require("season")
    leave_out_exhibitions(table, league, options)
    table.says_phase = True
    return Rows(
        table.origin,
        "ESPN box scores",
        league.name,
        Credit("ESPN", "https://www.espn.com"),
        "espn",
        GameRows(lines=conform(table.rows, LINES)),
        playoff_games_in(table.rows),
        people=people_in(table.rows, "position"),
    )
