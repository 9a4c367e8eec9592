"""Each rookie with his own first rate and his own gain, both drawn from the class."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    import pymc as pm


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


def hierarchical_model(data: RookieThrows) -> pm.Model:
    import pymc as pm

    from smallsample.models.rookies.standardised import first_rate, second_rate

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
