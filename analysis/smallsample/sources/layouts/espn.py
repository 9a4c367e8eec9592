"""ESPN's `player_box`, as hoopR and wehoop publish it."""

import polars as pl

from smallsample.sources.cells import POSITION, read_counts, read_id, read_names, read_whole_number
from smallsample.sources.dates import parse_dates
from smallsample.sources.rows import LINES, Options, Rows, conform, people_in
from smallsample.sources.table import Table
from smallsample.tallies import League
from smallsample.tallies.periods import winter_season

# ESPN files cup finals as regular season, and nothing in a box score tells them apart.
_CUP_FINALS = (
    *("401353913", "401430112", "401507376", "401677672", "401736430", "401857321"),  # WNBA
    *("401607495", "401734908", "401809839"),  # NBA
)


def read_player_box(table: Table, options: Options) -> Rows:
    read_id(table, "game_id")
    for field in ("season", "season_type"):
        read_whole_number(table, field)
    table.leave_out(pl.col("season_type") == 1, "pre-season")
    table.leave_out(pl.col("season_type") > 2, "playoffs")
    exhibition = pl.col("team_name").str.contains(r"^Team |All.?Star").any().over("game_id")
    table.leave_out(exhibition, "All-Star")
    table.leave_out(pl.col("game_id").is_in(_CUP_FINALS), "Cup final")
    table.leave_out(pl.col("absence").str.to_lowercase() == "true", "did not play")
    read_counts(table)
    read_id(table, "espn_id")
    read_names(table)
    table.require("date", "season")
    parse_dates(table, "date", options.date_order)
    in_address = pl.col("league_image").str.extract(r"/(w?nba)/").str.to_uppercase()
    name = table.rows.select(in_address.max()).item() or ""
    # `season` is the year in which it ends.
    day, year = pl.col("date").dt, pl.col("season")
    in_winter = table.any((day.year() < year) | (day.month() < 5))
    table.set(
        season=winter_season(year - 1) if name == "NBA" or in_winter else year.cast(pl.String),
        player_id=pl.col("espn_id"),
        position=POSITION,
    )
    return Rows(
        table.origin,
        "ESPN box scores",
        League(name, "ESPN", "https://www.espn.com"),
        "espn",
        lines=conform(table.rows, LINES),
        people=people_in(table.rows, "position"),
    )
