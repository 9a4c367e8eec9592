"""A log odds ratio shared by many 2 × 2 tables, each from one shooter.

Given a table's row and column totals, its first cell follows Fisher's noncentral hypergeometric
distribution, in which the shooter's skill does not appear. Nothing about him is estimated, so
short seasons bias nothing.
"""

import numpy as np
from numpy.polynomial import Chebyshev, Polynomial
from scipy.special import gammaln

LIMIT = 2.0
"""Log odds ratios are taken to lie within this of zero: odds up to seven times as good."""

DEGREE = 18


def log_likelihood(tables: np.ndarray, log_ratios: np.ndarray) -> np.ndarray:
    """The exact log-likelihood of each ratio, up to a constant.

    A table is a row: makes and misses in one situation, then makes and misses in the other.
    """
    distinct, repeats = np.unique(tables.astype(np.int64), axis=0, return_counts=True)
    a, b, c, d = distinct.T
    # Every other table with the same totals is this one with `shift` moved onto a diagonal.
    lowest, lengths = -np.minimum(a, d), np.minimum(a, d) + np.minimum(b, c) + 1
    starts = lengths.cumsum() - lengths
    table = np.repeat(np.arange(len(a)), lengths)
    shift = np.arange(lengths.sum()) - starts[table] + lowest[table]
    cells = distinct[table] + np.outer(shift, [1, -1, -1, 1])
    log_ways = -gammaln(cells + 1).sum(axis=1)
    log_ways -= log_ways[starts - lowest][table]
    return np.array(
        [-repeats @ np.logaddexp.reduceat(log_ways + ratio * shift, starts) for ratio in log_ratios]
    )


def log_likelihood_polynomial(tables: np.ndarray) -> np.ndarray:
    """Coefficients, by rising power, that match `log_likelihood` between the limits.

    The function is so smooth that a sampler can use these and never touch a table.
    """
    series = Chebyshev.interpolate(lambda x: log_likelihood(tables, x), DEGREE, (-LIMIT, LIMIT))
    coefficients = series.convert(kind=Polynomial).coef
    return np.pad(coefficients, (0, DEGREE + 1 - len(coefficients)))
