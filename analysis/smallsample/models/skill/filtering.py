"""Each player's skill after every half-month, from his shots up to then: a Kalman filter."""

from dataclasses import dataclass

import numpy as np

from smallsample.models.skill.logit_normal import match_moments
from smallsample.models.skill.panel import Floats, Ints, Panel
from smallsample.models.skill.population import SHOT_OF_STATE, STATES, Population


@dataclass(frozen=True)
class Filtered:
    """One row for each of the panel's, and a last one, row -1, for a player with no games."""

    mean: Floats
    covariance: Floats
    clock: Floats
    resting: Floats
    reading: Floats
    """The normal readings that stand for the shots, less the league and what traits suggest."""
    precision: Floats

    def later(self, rows: Ints, clocks: Floats) -> tuple[Floats, Floats]:
        """The mean and variance of each player's own parts, averaged over later moments.

        `clocks` is (moment, row or 1, state), and no shots are seen after `rows`.
        """
        weights = self._weights(rows, clocks)
        learnt = np.vecdot(weights @ (self.covariance[rows] - self.resting), weights)
        shared = np.exp(-np.abs(clocks[:, None] - clocks)).mean(axis=(0, 1))
        unseen = (shared * self.resting.diagonal()) @ SHOT_OF_STATE.T
        return np.matvec(weights, self.mean[rows]), learnt + unseen

    def prior_share(self, rows: Ints, clocks: Floats) -> Floats:
        """How far each skill moves when traits suggest one logit more: row, skill, suggestion."""
        # Moving the suggestion is the same as moving the prior mean of the permanent part.
        pull = self.covariance[rows, :, :2] @ np.linalg.inv(self.resting[:2, :2])
        return self._weights(rows, clocks) @ pull

    def _weights(self, rows: Ints, clocks: Floats) -> Floats:
        first = clocks.min(axis=0)
        kept = np.exp(np.minimum(self.clock[rows] - first, 0)) * np.exp(first - clocks).mean(axis=0)
        return SHOT_OF_STATE * kept[:, None]


def run_filter(panel: Panel, population: Population, league: Floats, expected: Floats) -> Filtered:
    """`league` has a row for each step; `expected` has one for each player."""
    count, resting = len(panel.player), population.covariance()
    steps = panel.steps
    clock = population.clock(steps.day, steps.years[steps.season])
    clock = np.vstack([clock[panel.step], clock[:1]])
    means, covariances = np.zeros((count + 1, STATES)), np.empty((count + 1, STATES, STATES))
    covariances[-1] = resting
    readings, precisions = np.empty((count, 2)), np.empty((count, 2))
    previous = panel.rows_before(panel.player, panel.step)

    by_step = np.split(np.argsort(panel.step, kind="stable"), np.bincount(panel.step).cumsum()[:-1])
    for step, rows in enumerate(by_step):
        player, before = panel.player[rows], previous[rows]
        # Players run along the last axis here, where numpy is quickest.
        kept = np.exp(clock[before] - clock[rows]).T.copy()
        mean = kept * means[before].T
        covariance = (covariances[before] - resting).transpose(1, 2, 0).copy()
        covariance *= kept[:, None] * kept
        covariance += resting[..., None]
        for shot in range(2):
            base = league[step, shot] + expected[player, shot]
            column = covariance[shot::2].sum(axis=0)
            guess, variance = mean[shot::2].sum(axis=0), column[shot::2].sum(axis=0)
            reading, precision = match_moments(
                base + guess, variance, panel.made[rows, shot], panel.attempts[rows, shot]
            )
            gain = column * (precision / (1 + precision * variance))
            mean += gain * (reading - base - guess)
            covariance -= gain[:, None] * column
            readings[rows, shot], precisions[rows, shot] = reading - base, precision
        means[rows], covariances[rows] = mean.T, covariance.transpose(2, 0, 1)
    return Filtered(means, covariances, clock, resting, readings, precisions)
