"""The likelihood of the population's parameters, with every player's skill integrated out.

Each block of shots is replaced by a normal reading of the skill, chosen by expectation
propagation at the posterior mode. With those fixed, a Kalman filter does the integral exactly.
"""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize

from smallsample.models.skill.kalman import LANES, filter_bundles
from smallsample.models.skill.logit_normal import match_moments
from smallsample.models.skill.panel import YEAR, Floats
from smallsample.models.skill.population import (
    FREE_THROWS,
    PLACES,
    PRIOR_MEAN,
    PRIOR_SD,
    STATES,
    THREES,
    Population,
)
from smallsample.models.skill.training import Training

ROUNDS = 3
UNWANTED = np.empty((0, 0, 0, 0))


class Likelihood:
    def __init__(self, data: Training) -> None:
        blocks = len(data.day)
        played = data.attempts.any(axis=2)
        first, stop = played.argmax(axis=1), blocks - played[:, ::-1].argmax(axis=1)
        # Players whose careers overlap share a bundle, so that few lanes run idle.
        order = np.lexsort((stop, data.year[first]))
        order = order[played.any(axis=1)[order]]
        starts = np.arange(0, len(order), LANES)
        self._spans = np.column_stack(
            [np.minimum.reduceat(first[order], starts), np.maximum.reduceat(stop[order], starts)]
        )
        self._traits = _bundle(data.traits[order])
        attempts = _bundle(data.attempts[order])
        self._seen = attempts > 0
        self._made = _bundle(data.made[order])[self._seen]
        self._attempts = attempts[self._seen]
        self._league = np.broadcast_to(data.league[..., None], attempts.shape)[self._seen]
        self._reading, self._precision = np.zeros(attempts.shape), np.zeros(attempts.shape)

        self._elapsed = np.zeros((blocks, STATES, 3))
        self._elapsed[1:, 2:4, 0] = self._elapsed[1:, 4:6, 2] = np.diff(data.day)[:, None] / YEAR
        self._elapsed[1:, 2:4, 1] = np.diff(data.year)[:, None]
        self._match(np.zeros(len(self._made)), np.full(len(self._made), 0.1))

    def __call__(
        self, vector: Floats, u: Floats = UNWANTED, d: Floats = UNWANTED
    ) -> tuple[float, Floats]:
        """The log-likelihood, up to a constant, and its gradient."""
        population = Population.from_vector(vector)
        covariance = population.covariance()
        value, by_expected, by_kept, by_covariance = filter_bundles(
            self._spans,
            self._reading,
            self._precision,
            population.effect.T @ self._traits,
            np.exp(-self._elapsed @ population.fade),
            covariance,
            u,
            d,
        )
        by_log = by_covariance * covariance
        by_link = by_covariance[FREE_THROWS, THREES] * population.spread.prod(axis=1)
        gradient = np.empty(len(vector))
        permanent, slow, fast = (by_log + by_log.T).sum(axis=0).reshape(-1, 2)
        slow_share = 1 / (1 + (population.spread[0] / population.spread[1]) ** 2)
        gradient[PLACES["log_lasting_spread"]] = permanent + slow
        gradient[PLACES["log_slow_to_permanent"]] = slow - slow_share * (permanent + slow)
        gradient[PLACES["log_fast_spread"]] = fast
        gradient[PLACES["atanh_correlation"]] = by_link * (1 - population.correlation**2)
        by_fade = by_kept.ravel() @ self._elapsed.reshape(-1, 3)
        gradient[PLACES["log_fade"]] = -by_fade * population.fade
        gradient[PLACES["effect"]] = (self._traits @ by_expected.mT).sum(axis=0)
        return value, gradient

    def rematch(self, vector: Floats) -> None:
        """Choose each reading again, given these parameters and the player's other blocks."""
        u, d = np.zeros((2, *self._seen.shape))
        self(vector, u, d)
        u, d = u[self._seen], d[self._seen]
        variance = 1 / d - 1 / self._precision[self._seen]
        self._match(self._reading[self._seen] - u / d, variance)

    def _match(self, mean: Floats, variance: Floats) -> None:
        reading, precision = match_moments(
            self._league + mean, variance, self._made, self._attempts
        )
        self._reading[self._seen], self._precision[self._seen] = reading - self._league, precision


def _bundle(values: Floats) -> Floats:
    """Split the first axis, of players, into bundles (first) and their lanes (last)."""
    padding = np.zeros((-len(values) % LANES, *values.shape[1:]))
    bundles = np.concatenate([values, padding]).reshape(-1, LANES, *values.shape[1:])
    return np.ascontiguousarray(np.moveaxis(bundles, 1, -1))


@dataclass(frozen=True)
class Mode:
    likelihood: Likelihood
    vector: Floats
    root: Floats
    """A square root of the covariance of the normal that fits the posterior at its mode."""


def find_mode(data: Training) -> Mode:
    likelihood = Likelihood(data)

    def cost(step: Floats, start: Floats, root: Floats) -> tuple[float, Floats]:
        vector = start + root @ step
        value, gradient = likelihood(vector)
        surprise = (vector - PRIOR_MEAN) / PRIOR_SD
        return surprise @ surprise / 2 - value, root.T @ (surprise / PRIOR_SD - gradient)

    def curvature_root(vector: Floats) -> Floats:
        nudges, prior_root = 1e-4 * np.eye(len(vector)), np.diag(PRIOR_SD)
        slopes = np.array([cost(nudge, vector, prior_root)[1] for nudge in (0 * vector, *nudges)])
        hessian = (slopes[1:] - slopes[0]) / 1e-4
        curvatures, axes = np.linalg.eigh((hessian + hessian.T) / 2)
        # No direction is taken to be wider than the prior. A symmetric root has no arbitrary signs.
        return prior_root @ (axes / np.sqrt(np.maximum(np.abs(curvatures), 1))) @ axes.T

    vector, root = PRIOR_MEAN, curvature_root(PRIOR_MEAN)
    for _ in range(ROUNDS):
        likelihood.rematch(vector)
        found = minimize(
            cost, 0 * vector, (vector, root), "L-BFGS-B", jac=True, options={"gtol": 0.01}
        )
        vector = vector + root @ found.x
    return Mode(likelihood, vector, curvature_root(vector))
