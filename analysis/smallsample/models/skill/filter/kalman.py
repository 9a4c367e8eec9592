"""The Kalman filter and smoother, for many careers at once. Every answer comes through here.

A state holds the permanent parts of all skills, then their slow parts. A cell is one step in the
careers of a bundle of players, in which each shot is observed in turn. Every innermost loop runs
over the bundle's lanes, which lets the compiler use vector instructions. The backward pass is
Durbin and Koopman's, in their notation (u, r, N). Symmetric matrices keep their lower triangle.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

type Singles = NDArray[np.float32]

LANES = 64
ZERO, HALF, ONE, TWO = np.array([0, 0.5, 1, 2], np.float32)
# Without leave to reorder or fuse arithmetic: with it, code compiled just now and code from the
# cache round differently, and a first build would not equal the next.
_compiled = njit(cache=True, nogil=True, fastmath={"nnan", "ninf"}, error_model="numpy")


class System(NamedTuple):
    starts: NDArray[np.int64]
    """Each bundle's first cell, and then the number of cells."""
    kept: Singles
    """The share of the slow parts that survives from the cell before: cell, lane."""
    stationary: Singles
    """The covariance of the state when no shot has been seen."""
    extra: Singles
    """Each player's added permanent variance: bundle, skill, lane."""
    terms: NDArray[np.int64]
    """Each shot's first term, and then the number of terms. A shot's logit sums its terms."""
    skill: NDArray[np.int64]
    """The skill that each term reads."""
    loading: Singles
    """What each term multiplies it by: term, cell, lane."""
    precision: Singles
    """Of each normal observation: shot, cell, lane. Zero where there is none."""
    wanted: NDArray[np.bool_]
    """Whether any lane observes that shot or asks about it: shot, cell."""


class Gains(NamedTuple):
    """What one bundle's observations do, whatever their values. Each starts with the step."""

    column: Singles
    """The state's covariance with a logit just before it is observed: step, shot, state, lane."""
    variance: Singles
    shrink: Singles
    """The logit's variance after the observation, as a share of that before."""
    excess: Singles
    """The slow parts' covariances at the start of each step, less the stationary ones."""


class Means(NamedTuple):
    predicted: Singles
    """The slow parts at the start of each step: step, state, lane."""
    logit: Singles
    """Each logit just before it is observed: step, shot, lane."""
    error: Singles
    r: Singles
    """The log-likelihood's gradient by the state at the start of each step."""


@_compiled
def smooth(system: System, information: Singles, mean: Singles, u: Singles) -> None:
    """Fill in each logit's posterior mean. `information` is its observation times its precision."""
    gains, means = _workspace(system)
    for bundle in range(len(system.starts) - 1):
        _filter_covariance(system, bundle, gains)
        _smooth_means(system, bundle, gains, means, information, mean, u)


@_compiled
def log_likelihood(system: System, information: Singles) -> float:
    """The first of `differentiate`, from the forward pass alone."""
    gains, means = _workspace(system)
    total = 0.0
    for bundle in range(len(system.starts) - 1):
        _filter_covariance(system, bundle, gains)
        _filter_means(system, bundle, gains, means, information)
        total += _log_likelihood(system, bundle, gains, means)
    return total


@_compiled
def differentiate(
    system: System, information: Singles, mean: Singles, u: Singles, variance: Singles
) -> tuple[float, Singles, Singles, Singles]:
    """As `smooth`, with variances too.

    Returns the log-likelihood and its gradient by log `kept`, `stationary` and `extra`.
    """
    gains, means = _workspace(system)
    by_kept, by_stationary = np.zeros_like(system.kept), np.zeros_like(system.stationary)
    by_extra, total = np.zeros_like(system.extra), 0.0
    for bundle in range(len(system.starts) - 1):
        _filter_covariance(system, bundle, gains)
        _smooth_means(system, bundle, gains, means, information, mean, u)
        total += _log_likelihood(system, bundle, gains, means)
        _smooth_covariance(system, bundle, gains, means, variance, by_kept, by_stationary, by_extra)
    return total, by_kept, by_stationary, by_extra


