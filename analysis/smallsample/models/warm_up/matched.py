"""A log odds ratio shared by many 2 × 2 tables, each from one shooter.

Given a table's row and column totals, its first cell follows Fisher's noncentral hypergeometric
distribution, in which the shooter's skill does not appear. Nothing about him is estimated, so
short seasons bias nothing.
"""

import numpy as np
from scipy.optimize import brentq
from scipy.special import gammaln

PRIOR_SD = 0.5
NO_INFORMATION = 1e-9


def log_odds_ratio(tables: np.ndarray) -> tuple[float, float]:
    """The centre and sd of the normal curve that fits the likelihood where the posterior peaks.

    A table is a row: makes and misses in one situation, then makes and misses in the other.
    """
    distinct, repeats = np.unique(tables.astype(np.int64), axis=0, return_counts=True)
    a, b, c, d = distinct.T
    # Every other table with the same totals is this one with `shift` moved onto its diagonal.
    lowest, lengths = -np.minimum(a, d), np.minimum(a, d) + np.minimum(b, c) + 1
    starts = lengths.cumsum() - lengths
    table = np.repeat(np.arange(len(a)), lengths)
    shift = np.arange(lengths.sum()) - starts[table] + lowest[table]
    log_ways = -gammaln(distinct[table] + np.outer(shift, [1, -1, -1, 1]) + 1).sum(axis=1)

    def slope_and_curvature(ratio: float) -> tuple[float, float]:
        log_weight = log_ways + ratio * shift
        chance = np.exp(log_weight - np.logaddexp.reduceat(log_weight, starts)[table])
        mean = np.add.reduceat(chance * shift, starts)
        variance = np.add.reduceat(chance * (shift - mean[table]) ** 2, starts)
        return float(-repeats @ mean), float(repeats @ variance) + NO_INFORMATION

    peak = brentq(lambda ratio: slope_and_curvature(ratio)[0] - ratio / PRIOR_SD**2, -30, 30)
    slope, curvature = slope_and_curvature(peak)
    return peak + slope / curvature, curvature**-0.5
