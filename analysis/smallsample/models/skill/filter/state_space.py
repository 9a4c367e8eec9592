"""The skill model on given careers: its likelihood, and the posterior of every skill.

Each row's shots are replaced by a normal observation of the logit, chosen by expectation
propagation. With those fixed, the Kalman filter is exact.
"""

from typing import NamedTuple

import numpy as np

from smallsample.models.skill.data.careers import Careers
from smallsample.models.skill.data.panel import YEAR, Floats, Ints
from smallsample.models.skill.filter import kalman
from smallsample.models.skill.filter.bundles import Bundles
from smallsample.models.skill.filter.kalman import Singles
from smallsample.models.skill.filter.logit_normal import match_moments
from smallsample.models.skill.filter.population import Population

FORM_DAYS = 15.0
FIRST_VARIANCE = 0.1
"""Of a logit around its base, for the first matching."""
LEAST_PRECISION = 0.01


class _Setting(NamedTuple):
    """The filter's inputs for one population. The arrays are (shot, cell, lane)."""

    system: kalman.System
    expected: Singles
    """What the traits add to the base."""
    form: Singles
    information: Singles


class StateSpace:
    def __init__(self, careers: Careers) -> None:
        self.careers, steps, members = careers, careers.steps, careers.skills.members
        mixed = careers.attempts[:, members.sum(axis=1) > 1].any(axis=1)
        self._bundles = bundles = Bundles(careers.player, careers.step, mixed)
        days = np.maximum.accumulate(steps.day)
        clock = np.column_stack([days / YEAR, steps.year])[careers.step]
        self._elapsed = _flat(bundles.scatter(clock - clock[bundles.previous]))

        # A term is one skill's share in one shot.
        self._shot, self._skill = np.array(np.nonzero(members), order="C")
        self._terms = np.searchsorted(self._shot, np.arange(len(members) + 1))
        loading = careers.loading[:, self._shot, self._skill]
        self._loading = bundles.scatter(loading)
        self._sum_terms = np.eye(len(members), dtype=np.float32)[:, self._shot]
        self._term_skill = np.eye(members.shape[1])[self._skill]
        # Form averages out over a longer step.
        form_share = FORM_DAYS / (steps.last_day - steps.first_day + 1).clip(FORM_DAYS)
        self._form_loading = _flat(bundles.scatter(loading**2 * form_share[careers.step, None]))
        self._traits = _flat(bundles.scatter(careers.traits))
        self._variance_traits = careers.variance_traits[bundles.players]
        self._seen = careers.attempts > 0
        self._match(careers.base, np.full(careers.base.shape, FIRST_VARIANCE))

    def log_likelihood_only(self, population: Population) -> float:
        """The first of `log_likelihood`, for less than half the work."""
        system, _, form, information = self._setting(population, observed_only=True)
        return kalman.log_likelihood(system, information) - self._form_cost(form)

    def log_likelihood(self, population: Population) -> tuple[float, Population]:
        """Up to a constant, with every player's skill integrated out; and its gradient."""
        system, _, form, information = self._setting(population, observed_only=True)
        mean, u, variance = np.zeros((3, *form.shape), np.float32)
        value, by_kept, by_stationary, by_extra = kalman.differentiate(
            system, information, mean, u, variance
        )
        value -= self._form_cost(form)
        by_form = _flat(u * u - system.precision * (1 - system.precision * variance)) / 2
        by_terms = self._traits @ _flat(u[self._shot] * self._loading).T
        skills = len(population.form)
        return value, Population(
            covariance=np.einsum("asat->ast", by_stationary.reshape(2, skills, 2, skills)),
            extra=np.einsum("bsl,blrs->rs", by_extra, self._variance_traits),
            form=np.vecdot(by_form[self._shot], self._form_loading) @ self._term_skill,
            fade=-self._elapsed @ by_kept.ravel(),
            effect=by_terms @ self._term_skill,
        )

    def posterior(self, population: Population) -> tuple[Floats, Floats, Floats]:
        """For each row and shot: the mean and variance of skill, and the variance of form."""
        system, expected, form, information = self._setting(population)
        mean, u, variance = np.zeros((3, *form.shape), np.float32)
        kalman.differentiate(system, information, mean, u, variance)
        gather = self._bundles.gather
        return self.careers.base + gather(expected + mean), gather(variance), gather(form)

    def mean(self, population: Population, rows: slice = slice(None)) -> Floats:
        """The first of `posterior`, for less work."""
        system, expected, _, information = self._setting(population)
        own = _smooth(system, information)
        return self.careers.base[rows] + self._bundles.gather(expected + own, rows)

    def prior_share(self, population: Population) -> Floats:
        """How far each row's skill would move if his traits suggested one logit more."""
        system, shares = self._setting(population).system, []
        for shot, members in enumerate(self.careers.skills.members):
            raised = np.tensordot(self._sum_terms * members[self._skill], self._loading, 1)
            moved = raised + _smooth(system, -system.precision * raised)
            shares.append(moved[shot] / np.maximum(raised[shot], 1e-6))
        return self._bundles.gather(np.stack(shares)).clip(0, 1)

    def response(self, population: Population, rise: Floats) -> Floats:
        """How far each row's means would move if his traits suggested more: `rise`, by skill."""
        system = self._setting(population).system
        raised = self._bundles.scatter(np.einsum("rsk,rk->rs", self.careers.loading, rise))
        return self._bundles.gather(raised + _smooth(system, -system.precision * raised))

    def sum_covariance(
        self, population: Population, group: Ints, weight: Floats, rows: Ints
    ) -> tuple[Floats, Floats]:
        """Of weighted sums of skill, which `group` numbers from 1 for each player.

        For each of `rows` and each shot: its sum's variance, and covariance with the sum before.
        """
        system, bundles = self._setting(population).system, self._bundles
        own, with_before = np.zeros((2, *system.precision.shape), np.float32)
        groups, weights = bundles.scatter(np.column_stack([group, weight]))
        kalman.sum_covariances(system, groups, weights, own, with_before)
        return bundles.gather(own, rows), bundles.gather(with_before, rows)

    def rematch(self, population: Population) -> None:
        """Choose each observation again, given the population and the player's other shots."""
        mean, variance, form = self.posterior(population)
        precision = self._row_precision / (1 + self._row_precision * form)
        without = 1 / np.maximum(1 / variance - precision, LEAST_PRECISION)
        self._match(without * (mean / variance - precision * self._observed), without + form)

    def _form_cost(self, form: Singles) -> float:
        return np.log1p(self._precision * form).sum(dtype=float) / 2

    def _match(self, mean: Floats, variance: Floats) -> None:
        careers, seen = self.careers, self._seen
        self._observed, self._row_precision = np.zeros((2, *seen.shape))
        self._observed[seen], self._row_precision[seen] = match_moments(
            mean[seen], variance[seen], careers.made[seen], careers.attempts[seen]
        )
        self._above_base = self._bundles.scatter(self._observed - careers.base)
        self._precision = self._bundles.scatter(self._row_precision)
        self._any_observed = self._precision.any(axis=-1)

    def _setting(self, population: Population, *, observed_only: bool = False) -> _Setting:
        shape = self._precision.shape
        form = np.float32(self._sum_terms * population.form[self._skill]) @ self._form_loading
        precision = self._precision / (1 + self._precision * form.reshape(shape))
        kept = np.exp(-np.float32(population.fade) @ self._elapsed).reshape(shape[1:])
        extra = np.einsum("blrs,rs->bsl", self._variance_traits, population.extra)
        skills = len(population.form)
        stationary = np.zeros((2 * skills, 2 * skills), np.float32)
        stationary[:skills, :skills], stationary[skills:, skills:] = population.covariance
        system = kalman.System(
            starts=self._bundles.starts,
            kept=kept,
            stationary=stationary,
            extra=np.ascontiguousarray(extra, np.float32),
            terms=self._terms,
            skill=self._skill,
            loading=self._loading,
            precision=precision,
            wanted=self._any_observed | (not observed_only),
        )
        by_term = np.float32(population.effect.T[self._skill]) @ self._traits
        expected = (self._sum_terms @ (by_term * _flat(self._loading))).reshape(shape)
        information = precision * (self._above_base - expected)
        return _Setting(system, expected, form.reshape(shape), information)


def _flat(cells: Singles) -> Singles:
    return cells.reshape(len(cells), -1)


def _smooth(system: kalman.System, information: Singles) -> Singles:
    mean, u = np.zeros((2, *information.shape), np.float32)
    kalman.smooth(system, information, mean, u)
    return mean
