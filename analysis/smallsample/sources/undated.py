"""Games that have an id and no date. They count towards their season, on a stand-in day."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from smallsample.errors import SmallSampleError
from smallsample.sources.report import some
from smallsample.sources.rows import SCHEDULE, Rows, among
from smallsample.tallies.periods import stand_in
from smallsample.tallies.tables import UNDATED, UNDATED_MARK, Counted

_OWN_ID = pl.col("game_id").str.starts_with(UNDATED_MARK)


def place_undated(tables: Sequence[Rows], known: pl.DataFrame) -> list[Rows]:
    """The tables with a day for such games: a schedule's, or else the stand-in.

    A league's games that are `known`, and its events, are left for their own schedule to date.
    """
    schedule = pl.concat([SCHEDULE.to_frame(), *(table.schedule for table in tables)])
    schedule = schedule.filter(_OWN_ID).unique()
    placed = []
    for table in tables:
        table = replace(table, schedule=table.schedule.remove(_OWN_ID))
        lines, trips, field_goals = table.games
        rows = pl.concat([lines.select(*SCHEDULE), trips.select(*SCHEDULE)])
        undated = rows.height and not (rows["date"].count() or field_goals.height)
        if undated and rows.select(_OWN_ID.all()).item():
            table = _placed(table, _dates(rows.unique().drop("date"), schedule))
        elif undated and not trips.height and not rows.select(among(known["game_id"]).any()).item():
            table = _placed(table, rows.unique())
        placed.append(table)
    return placed


def refuse_half_dated(counted: Counted) -> None:
    """The same game could be in both halves."""
    games = counted.games.filter(UNDATED, (~UNDATED).any().over("season"))
    if games.height:
        ids = games["game_id"].str.split(UNDATED_MARK).list.last().sort()
        raise SmallSampleError(
            f"{min(games['season'])} would have games with dates and games without ({some(ids)}), "
            "which could be the same ones. Import those together with their schedule, or with a "
            "date column."
        )


def _dates(games: pl.DataFrame, schedule: pl.DataFrame) -> pl.DataFrame:
    """Ids may start again each season, so one with several dates needs its season too."""
    label = pl.col("game_id").str.strip_suffix(" playoffs")
    listed = pl.col("season_listed")
    found = (
        games.join(schedule, left_on=label, right_on="game_id", suffix="_listed")
        .filter((pl.col("season") == listed).fill_null(True))
        .filter(pl.struct("season", "game_id").is_unique())
        .select("season", "game_id", "date", "season_listed")
    )
    return games.join(found, on=["season", "game_id"], how="left", nulls_equal=True)


def _placed(table: Rows, games: pl.DataFrame) -> Rows:
    in_playoffs = table.in_playoffs
    if games.filter(pl.col("date").is_null(), pl.col("season").is_null()).height:
        raise SmallSampleError(
            f"{table.origin}: its games have ids and no dates. Say which season they are of with "
            "--season 2024-25, or import it together with a table of their ids and dates."
        )
    dated, label = pl.col("date").is_not_null(), pl.col("game_id").str.strip_prefix(UNDATED_MARK)
    day = pl.coalesce("date", pl.when(in_playoffs).then(stand_in(True)).otherwise(stand_in(False)))
    games = games.select(
        "season",
        "game_id",
        day=day,
        name=pl.format("{} {}", day, pl.when(dated).then(label).otherwise(UNDATED_MARK + label)),
        playoffs=in_playoffs,
    )

    def place(rows: pl.DataFrame) -> pl.DataFrame:
        joined = rows.join(games, on=["season", "game_id"], nulls_equal=True, maintain_order="left")
        return joined.with_columns(date="day", game_id="name").select(rows.columns)

    playoffs = frozenset(games.filter("playoffs")["name"])
    return replace(table, games=table.games.map(place), playoff_games=playoffs)
