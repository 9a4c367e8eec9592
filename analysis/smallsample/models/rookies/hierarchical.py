"""Each rookie with his own first rate and his own gain, both drawn from the class."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pymc as pm
import pytensor.tensor as pt
from pymc.logprob.transforms import Transform

type Tensor = Any


@dataclass(frozen=True)
class SpreadPrior:
    """A belief about how much gains differ: a guess at their sd, held as firmly as if it had
    been measured on so many players."""

    guess: float
    players: float

    @property
    def alpha(self) -> float:
        return self.players / 2

    @property
    def beta(self) -> float:
        return self.players * self.guess**2 / 2


PUBLISHED_PRIOR = SpreadPrior(guess=0.05, players=30)
WIDE_PRIOR = SpreadPrior(guess=0.02, players=1)


@dataclass(frozen=True)
class RookieThrows:
    """Makes `y` and attempts `n` by player, on the first throw and on the second."""

    player_ids: list[str]
    y_1: np.ndarray
    n_1: np.ndarray
    y_2: np.ndarray
    n_2: np.ndarray
    spread: SpreadPrior = PUBLISHED_PRIOR

    @property
    def observations(self) -> int:
        return 2 * len(self.player_ids)


@dataclass(eq=False)
class Standardised(Transform):
    """A rate's logit, less the mean and over the sd that a Beta posterior would give it.

    Sampled directly, the class's parameters can only move as fast as all its players follow. In
    these coordinates the players come along at no cost. PyMC adds the Jacobian, so the posterior
    is unchanged.
    """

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


def hierarchical_model(data: RookieThrows) -> pm.Model:
    with pm.Model(coords={"player": data.player_ids}, check_bounds=False) as model:
        # The class's first throws: their mean rate, and how many throws that mean is worth.
        pi_mu = pm.Beta("pi_mu", alpha=4, beta=2)
        pi_kappa = pm.InverseGamma("pi_kappa", alpha=15 / 2, beta=15 * 10 / 2)

        # The class's gain on the second throw: its mean, and its variance between players.
        delta_mu = pm.Normal("delta_mu", mu=0, sigma=0.15)
        alpha, beta = pm.Data("alpha", data.spread.alpha), pm.Data("beta", data.spread.beta)
        delta_sigma2 = pm.InverseGamma("delta_sigma2", alpha=alpha, beta=beta)

        # Each rookie's two rates. The transforms change how the sampler moves, not the model.
        pi = pm.Beta(
            "pi",
            alpha=pi_mu * pi_kappa,
            beta=(1 - pi_mu) * pi_kappa,
            dims="player",
            default_transform=first_rate(data.y_1, data.n_1),
        )
        theta = pm.TruncatedNormal(
            "theta",
            mu=pi + delta_mu,
            sigma=delta_sigma2**0.5,
            lower=0,
            upper=1,
            dims="player",
            default_transform=second_rate(data.y_2, data.n_2),
        )

        pm.Binomial("y_1", n=data.n_1, p=pi, observed=data.y_1, dims="player")
        pm.Binomial("y_2", n=data.n_2, p=theta, observed=data.y_2, dims="player")
    return model
