"""Players' totals from before this league: a row for each season, or one for a whole career."""

from pathlib import Path

import polars as pl

from smallsample.sources.cells import leave_out_summaries
from smallsample.sources.layouts import name_the_player, read_each, unknown_layout
from smallsample.sources.layouts.season_totals import leave_out_combined_teams
from smallsample.sources.names import key_by_name
from smallsample.sources.options import Options
from smallsample.sources.report import Omissions
from smallsample.sources.shot_counts import has_counts, read_counts
from smallsample.sources.table import Table
from smallsample.tallies.tables import COUNTS


def read_careers(path: Path, options: Options, omissions: Omissions) -> list[pl.DataFrame]:
    return read_each(path, lambda table: _read(table, options), options, omissions)


def _read(table: Table, options: Options) -> tuple[str, pl.DataFrame]:
    name_the_player(table, options)
    if not (has_counts(table) and table.names_players):
        raise unknown_layout(table)
    leave_out_summaries(table, careers=False)
    read_counts(table)
    if table.has("year") and not table.has("season"):
        table.use_as("season", "year")
    key_by_name(table)
    table.set(player_id=pl.coalesce("file_id", "player_id"))
    summed = pl.col("season").str.contains(r"(?i)^(career|overall|carrera)$").fill_null(False)
    table.leave_out(summed & ~summed.all().over("player_id"), "totals")
    leave_out_combined_teams(table, ["player_id", "league", "season"])
    table.set(season=pl.concat_str("season", "date", "game_id", separator=" ", ignore_nulls=True))
    table.refuse(
        ~pl.struct("player_id", "league", "season", "team").is_first_distinct(),
        "name",
        "has two rows for one team and season. Add a season column or, if they are two players, "
        "a player_id column",
    )
    columns = "name", "file_id", "league", "season", "team", *COUNTS
    return "earlier totals", table.rows.select(*columns, key="player_id")
