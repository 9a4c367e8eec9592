"""The likelihood of many careers at once and its gradient, by a Kalman filter run both ways.

Every innermost loop runs over a bundle of players, which lets the compiler use vector
instructions. The backward pass is Koopman's disturbance smoother, in his notation (u, D, r, N).
Symmetric matrices are kept in their lower triangle.
"""

import numpy as np
from numba import njit

from smallsample.models.skill.panel import Floats, Ints
from smallsample.models.skill.population import STATES

LANES = 64
_compiled = njit(cache=True, nogil=True, fastmath=True, error_model="numpy")


@_compiled
def filter_bundles(
    spans: Ints,
    reading: Floats,
    precision: Floats,
    expected: Floats,
    kept: Floats,
    covariance: Floats,
    u: Floats,
    d: Floats,
) -> tuple[float, Floats, Floats, Floats]:
    """The log-likelihood, and its gradient by `expected`, log `kept` and `covariance`.

    `reading` and `precision` are (bundle, block, shot, lane); `expected` lacks the
    block. `kept` (block, state) is the share of a state that survives from the block before, and
    `spans` gives each bundle's range of blocks. `u` and `d` are filled in, unless empty.
    """
    blocks = len(kept)
    total = 0.0
    by_expected = np.zeros(expected.shape)
    by_kept, by_covariance = np.zeros((blocks, STATES)), np.zeros((STATES, STATES))
    mean, cov = np.empty((STATES, LANES)), np.empty((STATES, STATES, LANES))
    r, n = np.empty((STATES, LANES)), np.empty((STATES, STATES, LANES))
    past_mean = np.empty((blocks, STATES, LANES))
    past_cov = np.empty((blocks, STATES, STATES, LANES))
    gains = np.empty((blocks, 2, STATES, LANES))
    errors, weights = np.empty((blocks, 2, LANES)), np.empty((blocks, 2, LANES))
    column, product = np.empty((STATES, LANES)), np.empty(LANES)
    lane_u, lane_d, shrink = np.empty(LANES), np.empty(LANES), np.empty(LANES)

    for bundle in range(len(spans)):
        first, stop = spans[bundle, 0], spans[bundle, 1]
        # `cov` holds the covariance less its resting value, so time only has to shrink it.
        mean.fill(0.0)
        cov.fill(0.0)
        product.fill(1.0)
        for block in range(first, stop):
            for i in range(STATES):
                factor = kept[block, i]
                for p in range(LANES):
                    mean[i, p] *= factor
                    past_mean[block, i, p] = mean[i, p]
                for j in range(i + 1):
                    factor = kept[block, i] * kept[block, j]
                    for p in range(LANES):
                        cov[i, j, p] *= factor
                        past_cov[block, i, j, p] = cov[i, j, p]
            for shot in range(2):
                a, b, c = shot, shot + 2, shot + 4
                for i in range(STATES):
                    resting = covariance[i, a] + covariance[i, b] + covariance[i, c]
                    for p in range(LANES):
                        column[i, p] = (
                            resting
                            + cov[max(i, a), min(i, a), p]
                            + cov[max(i, b), min(i, b), p]
                            + cov[max(i, c), min(i, c), p]
                        )
                for p in range(LANES):
                    weight = precision[bundle, block, shot, p]
                    growth = 1.0 + weight * (column[a, p] + column[b, p] + column[c, p])
                    product[p] *= growth
                    shrink[p] = weight / growth
                for p in range(LANES):
                    gap = reading[bundle, block, shot, p] - expected[bundle, shot, p]
                    lane_u[p] = gap - mean[a, p] - mean[b, p] - mean[c, p]
                for p in range(LANES):
                    errors[block, shot, p], weights[block, shot, p] = lane_u[p], shrink[p]
                    total -= 0.5 * lane_u[p] * lane_u[p] * shrink[p]
                for i in range(STATES):
                    for p in range(LANES):
                        gains[block, shot, i, p] = column[i, p] * shrink[p]
                        mean[i, p] += gains[block, shot, i, p] * lane_u[p]
                    for j in range(i + 1):
                        for p in range(LANES):
                            cov[i, j, p] -= gains[block, shot, i, p] * column[j, p]
        for p in range(LANES):
            total -= 0.5 * np.log(product[p])

        r.fill(0.0)
        n.fill(0.0)
        for block in range(stop - 1, first - 1, -1):
            for shot in range(1, -1, -1):
                for p in range(LANES):
                    lane_u[p] = errors[block, shot, p] * weights[block, shot, p]
                    lane_d[p] = weights[block, shot, p]
                column.fill(0.0)
                for i in range(STATES):
                    for j in range(STATES):
                        row, col = max(i, j), min(i, j)
                        for p in range(LANES):
                            column[i, p] += n[row, col, p] * gains[block, shot, j, p]
                    for p in range(LANES):
                        lane_u[p] -= gains[block, shot, i, p] * r[i, p]
                        lane_d[p] += gains[block, shot, i, p] * column[i, p]
                for i in range(shot, STATES, 2):
                    for p in range(LANES):
                        r[i, p] += lane_u[p]
                        n[i, i, p] -= column[i, p]
                    for j in range(STATES):
                        row, col = max(i, j), min(i, j)
                        share = 1.0 if j <= i and j % 2 == shot else 0.0
                        for p in range(LANES):
                            n[row, col, p] += share * lane_d[p] - column[j, p]
                if u.size:
                    for p in range(LANES):
                        u[bundle, block, shot, p], d[bundle, block, shot, p] = lane_u[p], lane_d[p]
                for p in range(LANES):
                    by_expected[bundle, shot, p] += lane_u[p]
            for i in range(STATES):
                for p in range(LANES):
                    by_kept[block, i] += r[i, p] * past_mean[block, i, p]
                for j in range(i + 1):
                    factor = kept[block, i] * kept[block, j]
                    plain = weighted = 0.0
                    for p in range(LANES):
                        g = r[i, p] * r[j, p] - n[i, j, p]
                        plain += g
                        weighted += g * past_cov[block, i, j, p]
                        n[i, j, p] *= factor
                    by_kept[block, i] += weighted
                    by_kept[block, j] += weighted if j < i else 0.0
                    fresh = 1.0 if block == first else 1.0 - factor
                    by_covariance[i, j] += plain * fresh * (1.0 if j < i else 0.5)
            for i in range(STATES):
                factor = kept[block, i]
                for p in range(LANES):
                    r[i, p] *= factor
    return total, by_expected, by_kept, by_covariance
