"""Checks on the rookie models: do they reproduce the data, and what does the prior decide?"""

import numpy as np
from scipy.stats import invgamma

from smallsample.inference.fit import Fit
from smallsample.inference.thresholds import CLAIM, TAILS
from smallsample.models.posterior import estimate_columns
from smallsample.models.rookies.hierarchical import RookieThrows, SpreadPrior


def gains(fit: Fit) -> np.ndarray:
    """Draws of each rookie's second rate less his first."""
    return fit.draws("theta") - fit.draws("pi")


def statistics(data: RookieThrows, y_1: np.ndarray, y_2: np.ndarray) -> dict[str, np.ndarray]:
    """Features of a season's makes. Spreads are between rookies, weighted by their attempts."""
    n_1, n_2 = data.n_1, data.n_2
    first, second = y_1 / np.maximum(n_1, 1), y_2 / n_2
    return {
        "first_rate": y_1.sum(axis=-1) / n_1.sum(),
        "second_rate": y_2.sum(axis=-1) / n_2.sum(),
        "first_spread": _spread(first, n_1),
        "gain_spread": _spread(second - first, n_1 * n_2 / (n_1 + n_2)),
    }


def _spread(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    mean = np.average(values, axis=-1, weights=weights, keepdims=True)
    return np.sqrt(np.average((values - mean) ** 2, axis=-1, weights=weights))


def replicated(
    data: RookieThrows, first: np.ndarray, second: np.ndarray, rng: np.random.Generator
) -> dict[str, np.ndarray]:
    """The statistics of one simulated season per draw. Rates are by draw and, or not, by rookie."""
    y_1 = rng.binomial(data.n_1, first.reshape(len(first), -1))
    y_2 = rng.binomial(data.n_2, second.reshape(len(second), -1))
    return statistics(data, y_1, y_2)


def sensitivity(prior: SpreadPrior, fit: Fit) -> dict[str, float]:
    """The spread of gains before and after the data, and what follows for the rookies."""
    before = np.sqrt(invgamma(prior.alpha, scale=prior.beta).ppf([0.5, *TAILS]))
    gain = gains(fit)
    return {
        **dict(zip(("before", "before_lower", "before_upper"), before, strict=True)),
        **{
            k: float(v)
            for k, v in estimate_columns("after", fit.draws("delta_sigma2") ** 0.5).items()
        },
        "delta_mu": fit.draws("delta_mu").mean(),
        "smallest_gain": gain.mean(axis=0).min(),
        "largest_gain": gain.mean(axis=0).max(),
        "sure_gains": int(((gain > 0).mean(axis=0) > CLAIM).sum()),
    }
