"""Coordinates in which each rookie's rates are nearly independent standard normals.

Sampled directly, the class's parameters can only move as fast as all its players follow. Here a
rate is measured from where its parents and its own counts expect it, in units of how sure they
are, so the players come along at no cost. PyMC adds the Jacobian: the posterior is unchanged.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pytensor.tensor as pt
from pymc.logprob.transforms import Transform

type Tensor = Any


@dataclass(eq=False)
class Standardised(Transform):
    """A rate's logit, less the mean and over the sd that a Beta posterior would give it."""

    prior_counts: Callable[..., tuple[Tensor, Tensor]]
    """From the distribution's parameters, the makes and misses that the prior is worth."""
    made: np.ndarray
    attempts: np.ndarray

    name = "standardised"
    ndim_supp = 0

    def forward(self, value: Tensor, *inputs: Tensor) -> Tensor:
        centre, scale = self._logit_moments(inputs)
        return (pt.log(value) - pt.log1p(-value) - centre) / scale

    def backward(self, value: Tensor, *inputs: Tensor) -> Tensor:
        centre, scale = self._logit_moments(inputs)
        return pt.sigmoid(centre + scale * value)

    def log_jac_det(self, value: Tensor, *inputs: Tensor) -> Tensor:
        _, scale = self._logit_moments(inputs)
        rate = self.backward(value, *inputs)
        return pt.log(scale) + pt.log(rate) + pt.log1p(-rate)

    def _logit_moments(self, inputs: tuple[Tensor, ...]) -> tuple[Tensor, Tensor]:
        _generator, _size, *parameters = inputs
        makes, misses = self.prior_counts(*parameters)
        makes, misses = makes + self.made, misses + (self.attempts - self.made)
        return pt.log(makes / misses), pt.sqrt(1 / makes + 1 / misses)


def first_rate(made: np.ndarray, attempts: np.ndarray) -> Standardised:
    """For a Beta."""
    return Standardised(lambda alpha, beta: (alpha, beta), made, attempts)


def second_rate(made: np.ndarray, attempts: np.ndarray) -> Standardised:
    """For a normal truncated to (0, 1), by way of the Beta with about its mean and sd."""

    def prior_counts(mu: Tensor, sigma: Tensor, *_bounds: Tensor) -> tuple[Tensor, Tensor]:
        # The distances to each bound, kept smoothly above zero as the truncation keeps them.
        up, down = ((gap + pt.sqrt(gap**2 + 2 * sigma**2)) / 2 for gap in (mu, 1 - mu))
        weight = up * down / sigma**2 + 1 / down
        return up * weight, down * weight

    return Standardised(prior_counts, made, attempts)
