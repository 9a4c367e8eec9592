"""Hiding players and shortening names before any study sees them, so that nothing can leak."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import polars as pl

from smallsample.errors import SmallSampleError
from smallsample.project.slugs import slug
from smallsample.sources.names import name_key
from smallsample.tallies import Phase, Tallies


def without_players(tallies: Tallies, hidden: Sequence[str | int]) -> Tallies:
    if not hidden:
        return tallies
    listed = [(one, name_key(name)) for one, name in tallies.players["player_id", "name"].rows()]
    ids: list[str] = []
    for wanted in map(str, hidden):
        key = name_key(wanted)
        found = [one for one, name in listed if wanted == one or key == name]
        # A misspelt name would leave that player on show.
        if not found:
            raise SmallSampleError(
                f"`hide` in _quarto.yml has '{wanted}', who is not in the data. "
                "Write the name or id as `smallsample counts` prints it."
            )
        ids += found
    return _each_frame(tallies, lambda rows: rows.remove(pl.col("player_id").is_in(ids)))


def with_short_names(tallies: Tallies) -> Tallies:
    """Ana Núñez becomes Ana N., at `ana-n`. Of two alike, the later to play is Ana N. 2."""
    debuts = tallies.shots.group_by("player_id").agg(debut=pl.min("period"))
    in_order = tallies.players.join(debuts, on="player_id", how="left").sort(
        "debut", "player_id", nulls_last=True
    )
    seen: Counter[str] = Counter()
    names, ids = {}, {}
    for player_id, name in in_order.select("player_id", "name").rows():
        first, *rest = name.split()
        short = f"{first} {rest[-1][0]}." if rest else first
        key = slug(short) or "player"
        seen[key] += 1
        names[player_id] = short if seen[key] == 1 else f"{short} {seen[key]}"
        # A league's number gives no name away, and posts may refer to it.
        numbered = key if seen[key] == 1 else f"{key}_{seen[key]}"
        ids[player_id] = player_id if player_id.isdigit() else numbered
    players = tallies.players.with_columns(
        name=pl.col("player_id").replace_strict(names), birth_date=pl.lit(None, pl.Date)
    )
    renamed = pl.col("player_id").replace(ids)
    return _each_frame(replace(tallies, players=players), lambda rows: rows.with_columns(renamed))


def _each_frame(tallies: Tallies, change: Callable[[pl.DataFrame], pl.DataFrame]) -> Tallies:
    def changed(frames: dict[str, pl.DataFrame]) -> dict[str, Any]:
        return {
            name: change(rows) if "player_id" in rows else rows for name, rows in frames.items()
        }

    lists = {"players": tallies.players, "earlier": tallies.earlier}
    playoffs = Phase(**changed(tallies.playoffs.frames()))
    return replace(tallies, playoffs=playoffs, **changed(tallies.regular.frames() | lists))
