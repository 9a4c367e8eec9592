"""Totals from before this league, such as college. Only each player's summed career is stored.

A career waits in the tallies under its file's name and id until the site has such a player.
"""

import logging
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import polars as pl

from smallsample.errors import SmallSampleError
from smallsample.sources.counting.totals import fullest
from smallsample.sources.layouts import nba
from smallsample.sources.layouts.careers import read_careers
from smallsample.sources.names import Directory, id_from_name, name_key
from smallsample.sources.options import Options
from smallsample.sources.report import Omissions, some
from smallsample.sources.rows import ISSUED
from smallsample.tallies.manifest import Manifest
from smallsample.tallies.store import Stored
from smallsample.tallies.tables import COUNTS, EARLIER, recorded_sum

log = logging.getLogger(__name__)

_WHO = ["player_id", "name", "file_id"]


def read_earlier(paths: Sequence[Path], options: Options, omissions: Omissions) -> pl.DataFrame:
    """The rows of some files, where one that two files share is there once."""
    tables = [table for path in paths for table in read_careers(path, options, omissions)]
    rows = pl.concat(tables)
    if rows.is_empty():
        raise SmallSampleError("These files hold no totals to count.")
    rows = rows.with_columns(pl.col("name").last().over("key"))
    stint = ["key", "league", "season", "team"]
    values = (pl.col(column).drop_nulls().n_unique().over(stint) > 1 for column in COUNTS)
    if len(differing := rows.filter(pl.any_horizontal(values))["name"].unique().sort()):
        raise SmallSampleError(
            f"These files disagree on one season of {some(differing)}. Import only the right "
            "one or, if they are different seasons, give each row its season and team."
        )
    return rows.group_by(stint).agg(pl.col("name", "file_id", *COUNTS).max())


def add_careers(stored: Stored, rows: pl.DataFrame, replace: bool) -> pl.DataFrame:
    """The stored careers, once each player in these rows has their sum for his."""
    careers = rows.group_by("key").agg(
        pl.col("name", "file_id").max(),
        *map(recorded_sum, COUNTS),
        player_id=pl.lit(None, pl.String),
    )
    matches = _matches(careers, stored.players, stored.manifest)
    for name, found in zip(careers["name"], matches, strict=True):
        if len(found) > 1:
            raise SmallSampleError(
                f"{name} could be either of two players ({', '.join(found)}). "
                "Give the right id in a player_id column."
            )
    for conflict in _conflicts(careers, matches):
        raise SmallSampleError(f"{conflict} Give each row of a player the same name and player_id.")
    careers = _identified(careers, matches, stored.players)
    waiting = careers.filter(pl.col("player_id").is_null())["name"].sort()
    log.info(
        "Read the earlier totals of %s player(s).%s",
        f"{careers.height:,}",
        f" These are not players here yet, and count once they are: {some(waiting)}."
        if len(waiting)
        else "",
    )
    old = stored.earlier
    if replace:
        old = old.join(careers, on=_WHO, how="anti", nulls_equal=True)
    return _one_each(old, careers)


def match_careers(careers: pl.DataFrame, players: pl.DataFrame, manifest: Manifest) -> pl.DataFrame:
    """The careers once the list of players has changed."""
    if careers.is_empty():
        return careers
    player = pl.col("player_id")
    listed = player.is_in(players["player_id"].implode()).fill_null(False)
    issued = pl.when(ISSUED).then(player)
    waiting = careers.remove(listed).with_columns(pl.col("file_id").fill_null(issued))
    matches = _matches(waiting, players, manifest)
    for conflict in _conflicts(waiting, matches):
        log.warning("%s Neither counts until you delete one from tallies/earlier.csv.", conflict)
    waiting = _identified(waiting, matches, players)
    return _one_each(
        waiting, careers.filter(listed).update(players.select(_WHO[:2]), on="player_id")
    )


def _matches(careers: pl.DataFrame, players: pl.DataFrame, manifest: Manifest) -> list[list[str]]:
    """For each career, the players whose it could be."""
    directory, names = Directory(players), dict(players.select("player_id", "name").iter_rows())

    def find(name: str, file_id: str | None) -> list[str]:
        by_name = directory.find(name, year=None)
        if not file_id:
            return by_name
        # A coach's own numbers can be anyone's id, so the names must have something in common.
        if file_id in names and {*map(name_key, name.split())} & {
            *map(name_key, names[file_id].split())
        }:
            return [file_id]
        if manifest.ids == nba.IDS and file_id.isdigit():
            return []
        if (tagged := id_from_name(name, file_id)) in names:
            return [tagged]
        return [id_ for id_ in by_name if id_.isdigit() or id_ == id_from_name(name)]

    return [find(*career) for career in careers.select("name", "file_id").iter_rows()]


def _conflicts(careers: pl.DataFrame, matches: list[list[str]]) -> list[str]:
    claims = defaultdict(list)
    for found, name in zip(matches, careers["name"], strict=True):
        if len(found) == 1:
            claims[found[0]].append(name)
    return [
        f"The earlier totals of {' and of '.join(sorted(names))} both match player {player_id}."
        for player_id, names in sorted(claims.items())
        if len(names) > 1
    ]


def _identified(
    careers: pl.DataFrame, matches: list[list[str]], players: pl.DataFrame
) -> pl.DataFrame:
    """The careers with the id and name of the player whom they alone match."""
    found = pl.Series([ids[0] if len(ids) == 1 else None for ids in matches], dtype=pl.String)
    ids = pl.when(pl.lit(found).is_unique()).then(pl.lit(found))
    return (
        careers.with_columns(player_id=ids)
        .with_columns(file_id=pl.when(pl.col("player_id").is_null()).then("file_id"))
        .update(players.select("player_id", "name"), on="player_id")
        .select(*EARLIER.columns)
    )


def _one_each(old: pl.DataFrame, new: pl.DataFrame) -> pl.DataFrame:
    rows = pl.concat(table.with_columns(rank=rank) for rank, table in enumerate((old, new)))
    keys = {name: name_key(name) for name in rows["name"]}
    rows = rows.with_columns(key=pl.col("name").replace(keys))
    return fullest(rows, ["player_id", "key", "file_id"], [], COUNTS).select(*EARLIER.columns)