@_compiled
def sum_covariances(
    system: System, group: Singles, weight: Singles, own: Singles, with_before: Singles
) -> None:
    """Fill in the posterior variance of weighted sums of logits, and each one's covariance with
    the sum before, at every cell of that sum.

    `group` numbers each lane's sums from 1, and is (cell, lane), as is `weight`. Tilting the
    posterior by one sum moves every mean by its covariance with that sum.
    """
    gains, means = _workspace(system)
    tilt, moved = np.zeros_like(system.precision), np.zeros_like(system.precision)
    u, sums = np.zeros_like(tilt), np.empty((2, LANES), np.float32)
    for bundle in range(len(system.starts) - 1):
        _filter_covariance(system, bundle, gains)
        first, stop = system.starts[bundle], system.starts[bundle + 1]
        for one in range(1, int(group[first:stop].max()) + 1):
            for shot in range(len(tilt)):
                for cell in range(first, stop):
                    for p in range(LANES):
                        tilt[shot, cell, p] = weight[cell, p] if group[cell, p] == one else ZERO
                _smooth_means(system, bundle, gains, means, tilt, moved, u)
                sums.fill(ZERO)
                for cell in range(first, stop):
                    for p in range(LANES):
                        part = weight[cell, p] * moved[shot, cell, p]
                        sums[0, p] += part if group[cell, p] == one else ZERO
                        sums[1, p] += part if group[cell, p] == one - 1 else ZERO
                        tilt[shot, cell, p] = ZERO
                for cell in range(first, stop):
                    for p in range(LANES):
                        if group[cell, p] == one:
                            own[shot, cell, p], with_before[shot, cell, p] = sums[0, p], sums[1, p]


@_compiled
def _workspace(system: System) -> tuple[Gains, Means]:
    steps = 0
    for bundle in range(len(system.starts) - 1):
        steps = max(steps, system.starts[bundle + 1] - system.starts[bundle])
    shots, states = len(system.precision), len(system.stationary)
    by_shot = np.empty((4, steps, shots, LANES), np.float32)
    by_state = np.empty((2, steps, states, LANES), np.float32)
    column = np.empty((steps, shots, states, LANES), np.float32)
    excess = np.empty((steps, _entry(states, 0), LANES), np.float32)
    return (
        Gains(column, by_shot[0], by_shot[1], excess),
        Means(by_state[0], by_shot[2], by_shot[3], by_state[1]),
    )


@_compiled
def _entry(i: int, j: int) -> int:
    return max(i, j) * (max(i, j) + 1) // 2 + min(i, j)


@_compiled
def _survival(kept: Singles, cell: int, shares: Singles) -> None:
    """What a product of states keeps when none, one or both of them are slow."""
    for p in range(LANES):
        shares[0, p], shares[1, p], shares[2, p] = ONE, kept[cell, p], kept[cell, p] ** 2


@_compiled
def _filter_covariance(system: System, bundle: int, gains: Gains) -> None:
    starts, kept, stationary, extra, terms, skill, loading, precision, wanted = system
    columns, variance, shrink, excess = gains
    states, slow = len(stationary), len(stationary) // 2
    # The covariance less the stationary one, so that time only has to shrink it.
    cov = np.zeros((_entry(states, 0), LANES), np.float32)
    column, shares = np.empty((states, LANES), np.float32), np.empty((3, LANES), np.float32)
    weight, gain = np.empty(LANES, np.float32), np.empty(LANES, np.float32)
    for a in range(slow):
        for p in range(LANES):
            cov[_entry(a, a), p] = extra[bundle, a, p]
    for step, cell in enumerate(range(starts[bundle], starts[bundle + 1])):
        _survival(kept, cell, shares)
        for i in range(slow, states):
            for j in range(i + 1):
                k, fading = _entry(i, j), 1 + j // slow
                for p in range(LANES):
                    cov[k, p] = excess[step, k, p] = cov[k, p] * shares[fading, p]
        for shot in range(len(precision)):
            if not wanted[shot, cell]:
                continue
            column.fill(ZERO)
            weight.fill(ZERO)
            for term in range(terms[shot], terms[shot + 1]):
                a, b = skill[term], slow + skill[term]
                for i in range(states):
                    ia, ib, prior = _entry(i, a), _entry(i, b), stationary[i, a] + stationary[i, b]
                    for p in range(LANES):
                        column[i, p] += loading[term, cell, p] * (prior + cov[ia, p] + cov[ib, p])
            for term in range(terms[shot], terms[shot + 1]):
                a, b = skill[term], slow + skill[term]
                for p in range(LANES):
                    weight[p] += loading[term, cell, p] * (column[a, p] + column[b, p])
            for p in range(LANES):
                share = ONE / (ONE + precision[shot, cell, p] * weight[p])
                variance[step, shot, p], shrink[step, shot, p] = weight[p], share
                weight[p] = precision[shot, cell, p] * share
            for i in range(states):
                for p in range(LANES):
                    columns[step, shot, i, p] = column[i, p]
                    gain[p] = column[i, p] * weight[p]
                row = _entry(i, 0)
                for j in range(i + 1):
                    for p in range(LANES):
                        cov[row + j, p] -= gain[p] * column[j, p]


