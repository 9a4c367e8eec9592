"""What the fitted population implies about evidence: how skill moves, and what shots are worth."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit, ndtr

from smallsample.models.skill.data.panel import YEAR, Floats
from smallsample.models.skill.filter.logit_normal import match_moments, mean_rate
from smallsample.models.skill.filter.population import Population

MOMENTS = 12


def implications(
    populations: Sequence[Population], league_rate: Floats, season_length: float
) -> dict[str, Floats]:
    """Of players with the same traits, and their mean skill over a season: population, skill.

    The last three have one more axis, for a second skill. Differences of rates are taken at the
    league's rate.
    """
    permanent, slow = np.array([one.covariance for one in populations]).swapaxes(0, 1)
    per_year, per_summer = np.array([one.fade for one in populations]).T
    moments = np.linspace(0, season_length / YEAR, MOMENTS)

    def covariance(seasons: int) -> Floats:
        apart = np.abs(moments[:, None] + seasons - moments).ravel()
        kept = np.exp(-np.outer(per_year, apart)).mean(axis=1) * np.exp(-per_summer * seasons)
        return permanent + kept[:, None, None] * slow

    within, slope = covariance(0), league_rate * (1 - league_rate)
    variance, with_next = (np.einsum("pss->ps", matrix) for matrix in (within, covariance(1)))
    link = within / np.sqrt(variance[:, :, None] * variance[:, None])
    with np.errstate(divide="ignore"):
        odds = link**2 / (1 - link**2).clip(0)
    return {
        "spread": slope * np.sqrt(variance),
        "yearly_change": slope * np.sqrt(2 * (variance - with_next)),
        "carry_over": with_next / variance,
        "link": link,
        # What the first skill gains, on average, with each unit of the second.
        "gain_with": within / variance[:, None] * slope[:, None] / slope,
        # The attempts that would narrow the first as much as knowing the second exactly does.
        "attempts_worth": odds / (variance * slope)[..., None],
    }


def follow_streak(
    logit_mean: float, logit_sd: float, excess: float, attempts: Floats
) -> tuple[Floats, Floats]:
    """After each number of attempts, shot at `excess` above what was expected of him:

    the share of the excess that is believed, and the chance that he is better than was thought.
    """
    mean, variance = np.full(len(attempts), logit_mean), np.full(len(attempts), logit_sd**2)
    before = mean_rate(mean, variance)
    made = attempts * np.minimum(expit(mean) + excess, 1)
    observed, precision = match_moments(mean, variance, made, attempts)
    new_variance = 1 / (1 / variance + precision)
    shift = new_variance * precision * (observed - mean)
    believed = (mean_rate(mean + shift, new_variance) - before) / (made / attempts - before)
    return believed, ndtr(shift / np.sqrt(new_variance))
