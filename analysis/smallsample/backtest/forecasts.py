"""Every forecast in the contest, beside what happened."""

import logging
from collections.abc import Sequence

import numpy as np
import polars as pl

from smallsample.backtest.baselines import Tuning, baseline_forecasts
from smallsample.backtest.contest import Round
from smallsample.inference.sampler import Sampler
from smallsample.models.skill import fit_skill, forecast
from smallsample.tallies import Tallies

log = logging.getLogger(__name__)


def contest_forecasts(
    tallies: Tallies, rounds: Sequence[Round], tuning: Tuning, sampler: Sampler
) -> pl.DataFrame:
    """A row per cut, shot and player who played on. `mean` is what `smallsample forecast` gave."""
    tables = []
    for one in rounds:
        if one.before_season:
            log.info("Backtesting %s", one.season)
        known = tallies.until(one.cut)
        ours = forecast(known, fit_skill(known, sampler), one.cut)
        _, seen = one.history().totals(lambda history: np.ones(len(history.player)))
        counts = {"made": one.made, "attempts": one.attempts, "attempts_before": seen}
        rates = {"league_rate": np.broadcast_to(one.league_rate, one.made.shape)}
        rates |= baseline_forecasts(one, tuning)
        table = ours.with_columns(
            pl.lit(one.season).alias("season"),
            pl.lit(one.before_season).alias("before_season"),
            *(pl.Series(name, values.ravel(), pl.Int64) for name, values in counts.items()),
            *(pl.Series(name, values.ravel()) for name, values in rates.items()),
        )
        tables.append(table.filter(one.plays.repeat(2)))
    return pl.concat(tables)