@_compiled
def _filter_means(
    system: System, bundle: int, gains: Gains, means: Means, information: Singles
) -> None:
    starts, kept, stationary, _, terms, skill, loading, precision, wanted = system
    columns, _, shrink, _ = gains
    predicted, logit, error, _ = means
    first, states, slow = starts[bundle], len(stationary), len(stationary) // 2
    now, total = np.zeros((states, LANES), np.float32), np.empty(LANES, np.float32)
    for step, cell in enumerate(range(first, starts[bundle + 1])):
        for i in range(slow, states):
            for p in range(LANES):
                now[i, p] = predicted[step, i, p] = now[i, p] * kept[cell, p]
        for shot in range(len(precision)):
            if not wanted[shot, cell]:
                continue
            total.fill(ZERO)
            for term in range(terms[shot], terms[shot + 1]):
                a, b = skill[term], slow + skill[term]
                for p in range(LANES):
                    total[p] += loading[term, cell, p] * (now[a, p] + now[b, p])
            for p in range(LANES):
                logit[step, shot, p] = total[p]
                surprise = information[shot, cell, p] - precision[shot, cell, p] * total[p]
                total[p] = error[step, shot, p] = surprise * shrink[step, shot, p]
            for i in range(states):
                for p in range(LANES):
                    now[i, p] += columns[step, shot, i, p] * total[p]


@_compiled
def _smooth_means(
    system: System,
    bundle: int,
    gains: Gains,
    means: Means,
    information: Singles,
    mean: Singles,
    u: Singles,
) -> None:
    starts, kept, stationary, _, terms, skill, loading, precision, wanted = system
    columns, variance, shrink, _ = gains
    _, logit, error, r = means
    first, states, slow = starts[bundle], len(stationary), len(stationary) // 2
    now, total = np.zeros((states, LANES), np.float32), np.empty(LANES, np.float32)
    _filter_means(system, bundle, gains, means, information)
    for cell in range(starts[bundle + 1] - 1, first - 1, -1):
        step = cell - first
        for shot in range(len(precision) - 1, -1, -1):
            if not wanted[shot, cell]:
                continue
            total.fill(ZERO)
            for i in range(states):
                for p in range(LANES):
                    total[p] += columns[step, shot, i, p] * now[i, p]
            for p in range(LANES):
                later, own = total[p] * shrink[step, shot, p], error[step, shot, p]
                mean[shot, cell, p] = logit[step, shot, p] + variance[step, shot, p] * own + later
                total[p] = u[shot, cell, p] = own - precision[shot, cell, p] * later
            for term in range(terms[shot], terms[shot + 1]):
                for a in (skill[term], slow + skill[term]):
                    for p in range(LANES):
                        now[a, p] += loading[term, cell, p] * total[p]
        for i in range(states):
            for p in range(LANES):
                r[step, i, p] = now[i, p]
        for i in range(slow, states):
            for p in range(LANES):
                now[i, p] *= kept[cell, p]


