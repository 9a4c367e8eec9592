"""The posterior of `model.change_model` by quadrature, in milliseconds.

Given the population's mean and spread, every player-season is a one-dimensional integral. So
the whole posterior is a grid over those two, and a grid over the logit for each player-season.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, log_expit, logit, ndtr

from smallsample.models.three_point_change.model import MEAN_CENTRE, MEAN_SCALE, SPREAD_SCALE

# Every grid is even in u, with logits at FINEST * sinh(u): close together near the league's rate,
# where shooters differ little, and still reaching rates of nearly 0 and 1.
FINEST = 0.15
GRID_REACH = 5.0
LOGIT_CELLS = 160
POPULATION_CELLS = 16
ZOOMS = 6
NEGLIGIBLE = 1e-4


@dataclass(frozen=True)
class ExactPosterior:
    """Arrays by player; `rate`, `rate_sd` and `quantile` also by season (last, this)."""

    edges: np.ndarray
    """The bounds of the logit cells."""
    likelihood: np.ndarray
    """(player, season, cell), each row up to a constant."""
    prior: np.ndarray
    """(cell, population): each candidate population's share in each cell."""
    weights: np.ndarray
    """Each candidate population's posterior probability."""

    @cached_property
    def _evidence(self) -> np.ndarray:
        return _evidence(self.likelihood, self.prior)

    @cached_property
    def _mass(self) -> np.ndarray:
        return self.likelihood * np.tensordot(self.weights / self._evidence, self.prior.T, 1)

    @property
    def rate(self) -> np.ndarray:
        return self._mass @ expit(_middles(self.edges))

    @property
    def rate_sd(self) -> np.ndarray:
        return np.sqrt(self._mass @ expit(_middles(self.edges)) ** 2 - self.rate**2)

    def quantile(self, probability: float) -> np.ndarray:
        below = self._mass.cumsum(axis=-1)
        # Each cell adds the part of its width that lies under the quantile.
        part = 1 - (below - probability) / np.maximum(self._mass, 1e-300)
        return expit(self.edges[0] + part.clip(0, 1) @ np.diff(self.edges))

    @property
    def change(self) -> np.ndarray:
        """The expected rate this season, less last season's."""
        return self.rate[:, 1] - self.rate[:, 0]

    @cached_property
    def p_improved(self) -> np.ndarray:
        last, this = self.likelihood[:, 0].T.copy(), self.likelihood[:, 1].T.copy()
        below = np.zeros_like(self._evidence[:, 0])
        better = np.zeros_like(below)
        for last_here, this_here, prior_here in zip(last, this, self.prior, strict=True):
            here = np.outer(last_here, prior_here)
            # Two seasons in one cell are as likely to be in either order.
            better += np.outer(this_here, prior_here) * (below + here / 2)
            below += here
        return (better / self._evidence[:, 0] / self._evidence[:, 1]) @ self.weights


def exact_posterior(made: ArrayLike, attempts: ArrayLike) -> ExactPosterior:
    """Counts are shaped (player, 2). A season without attempts gets the population's estimate."""
    hits, misses = np.asarray(made, dtype=float), np.subtract(attempts, made, dtype=float)
    league = logit((hits.sum() + 0.5) / (hits.sum() + misses.sum() + 1))
    edges = league + FINEST * np.sinh(np.linspace(-GRID_REACH, GRID_REACH, LOGIT_CELLS + 1))
    logits = _middles(edges)
    log_likelihood = hits[..., None] * log_expit(logits) + misses[..., None] * log_expit(-logits)
    # The floor keeps products clear of subnormal numbers, which are very slow.
    log_likelihood -= log_likelihood.max(axis=-1, keepdims=True)
    likelihood = np.exp(log_likelihood.clip(min=-100))

    window = np.array([[-GRID_REACH, GRID_REACH], [0, GRID_REACH + 1]])
    for _ in range(ZOOMS):
        bounds = np.linspace(window[:, 0], window[:, 1], POPULATION_CELLS + 1).T
        prior, weights = _populations(bounds, league, edges, likelihood)
        kept = weights > NEGLIGIBLE * weights.max()
        spans = np.array([[i.min() - 1, i.max() + 2] for i in kept.nonzero()])
        spans = spans.clip(0, POPULATION_CELLS)
        if np.diff(spans).min() > 0.7 * POPULATION_CELLS:
            break
        window = np.take_along_axis(bounds, spans, axis=1)
    return ExactPosterior(edges, likelihood, prior[:, kept], weights[kept] / weights[kept].sum())


def _populations(
    bounds: np.ndarray, league: float, edges: np.ndarray, likelihood: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Over a grid of means and spreads: the prior on the logit cells, and the posterior weight."""
    u, v = np.meshgrid(*map(_middles, bounds), indexing="ij")
    mean, spread = league + FINEST * np.sinh(u), FINEST * np.sinh(v)
    below = ndtr((edges[1:-1, None, None] - mean) / spread)
    prior = np.diff(below, axis=0, prepend=0, append=1).clip(min=1e-40)
    log_weight = (
        np.log(_evidence(likelihood, prior)).sum(axis=(0, 1))
        - 0.5 * ((mean - MEAN_CENTRE) / MEAN_SCALE) ** 2
        - np.log1p((spread / SPREAD_SCALE) ** 2)
        + np.log(np.cosh(u) * np.cosh(v))
    )
    return prior, np.exp(log_weight - log_weight.max())


def _evidence(likelihood: np.ndarray, prior: np.ndarray) -> np.ndarray:
    return np.tensordot(likelihood, prior, 1)


def _middles(edges: np.ndarray) -> np.ndarray:
    return (edges[:-1] + edges[1:]) / 2
