"""The posterior of the players' own playoff effects, on a grid of their spread. All in logits.

A run departs from the league's drop by the player's lasting effect, by what passes with that
year's form and opponents, and by luck. Only the first would make him a playoff shooter.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from smallsample.inference.thresholds import TAILS
from smallsample.models.skill.data.panel import Floats, Ints

SPREAD_SCALE = 0.15
"""Of both spreads' half-normal priors: as wide as the differences in three-point skill itself."""
DROP_SD = 0.5
_EDGES = 4 * SPREAD_SCALE * np.linspace(0, 1, 49) ** 1.5
_RUN_EDGES = _EDGES[::4]


@dataclass(frozen=True)
class Effects:
    own: Floats
    own_variance: Floats
    spread: Floats
    """Its mean and interval."""
    drop_variance: Floats


def fit_effects(
    surplus: Floats, information: Floats, own_variance: Floats, shared_sd: Floats, player: Ints
) -> Effects:
    """From each run's makes above the league's drop, and the error in his regular-season skill."""
    (spreads, prior), (run_spreads, run_prior) = _cells(_EDGES), _cells(_RUN_EDGES)

    def by_player(values: Floats) -> Floats:
        return np.array([np.bincount(player, row) for row in values])

    observed = surplus / information
    weight = 1 / (1 / information + own_variance + run_spreads[:, None] ** 2)
    total = by_player(weight)
    mean = by_player(weight * observed) / total
    noise = 1 / total + (by_player(weight * shared_sd) / total) ** 2
    within = (np.log(weight) - weight * (observed - mean[:, player]) ** 2).sum(axis=1)
    within -= np.log(total).sum(axis=1)

    # From here the axes are the lasting spread, the passing spread and the player.
    lasting = spreads[:, None, None] ** 2
    variance = noise + lasting
    between = -(np.log(variance) + mean**2 / variance).sum(axis=2)
    # The drop was fitted to the same shots, which costs one degree of freedom.
    between -= np.log((1 / variance).sum(axis=2) + DROP_SD**-2)
    mass = softmax((within + between) / 2 + prior[:, None] + run_prior)

    def average(values: Floats) -> Floats:
        return np.tensordot(mass, values, 2)

    share = np.bincount(player, information) / (information.sum() + DROP_SD**-2)
    drop_variance = average(variance) @ share**2 + (DROP_SD * (1 - share.sum())) ** 2
    kept = lasting / variance
    own = average(kept * mean)
    second = average(kept * noise + kept**2 * (mean**2 + drop_variance))
    of_spread = mass.sum(axis=1)
    lower, upper = np.interp(TAILS, np.r_[0, of_spread.cumsum()], _EDGES)
    spread = np.array([of_spread @ spreads, lower, upper])
    return Effects(own, second - own**2, spread, drop_variance)


def _cells(edges: Floats) -> tuple[Floats, Floats]:
    """The middle of each cell of a grid, and the log of its prior mass."""
    middles = (edges[1:] + edges[:-1]) / 2
    return middles, np.log(np.diff(edges)) - (middles / SPREAD_SCALE) ** 2 / 2
