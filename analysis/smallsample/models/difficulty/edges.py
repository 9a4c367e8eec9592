"""A shot chart's colours: how far a player or a team is above the league at each place."""

import numpy as np
import polars as pl

from smallsample.models.difficulty.located import ZONES, Located
from smallsample.models.difficulty.places import PlaceRates
from smallsample.models.pooling import normal_columns, pool

EDGE_SCALE = 0.2
"""Of the spreads of a shooter's edge in a zone and at one place of it, in logits."""


def edge_table(shots: Located, rates: PlaceRates) -> pl.DataFrame:
    row, place = np.nonzero(shots.attempts)
    league, attempts = rates.league[shots.season[row], place], shots.attempts[row, place]
    surplus, slope = shots.made[row, place] - attempts * league, league * (1 - league)
    mean, variance = np.empty((2, len(row)))
    for zone in np.unique(ZONES[np.unique(place)]):
        cells = np.flatnonzero((zone == ZONES)[place])
        effect = pool(surplus[cells], attempts[cells] * slope[cells], row[cells], EDGE_SCALE)
        mean[cells], variance[cells] = effect.mean, effect.variance
    edges = normal_columns("edge", mean * slope, variance * slope**2)
    return shots.cells(row, place).with_columns(
        league_rate=league, **{name: edge.clip(-league, 1 - league) for name, edge in edges.items()}
    )
