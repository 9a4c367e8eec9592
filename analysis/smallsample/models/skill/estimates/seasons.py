"""Each player's skill over a regular season, and its change against the league since his last."""

import numpy as np
import polars as pl
from scipy.special import ndtr

from smallsample.models.skill.data.panel import Floats
from smallsample.models.skill.estimates.tracking import Tracking
from smallsample.models.skill.filter.logit_normal import REACH, describe_rate, mean_rate

LEAST_VARIANCE = 1e-8


class Seasons:
    def __init__(self, tracking: Tracking, mean: Floats) -> None:
        """`mean` is skill at each of the panel's rows."""
        self._tracking, panel = tracking, tracking.history.panel
        self.rows = rows = np.flatnonzero(~panel.steps.playoffs[panel.step])
        keys = panel.player[rows] * len(panel.steps.years) + panel.steps.season[panel.step[rows]]
        _, self._starts, group = np.unique(keys, return_index=True, return_inverse=True)
        self._weight = panel.games[rows] / np.bincount(group, panel.games[rows])[group]
        self._first_rows = first = rows[self._starts]
        self._before = np.arange(len(first)) - 1
        self._debut = np.diff(panel.player[first], prepend=-1) != 0

        self._mean = self._average(mean)
        number, weight = np.zeros(len(tracking.mean), np.int64), np.zeros(len(tracking.mean))
        debuts = np.searchsorted(panel.player[first], panel.player[rows])
        number[rows], weight[rows] = 1 + group - debuts, self._weight
        self._variance, self._with_before = tracking.space.sum_covariance(
            tracking.population, number, weight, first
        )
        self._variance += self._average(tracking.mix_variance)
        change = self._variance + self._variance[self._before] - 2 * self._with_before
        self._change_variance = change.clip(LEAST_VARIANCE)

    def add_error(self, error: Floats) -> None:
        """Widen everything by one of `Tracking.parameter_errors`."""
        average = self._average(error)
        self._variance += average**2
        self._change_variance += (average - average[self._before]) ** 2

    def table(self) -> pl.DataFrame:
        panel, league = self._tracking.history.panel, self._tracking.history.league
        mean, before = self._mean, self._before
        season = panel.steps.season[panel.step[self._first_rows]]
        rate = describe_rate(mean, self._variance + league.season_variance[season])
        # What the whole league gained is no change of his.
        gain = self._since_before(mean - league.by_season[season])
        usual_gain = self._since_before(self._average(self._tracking.career_stage()))
        gain_sd = np.sqrt(self._change_variance)
        # The change in the logit, carried to a change in the rate around the two seasons' midpoint.
        middle, shared = (mean + mean[before]) / 2, self._with_before.clip(0)

        def in_points(logits: Floats) -> Floats:
            return mean_rate(middle + logits / 2, shared) - mean_rate(middle - logits / 2, shared)

        changes = {
            "change": in_points(gain),
            "change_lower": in_points(gain - REACH * gain_sd),
            "change_upper": in_points(gain + REACH * gain_sd),
            "p_gain": ndtr(gain / gain_sd),
            "usual_change": in_points(usual_gain),
        }
        keys = panel.keys(self._first_rows).with_columns(
            previous_season=pl.col("season").shift().over("player_id")
        )
        return self._tracking.by_shot(keys, rate | changes).fill_nan(None)

    def _since_before(self, values: Floats) -> Floats:
        return np.where(self._debut[:, None], np.nan, values - values[self._before])

    def _average(self, values: Floats) -> Floats:
        return np.add.reduceat(values[self.rows] * self._weight[:, None], self._starts)
