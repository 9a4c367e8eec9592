"""A game's fingerprints: a hash of each kind of its rows, whatever their order.

They are stored, so they rest only on XXH3 and on arithmetic, which no library's release changes.
Empty cells add nothing, so a new column leaves them as they were. A game's date and season are
left out, as the tallies hold those themselves.
"""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from smallsample.sources.rows import GameRows, among
from smallsample.tallies.tables import COUNTS, FINGERPRINTS

_BITS = 40


def fingerprints(rows: GameRows, boxed_games: pl.Series) -> pl.DataFrame:
    """One row for each game. Where a box score gives the teams, other rows' teams do not count."""
    team = pl.when(~among(boxed_games)).then("team").alias("team")
    seconds = (pl.col("minutes") * 60).round().cast(pl.Int64)
    content: tuple[list[str | pl.Expr], ...] = (
        ["team", "opponent", seconds, *COUNTS],
        [team, "kind", "pattern"],
        [team, "made", "points", "x", "y", "seconds_left"],
    )
    games = rows.distinct("game_id")
    for kind, columns, name in zip(rows, content, FINGERPRINTS, strict=True):
        hashes = hash_games(kind.select("game_id", "player_id", *columns), name)
        games = games.join(hashes, on="game_id", how="left")
    return games


def hash_games(rows: pl.DataFrame, name: str) -> pl.DataFrame:
    """For each game, a hash of all the other columns of its rows."""
    hashes = rows.select("game_id", hash=_hash_rows(rows.drop("game_id")))
    sums = hashes.group_by("game_id").agg(pl.sum("hash") % 2**_BITS)
    texts = pl.Series(name, [f"{value:010x}" for value in sums["hash"]], pl.String)
    return sums.select("game_id", texts)


def _hash_rows(rows: pl.DataFrame) -> pl.Series:
    total = np.zeros(rows.height, np.uint64)
    for column in rows:
        if column.null_count() < rows.height:
            mixed = _mix(_numbers(column) ^ np.uint64(xxh3_64_intdigest(column.name.encode())))
            total += mixed * column.is_not_null().to_numpy()
    return pl.Series(_mix(total) >> np.uint64(64 - _BITS))


def _numbers(column: pl.Series) -> NDArray[np.uint64]:
    if column.dtype == pl.String:
        hashes = {text: xxh3_64_intdigest(text.encode()) for text in column.drop_nulls().unique()}
        return column.replace_strict(hashes, default=0, return_dtype=pl.UInt64).to_numpy()
    return column.cast(pl.Int64).fill_null(0).to_numpy().view(np.uint64)


def _mix(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """SplitMix64's last step."""
    values = (values ^ (values >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    values = (values ^ (values >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return values ^ (values >> np.uint64(31))
