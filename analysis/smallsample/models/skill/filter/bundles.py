"""Careers laid out for the filter: a player in each lane of a bundle, and his rows in its cells."""

import numpy as np

from smallsample.models.skill.data.panel import Flags, Floats, Ints
from smallsample.models.skill.filter.kalman import LANES, Singles


class Bundles:
    def __init__(self, player: Ints, step: Ints, costly: Flags) -> None:
        """Each argument has a value for each row. Costly rows slow down all who share a cell."""
        players, player, lengths = np.unique(player, return_inverse=True, return_counts=True)
        # Careers of one length share a bundle, so that few lanes run idle.
        order = np.lexsort((lengths, np.bincount(player, costly) > 0))
        self.players = np.resize(players[order], (-(-len(order) // LANES), LANES))
        """By bundle and lane. Spare lanes repeat a player, and see none of his shots."""
        longest = np.maximum.reduceat(lengths[order], np.arange(0, len(order), LANES))
        self.starts = np.r_[0, longest.cumsum()]

        in_time = np.lexsort((step, player))
        rank = in_time.argsort()
        position = rank - (lengths.cumsum() - lengths)[player]
        self.previous = in_time[rank - (position > 0)]
        """For each row, the same player's row before it; itself, if it is his first."""
        bundle, lane = np.divmod(order.argsort()[player], LANES)
        self._slot = (self.starts[bundle] + position) * LANES + lane

    def scatter(self, values: Floats) -> Singles:
        """From (row, column) to (column, cell, lane), with zeros in idle lanes."""
        cells = np.zeros((values.shape[1], self.starts[-1] * LANES), np.float32)
        cells[:, self._slot] = values.T
        return cells.reshape(len(cells), -1, LANES)

    def gather(self, cells: Singles, rows: slice | Ints = slice(None)) -> Floats:
        """The way back."""
        return cells.reshape(len(cells), -1).take(self._slot[rows], axis=1).T.astype(float)
