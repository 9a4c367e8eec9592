"""Format 1 as format 2. It had the regular season's threes and free throws, and no fingerprints."""

from dataclasses import replace
from typing import Any

import polars as pl

from smallsample.basketball.shots import FREE_THROW, THREE
from smallsample.tallies.tables import EARLIER, OPPONENT_COUNTS, PACKED_PLACES, Counted, Form

UNKNOWN = "?"
"""The fingerprint of rows that format 1 counted. No rows have it."""


def lacks(version: int, form: Form) -> bool:
    return version == 1 and form in (EARLIER, OPPONENT_COUNTS, PACKED_PLACES)


def manifest(stored: dict[str, Any]) -> dict[str, Any]:
    if stored["format"] > 1:
        return stored
    league = stored["league"]
    credit = {"name": league["credit"], "url": league["credit_url"]}
    return stored | {"league": league["name"], "credit": credit, "playoffs": []}


def regular_season(version: int, old: Counted) -> Counted:
    """Format 1 wrote 0 for "not recorded", which shows only as a season without one attempt."""
    if version > 1:
        return old
    shots, had = old.shots, []
    for shot in (THREE, FREE_THROW):
        recorded = pl.col(shot.attempts).sum().over("season") > 0
        seasons = shots.filter(recorded)["season"].unique()
        shots = shots.with_columns(pl.when(recorded).then(pl.col(shot.made, shot.attempts)))
        had.append(pl.when(pl.col("season").is_in(seasons.implode())).then(pl.lit(shot.name)))
    games = old.games.with_columns(
        box_shots=pl.concat_str(had, separator=" ", ignore_nulls=True).replace("", None),
        box_rows=pl.lit(UNKNOWN),
        throw_rows=pl.when("play_by_play").then(pl.lit(UNKNOWN)),
    )
    return replace(old, games=games, shots=shots)
