"""Trips with one make and one miss, and what they say of each player's own warm-up.

In such a trip the odds that the make came second are exp(warm-up), whoever is shooting. A
player's own part of the warm-up is Normal(0, spread) and small, and the chance is near a half,
where the log-likelihood is almost exactly a parabola. So that part integrates out in closed form.
"""

from typing import Any

import numpy as np

type Array = Any
"""A NumPy array or a PyTensor variable: the arithmetic is the same."""


def own_effect(chance: Array, spread: Array, splits: Array, second: Array) -> tuple[Array, Array]:
    """The posterior mean and variance of each player's own part.

    `chance` is by group, `splits` by group and player, and `second` by player: how many of his
    splits had the make second. `chance` and `spread` may lead with an axis of draws.
    """
    surprise = second - chance @ splits
    information = (chance * (1 - chance)) @ splits
    variance = spread**2 / (1 + information * spread**2)
    return variance * surprise, variance


def splits_logp(warm_up: Array, spread: Array, splits: np.ndarray, second: np.ndarray) -> Array:
    """The log-likelihood of both counts, by group and player, with the own parts integrated out."""
    import pytensor.tensor as pt
    from pytensor import shared

    # As shared variables the counts stay out of the compiled code, which a new day's then reuses.
    group_second, group_splits = shared(second.sum(axis=1)), shared(splits.sum(axis=1))
    alike = warm_up * group_second - pt.softplus(warm_up) * group_splits
    chance = pt.sigmoid(warm_up)
    mean, variance = own_effect(chance, spread, shared(splits), shared(second.sum(axis=0)))
    return alike.sum() + (mean**2 / variance + pt.log(variance / spread**2)).sum() / 2
