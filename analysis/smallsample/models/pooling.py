"""Shrinkage in closed form, for effects in groups: a player's seasons, or the places of a zone.

A row's effect is a regression on its traits, plus a part that its group shares, plus its own.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.optimize import minimize

from smallsample.models.skill.data.panel import Floats, Ints
from smallsample.models.skill.filter.logit_normal import REACH

TRAIT_SD = 0.3
"""Of each trait's coefficient, in logits."""
SPREAD_RANGE = (1e-3, 3.0)


@dataclass(frozen=True)
class Pooled:
    """Each row's effect in logits."""

    mean: Floats
    own_variance: Floats
    shared_sd: Floats
    """The part of its error that the rows of its group have in common."""

    @property
    def variance(self) -> Floats:
        return self.own_variance + self.shared_sd**2


def pool(
    surplus: Floats, information: Floats, group: Ints, scale: float, traits: Floats | None = None
) -> Pooled:
    """Effects from makes above those expected, and the binomial variance of those makes.

    The two parts' spreads have half-normal priors of this scale. They are set at the posterior
    mode of their logs, which is never zero. A row without attempts gets its group's effect.
    """
    rows = _Rows(
        surplus, information, group, np.empty((len(group), 0)) if traits is None else traits
    )

    def cost(logs: Floats) -> float:
        spreads = np.exp(logs)
        prior = (logs - (spreads / scale) ** 2 / 2).sum()
        return -prior - _Given(rows, *spreads**2).log_likelihood()

    start, bounds = np.log([scale / 2, scale / 2]), [np.log(SPREAD_RANGE)] * 2
    found = minimize(cost, start, bounds=bounds, options={"ftol": 1e-6, "eps": 1e-5})
    return _Given(rows, *np.exp(2 * found.x)).effects()


def group_numbers(rows: pl.DataFrame, *keys: str) -> Ints:
    """Each row's group, numbered from zero in order of first appearance."""
    first = rows.with_row_index().select(pl.first("index").over(keys))
    return np.unique(first.to_series().to_numpy(), return_inverse=True)[1]


def volume_traits(attempts: Floats, season: Ints) -> Floats:
    """A constant, and volume against the season's usual: those who seldom shoot are not average."""
    volume = np.log1p(attempts)
    usual = np.bincount(season, attempts * volume) / np.bincount(season, attempts).clip(1)
    return np.column_stack([np.ones(len(volume)), volume - usual[season]])


def normal_columns(name: str, mean: Floats, variance: Floats) -> dict[str, Floats]:
    """Table columns `name`, `name_lower` and `name_upper`."""
    reach = REACH * np.sqrt(variance)
    return {name: mean, f"{name}_lower": mean - reach, f"{name}_upper": mean + reach}


@dataclass(frozen=True)
class _Rows:
    surplus: Floats
    information: Floats
    group: Ints
    traits: Floats

    def by_group(self, values: Floats) -> Floats:
        return np.bincount(self.group, values)


class _Given:
    """The linear model, given the variances of the shared part and of each row's own."""

    def __init__(self, rows: _Rows, shared: float, own: float) -> None:
        self._rows, self._shared, self._own = rows, shared, own
        self._borrowed = 1 / (1 + own * rows.information)
        weight, self._pull = rows.information * self._borrowed, rows.surplus * self._borrowed
        self._group_variance = shared / (1 + shared * rows.by_group(weight))
        self._group_pull = rows.by_group(self._pull)

        weighted = rows.traits.T * weight
        sums = np.reshape([*map(rows.by_group, weighted)], (len(weighted), len(self._group_pull)))
        self._group_traits = sums * self._group_variance
        self._trait_pull = self._pull @ rows.traits - self._group_traits @ self._group_pull
        precision = weighted @ rows.traits - self._group_traits @ sums.T
        self._trait_covariance = np.linalg.inv(precision + np.eye(len(sums)) / TRAIT_SD**2)

    def log_likelihood(self) -> float:
        own = np.log(self._borrowed).sum() + self._own * self._pull @ self._rows.surplus
        shared = np.log(self._group_variance / self._shared).sum()
        shared += self._group_variance @ self._group_pull**2
        traits = np.linalg.slogdet(self._trait_covariance)[1]
        traits += self._trait_pull @ self._trait_covariance @ self._trait_pull
        return float(own + shared + traits) / 2

    def effects(self) -> Pooled:
        group, borrowed = self._rows.group, self._borrowed
        loading = (self._rows.traits - self._group_traits.T[group]) * borrowed[:, None]
        mean = self._own * self._pull + borrowed * (self._group_variance * self._group_pull)[group]
        return Pooled(
            mean + loading @ self._trait_covariance @ self._trait_pull,
            self._own * borrowed + np.vecdot(loading @ self._trait_covariance, loading),
            borrowed * np.sqrt(self._group_variance)[group],
        )
