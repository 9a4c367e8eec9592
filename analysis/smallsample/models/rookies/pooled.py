"""Every rookie as one shooter, with one rate for first throws and one for second throws."""

from dataclasses import dataclass

import numpy as np
import pymc as pm


@dataclass(frozen=True)
class PooledThrows:
    """Totals for the first throw, then the second."""

    made: np.ndarray
    attempts: np.ndarray

    @property
    def observations(self) -> int:
        return len(self.made)


def pooled_model(data: PooledThrows) -> pm.Model:
    with pm.Model() as model:
        # Worth six throws, four of them made: the data soon outweighs it.
        pi_1 = pm.Beta("pi_1", alpha=4, beta=2)
        pi_2 = pm.Beta("pi_2", alpha=4, beta=2)
        pm.Deterministic("delta", pi_2 - pi_1)

        pm.Binomial("y_1", n=data.attempts[0], p=pi_1, observed=data.made[0])
        pm.Binomial("y_2", n=data.attempts[1], p=pi_2, observed=data.made[1])
    return model
