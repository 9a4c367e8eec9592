"""What the fitted population implies about evidence: how skill moves, and what shots are worth."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit, ndtr

from smallsample.models.skill.horizon import USUAL_LENGTH, spread_days
from smallsample.models.skill.logit_normal import match_moments, mean_rate
from smallsample.models.skill.panel import YEAR, Floats
from smallsample.models.skill.population import SHOT_OF_STATE, Population


def season_covariances(population: Population) -> tuple[Floats, Floats]:
    """Of a player's two mean logits, given his traits: in one season, and with the next."""
    days = spread_days(0, USUAL_LENGTH)
    this = population.clock(days, 0)

    def covariance(other: Floats) -> Floats:
        shared = np.exp(-np.abs(this[:, None] - other)).mean(axis=(0, 1))
        return SHOT_OF_STATE @ (shared * population.covariance()) @ SHOT_OF_STATE.T

    return covariance(this), covariance(population.clock(days + YEAR, 1))


def implications(populations: Sequence[Population], league_rate: Floats) -> dict[str, Floats]:
    """One row per population. Differences of rates are taken at the league's rate."""
    within, across = np.array([season_covariances(one) for one in populations]).swapaxes(0, 1)
    change, slope = 2 * (within - across), league_rate * (1 - league_rate)
    variance, change_variance = (np.einsum("pss->ps", matrix) for matrix in (within, change))
    link = within[:, 0, 1] / np.sqrt(variance.prod(axis=1))
    return {
        "spread": slope * np.sqrt(variance),
        "yearly_change": slope * np.sqrt(change_variance),
        "carry_over": np.einsum("pss->ps", across) / variance,
        "link": link,
        "change_link": change[:, 0, 1] / np.sqrt(change_variance.prod(axis=1)),
        "three_per_free_throw": within[:, 0, 1] / variance[:, 1] * slope[0] / slope[1],
        # The threes that would narrow his skill as much as knowing his free throws exactly does.
        "threes_worth": link**2 / (1 - link**2) / (variance[:, 0] * slope[0]),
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
    reading, precision = match_moments(mean, variance, made, attempts)
    new_variance = 1 / (1 / variance + precision)
    shift = new_variance * precision * (reading - mean)
    believed = (mean_rate(mean + shift, new_variance) - before) / (made / attempts - before)
    return believed, ndtr(shift / np.sqrt(new_variance))
