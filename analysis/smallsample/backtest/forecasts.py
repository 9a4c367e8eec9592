"""Every forecast in the contest, beside what happened."""

import logging
from collections.abc import Callable

import numpy as np
import polars as pl

from smallsample.backtest.baselines import Tuning, baseline_forecasts
from smallsample.backtest.contest import Contest
from smallsample.models.skill import SkillFit, forecast
from smallsample.models.skill.fitting.fit import modelled_skills, training_tallies
from smallsample.tallies import Tallies

log = logging.getLogger(__name__)


def contest_forecasts(
    tallies: Tallies, contest: Contest, tuning: Tuning, fit: Callable[[Tallies], SkillFit]
) -> pl.DataFrame:
    """A row per cut, shot and player of that season's or the last known rosters.

    `mean` is what `smallsample forecast` gave.
    """
    _, seen = contest.totals(np.ones(contest.days_ago.shape))
    counts = {"made": contest.made, "attempts": contest.attempts, "attempts_before": seen}
    rates = {"league_rate": contest.league_rate} | baseline_forecasts(contest, tuning)
    tables, fits = [], {}
    for index, one in enumerate(contest.rounds):
        season = contest.panel.labels[one.year]
        if one.before_season:
            log.info("Backtesting %s", season)
        known = tallies.until(one.cut)
        # A season's cuts learn from the same earlier seasons, and so share a fit.
        learnt_by = training_tallies(known, modelled_skills(known)).as_of
        if learnt_by not in fits:
            fits[learnt_by] = fit(known)
        ours = forecast(known, fits[learnt_by], one.cut).filter(pl.col("shot").is_in(contest.shots))
        table = ours.with_columns(
            pl.lit(season).alias("season"),
            pl.lit(one.before_season).alias("before_season"),
            *(pl.Series(name, values[index].ravel(), pl.Int64) for name, values in counts.items()),
            *(
                pl.Series(name, values[index].ravel()).fill_nan(None)
                for name, values in rates.items()
            ),
        )
        tables.append(table.filter(contest.plays[index].repeat(len(contest.shots))))
    return pl.concat(tables)
