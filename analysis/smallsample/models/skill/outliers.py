"""Extra doubt for a player far from the league's norm, such as a center who takes no threes.

The traits' straight line is fitted where the attempts are. Away from there it errs, by an amount
taken to be proportional to what it claims. The proportion is estimated from career totals.
"""

import numpy as np
from numpy.polynomial.hermite_e import hermegauss
from scipy.special import log_expit, logsumexp, softmax

from smallsample.models.skill.panel import Floats, sum_by
from smallsample.models.skill.tracking import Tracking

PROPORTIONS = np.linspace(0, 1, 21)
PRIOR_SD = 0.3
NODES, WEIGHTS = hermegauss(60)


def outlier_variance(tracking: Tracking) -> Floats:
    """What to add to the variance of each listed player's logit, with a column per shot."""
    panel, players = tracking.panel, len(tracking.panel.players)
    levels = panel.attempts * tracking.league.by_step[panel.step]
    made, attempts, level = (
        sum_by(panel.player, counts, players) for counts in (panel.made, panel.attempts, levels)
    )
    centre = level / np.maximum(attempts, 1) + tracking.expected
    lasting = (tracking.population.spread[:2] ** 2).sum(axis=0)
    squared = mean_squared_proportion(made, attempts, centre, lasting, tracking.expected)

    # His own shots wear this doubt away, as they do the rest of the prior.
    rows = panel.rows_before(np.arange(players), len(panel.steps.season))
    share = tracking.filtered.prior_share(rows, tracking.filtered.clock[rows][None])
    return squared * (np.einsum("rss->rs", share).clip(0, 1) * tracking.expected) ** 2


def mean_squared_proportion(
    made: Floats, attempts: Floats, centre: Floats, variance: Floats, claimed: Floats
) -> Floats:
    """The posterior mean of k², for logits from Normal(centre, variance + (k * claimed)²)."""

    def log_posterior(proportion: float) -> Floats:
        sd = np.sqrt(variance + (proportion * claimed) ** 2)
        logits = centre + NODES[:, None, None] * sd
        fit = attempts * log_expit(-logits) + made * logits + np.log(WEIGHTS)[:, None, None]
        return logsumexp(fit, axis=0).sum(axis=0) - (proportion / PRIOR_SD) ** 2 / 2

    return PROPORTIONS**2 @ softmax([log_posterior(one) for one in PROPORTIONS], axis=0)
