"""A game that ESPN has filed under two ids, and that two files each give once."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from smallsample.sources.fingerprints import fingerprints
from smallsample.sources.report import Omissions
from smallsample.sources.rows import Rows, among
from smallsample.tallies.store import Stored

_SAME = ["date", "box_rows"]


def without_second_copies(
    stored: Stored, tables: Sequence[Rows], omissions: Omissions
) -> list[Rows]:
    """Leave out each new id whose day and box score are those of a game already met."""
    met = pl.concat([stored.regular.games, stored.playoffs.games]).select("game_id", *_SAME)
    kept = []
    for table in tables:
        if table.ids == "espn":
            days = table.games.distinct("game_id", "date").remove(among(met["game_id"]))
            new = days.join(fingerprints(table.games, days["game_id"]), on="game_id")
            copies = among(new.join(met, on=_SAME, how="semi")["game_id"])
            met = pl.concat([met, new.remove(copies).select(met.columns)])
            omissions.rows += {"games filed twice": len(table.games.filter(copies))}
            table = replace(table, games=table.games.filter(~copies))
        kept.append(table)
    return kept
