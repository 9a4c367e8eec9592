"""A rate whose logit is normal: its mean, its interval, and what new shots do to it."""

import numpy as np
from numpy.polynomial.hermite_e import hermegauss
from scipy.special import expit, ndtri

from smallsample.inference.thresholds import TAILS
from smallsample.models.skill.data.panel import Floats

REACH = float(ndtri(TAILS[1]))
"""The standard deviations from the middle of an interval to either end."""

NODES, _WEIGHTS = hermegauss(7)
WEIGHTS = _WEIGHTS / _WEIGHTS.sum()


def mean_rate(mean: Floats, variance: Floats) -> Floats:
    return expit(mean[..., None] + np.sqrt(variance)[..., None] * NODES) @ WEIGHTS


def describe_rate(mean: Floats, variance: Floats) -> dict[str, Floats]:
    sd = np.sqrt(variance)
    return {
        "mean": mean_rate(mean, variance),
        "lower": expit(mean - REACH * sd),
        "upper": expit(mean + REACH * sd),
        "logit_mean": mean,
        "logit_sd": sd,
    }


def match_moments(
    mean: Floats, variance: Floats, made: Floats, attempts: Floats
) -> tuple[Floats, Floats]:
    """The normal observation that moves this prior's mean and variance just as the shots do.

    Returns its value and precision.
    """
    # The quadrature is centred near the posterior, so a few nodes serve any number of shots.
    centre = mean
    for _ in range(3):
        rate = expit(centre)
        curvature = attempts * rate * (1 - rate) + 1 / variance
        slope = made - attempts * rate - (centre - mean) / variance
        centre = centre + np.clip(slope / curvature, -1, 1)
    offsets = NODES[:, None] / np.sqrt(curvature)
    logits = centre + offsets
    log_density = made * logits - attempts * np.log1p(np.exp(logits))
    log_density += NODES[:, None] ** 2 / 2 - (logits - mean) ** 2 / (2 * variance)
    mass = WEIGHTS[:, None] * np.exp(log_density - log_density.max(axis=0))
    mass /= mass.sum(axis=0)
    shift = (mass * offsets).sum(axis=0)
    new_variance = (mass * offsets**2).sum(axis=0) - shift**2
    precision = np.maximum(1 / new_variance - 1 / variance, 1e-6)
    observed = mean + (centre + shift - mean) * (1 + 1 / (precision * variance))
    return observed, precision
