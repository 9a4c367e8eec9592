"""The located shots as arrays, with a row for each shooter's season and a column for each place."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl

from smallsample.basketball.court import PLACES
from smallsample.basketball.shots import SHOTS, THREE, TWO
from smallsample.models.pooling import group_numbers
from smallsample.models.skill.data.panel import Floats, Ints

NAMES = pl.Series("place", list(PLACES))
ZONES = np.array([place.zone for place in PLACES.values()])
KINDS = (THREE, TWO)
KIND = np.array([KINDS.index(SHOTS[str(SHOTS[zone].parent)]) for zone in ZONES])
"""Where each place's kind of shot stands in `KINDS`."""
OF_KIND = np.eye(len(KINDS))[KIND]
"""Place, kind. Multiplying by it sums the places of each kind."""


@dataclass(frozen=True)
class Located:
    keys: pl.DataFrame
    """The shooter, who is a player or a team, and the season."""
    seasons: pl.Series
    season: Ints
    made: Floats
    attempts: Floats

    @classmethod
    def of(cls, places: pl.DataFrame, shooter: str, seasons: pl.Series) -> Self:
        row = group_numbers(places, shooter, "season")
        keys = places.select(shooter, "season").unique(maintain_order=True)
        cell = row * len(NAMES) + _positions(places["place"], NAMES)
        made, attempts = (
            np.bincount(cell, places[count], len(keys) * len(NAMES)).reshape(-1, len(NAMES))
            for count in ("made", "attempts")
        )
        return cls(keys, seasons, _positions(keys["season"], seasons), made, attempts)

    def by_season(self, values: Floats) -> Floats:
        return (np.arange(len(self.seasons))[:, None] == self.season) @ values

    def cells(self, row: Ints, place: Ints) -> pl.DataFrame:
        return self.keys[row].with_columns(
            NAMES.gather(place), **counts(self.made[row, place], self.attempts[row, place])
        )


def counts(made: Floats, attempts: Floats) -> dict[str, pl.Series]:
    return {"made": pl.Series(made).cast(int), "attempts": pl.Series(attempts).cast(int)}


def _positions(values: pl.Series, among: pl.Series) -> Ints:
    return values.cast(pl.Enum(among)).to_physical().to_numpy().astype(np.int64)