@_compiled
def _log_likelihood(system: System, bundle: int, gains: Gains, means: Means) -> float:
    precision, shrink, error = system.precision, gains.shrink, means.error
    squares, product = np.zeros(LANES), np.ones(LANES)
    for step, cell in enumerate(range(system.starts[bundle], system.starts[bundle + 1])):
        for shot in range(len(precision)):
            if system.wanted[shot, cell]:
                for p in range(LANES):
                    weight = precision[shot, cell, p] * shrink[step, shot, p]
                    squares[p] += error[step, shot, p] ** 2 / max(weight, np.float32(1e-20))
                    product[p] *= shrink[step, shot, p]
    total = 0.0
    for p in range(LANES):
        total += (np.log(product[p]) - squares[p]) / 2
    return total


@_compiled
def _smooth_covariance(
    system: System,
    bundle: int,
    gains: Gains,
    means: Means,
    smoothed: Singles,
    by_kept: Singles,
    by_stationary: Singles,
    by_extra: Singles,
) -> None:
    starts, kept, stationary, _, terms, skill, loading, precision, wanted = system
    columns, variance, shrink, excess = gains
    predicted, _, _, r = means
    first, states, slow = starts[bundle], len(stationary), len(stationary) // 2
    n = np.zeros((_entry(states, 0), LANES), np.float32)
    column, pull = np.empty((states, LANES), np.float32), np.empty((states, LANES), np.float32)
    total, weight = np.empty(LANES, np.float32), np.empty(LANES, np.float32)
    shares, fresh = np.empty((3, LANES), np.float32), np.zeros_like(n)
    for cell in range(starts[bundle + 1] - 1, first - 1, -1):
        step = cell - first
        for shot in range(len(precision) - 1, -1, -1):
            if not wanted[shot, cell]:
                continue
            for i in range(states):
                for p in range(LANES):
                    column[i, p], pull[i, p] = columns[step, shot, i, p], ZERO
            for p in range(LANES):
                total[p], weight[p] = ZERO, precision[shot, cell, p] * shrink[step, shot, p]
            for i in range(states):
                for j in range(slow):
                    a, b = _entry(i, j), _entry(i, slow + j)
                    for p in range(LANES):
                        pull[i, p] += n[a, p] * column[j, p] + n[b, p] * column[slow + j, p]
                for p in range(LANES):
                    total[p] += column[i, p] * pull[i, p]
                    pull[i, p] *= weight[p]
            for p in range(LANES):
                share = shrink[step, shot, p]
                smoothed[shot, cell, p] = share * (variance[step, shot, p] - share * total[p])
                total[p] = HALF * weight[p] * (ONE + weight[p] * total[p])
            # N loses h pull' + pull h', where h picks the shot's states.
            for term in range(terms[shot], terms[shot + 1]):
                for a in (skill[term], slow + skill[term]):
                    for p in range(LANES):
                        pull[a, p] -= total[p] * loading[term, cell, p]
            for term in range(terms[shot], terms[shot + 1]):
                for a in (skill[term], slow + skill[term]):
                    for j in range(states):
                        k, times = _entry(a, j), TWO if j == a else ONE
                        for p in range(LANES):
                            n[k, p] -= times * loading[term, cell, p] * pull[j, p]
        _survival(kept, cell, shares)
        total.fill(ZERO)
        # The permanent parts' covariance is set once, before the first step.
        for i in range(0 if cell == first else slow, states):
            for j in range(i + 1):
                k, fading = _entry(i, j), i // slow + j // slow
                if cell == first:
                    for p in range(LANES):
                        fresh[k, p] += r[step, i, p] * r[step, j, p] - n[k, p]
                else:
                    times = np.float32(fading) * (ONE if j < i else HALF)
                    for p in range(LANES):
                        slope = r[step, i, p] * r[step, j, p] - n[k, p]
                        fresh[k, p] += slope * (ONE - shares[fading, p])
                        total[p] += times * slope * excess[step, k, p]
                        n[k, p] *= shares[fading, p]
        for i in range(slow, states):
            for p in range(LANES):
                total[p] += r[step, i, p] * predicted[step, i, p]
        for p in range(LANES):
            by_kept[cell, p] = total[p]
    for i in range(states):
        for j in range(i + 1):
            summed = ZERO
            for p in range(LANES):
                summed += fresh[_entry(i, j), p]
            by_stationary[i, j] += summed * (ONE if j < i else HALF)
    for a in range(slow):
        for p in range(LANES):
            by_extra[bundle, a, p] = HALF * (r[0, a, p] ** 2 - n[_entry(a, a), p])
