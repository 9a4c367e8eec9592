"""Each career in hindsight: skill at every moment, given the shots both before and after it."""

from dataclasses import dataclass

import numpy as np

from smallsample.models.skill.panel import Floats, Ints
from smallsample.models.skill.tracking import Tracking

BATCH_CELLS = 500_000
"""Careers of one length are solved together, in batches whose matrices hold this many numbers."""


@dataclass(frozen=True)
class Smoothed:
    """Logits from the league's level, with one column per shot."""

    mean: Floats
    """For each row of the panel, as is `variance`."""
    variance: Floats
    season_rows: Ints
    """The first row of each player-season; what follows has one row for each of these."""
    season_mean: Floats
    season_variance: Floats
    season_covariance: Floats
    """With the last earlier season that he played."""


def smooth(tracking: Tracking) -> Smoothed:
    panel = tracking.panel
    key = panel.player * len(panel.steps.years) + panel.steps.season[panel.step]
    _, season_rows, season_of_row = np.unique(key, return_index=True, return_inverse=True)
    mean, variance = np.empty((2, len(key), 2))
    season_mean, season_variance, season_covariance = np.zeros((3, len(season_rows), 2))

    _, starts, lengths = np.unique(panel.player, return_index=True, return_counts=True)
    for length in np.unique(lengths):
        alike = starts[lengths == length]
        batches = min(len(alike), 1 + len(alike) * (2 * length) ** 2 // BATCH_CELLS)
        for batch in np.array_split(alike, batches):
            rows = batch[:, None] + np.arange(length)
            own, covariance = _posterior(tracking, rows)
            seasons = season_of_row[rows]
            # Row i of each matrix averages over the season of moment i, or the season before.
            this = _averages(seasons[..., None] == seasons[:, None], panel.games[rows])
            last = _averages(seasons[..., None] - 1 == seasons[:, None], panel.games[rows])
            for shot in range(2):
                block = covariance[:, shot, :, shot]
                mean[rows, shot] = own[:, shot] + tracking.expected[panel.player[rows], shot]
                variance[rows, shot] = np.einsum("pii->pi", block)
                season_mean[seasons, shot] = np.matvec(this, mean[rows, shot])
                with_season = this @ block
                season_variance[seasons, shot] = np.vecdot(with_season, this)
                season_covariance[seasons, shot] = np.vecdot(with_season, last)
    return Smoothed(mean, variance, season_rows, season_mean, season_variance, season_covariance)


def _averages(members: np.ndarray, games: Floats) -> Floats:
    weights = members * np.maximum(games, 1)[:, None]
    return weights / np.maximum(weights.sum(axis=2, keepdims=True), 1)


def _posterior(tracking: Tracking, rows: Ints) -> tuple[Floats, Floats]:
    """Condition on the filter's readings. Axes: player, then (shot, moment) once or twice."""
    filtered, (players, length) = tracking.filtered, rows.shape
    clocks = filtered.clock[rows, ::2].transpose(2, 0, 1)
    shared = np.exp(-np.abs(clocks[..., None] - clocks[..., None, :]))
    parts = np.einsum("asat->ast", filtered.resting.reshape(3, 2, 3, 2))
    prior = np.tensordot(parts, shared, (0, 0)).transpose(2, 0, 3, 1, 4)
    prior = prior.reshape(players, 2 * length, 2 * length)

    root = np.sqrt(filtered.precision[rows].mT.reshape(players, -1))
    reading = filtered.reading[rows].mT.reshape(players, -1)
    scaled = root[..., None] * prior
    gain = np.linalg.solve(np.eye(2 * length) + scaled * root[:, None], scaled).mT
    mean, covariance = np.matvec(gain, root * reading), prior - gain @ scaled
    return mean.reshape(players, 2, length), covariance.reshape(players, 2, length, 2, length)
