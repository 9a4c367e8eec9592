"""One pass over a league with a fitted population, which estimates and forecasts both read."""

from collections.abc import Iterator
from datetime import date
from functools import lru_cache

import numpy as np
import polars as pl

from smallsample.models.skill.data.careers import History
from smallsample.models.skill.data.panel import Floats
from smallsample.models.skill.data.traits import CAREER_STAGES, list_traits
from smallsample.models.skill.filter.state_space import StateSpace
from smallsample.models.skill.fitting.fit import SkillFit
from smallsample.tallies import Tallies

FEWEST_DRAWS = 12
DRAW_BUDGET = 200_000
"""Rows times draws. A large league pins its parameters down, and needs few draws of them."""


class Tracking:
    """Logits with a column per shot: the panel's rows, then `today`'s, then those `ahead`."""

    def __init__(self, tallies: Tallies, skill_fit: SkillFit, today: date) -> None:
        self.history = History(tallies, skill_fit.skills, today)
        self.population, panel = skill_fit.population, self.history.panel
        self.played, everyone = np.unique(panel.player), np.arange(len(panel.players))
        careers, self.mix_variance = self.history.in_half_months(self.played, everyone)
        self.past = slice(len(panel.player))
        self.today = slice(len(panel.player), -len(everyone))
        self.ahead = slice(-len(everyone), None)
        self.space = StateSpace(careers)
        self.space.rematch(self.population)
        self.mean, variance, self.form = self.space.posterior(self.population)
        self.variance = variance + self.mix_variance
        self._draws = skill_fit.draws[: max(FEWEST_DRAWS, DRAW_BUDGET // len(panel.player))]

    def parameter_errors(self, rows: slice = slice(None)) -> Iterator[Floats]:
        """How far draws of the shared parameters move the means.

        They are scaled so that their squares sum to the variance that this adds.
        """
        for draw in self._draws:
            yield (self.space.mean(draw, rows) - self.mean[rows]) / len(self._draws) ** 0.5

    def career_stage(self) -> Floats:
        """The part of each mean that any player would have after as many seasons."""
        careers = self.space.careers
        staged = [trait.name in CAREER_STAGES for trait in list_traits(careers.skills)]
        by_skill = careers.traits[:, staged] @ self.population.effect[staged]
        return np.einsum("rsk,rk->rs", careers.loading, by_skill)

    def earlier_share(self) -> Floats:
        """How far each mean would move if his rates before this league were one logit higher."""
        careers = self.space.careers
        carried = [trait.carries_over for trait in list_traits(careers.skills)]
        by_skill = self.history.traits.earlier_slopes @ self.population.effect[carried]
        return self.space.response(self.population, by_skill[careers.player])

    def by_shot(self, keys: pl.DataFrame, columns: dict[str, Floats]) -> pl.DataFrame:
        """Repeat each key once per shot, beside arrays that have a column per shot."""
        shots = self.history.panel.skills.shots
        return keys[np.arange(len(keys)).repeat(len(shots))].with_columns(
            pl.Series("shot", shots).gather(np.tile(np.arange(len(shots)), len(keys))),
            *(pl.Series(name, values.ravel()) for name, values in columns.items()),
        )


@lru_cache(maxsize=1)
def track(tallies: Tallies, skill_fit: SkillFit, today: date) -> Tracking:
    """The last pass is kept, as a study often wants both estimates and forecasts from it."""
    return Tracking(tallies, skill_fit, today)
