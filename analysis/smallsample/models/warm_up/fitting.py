"""From tallies to a fitted warm-up model."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from smallsample.errors import MissingDataError
from smallsample.inference.sampler import Effort, Fit, Sampler
from smallsample.models.warm_up.matched import log_odds_ratio
from smallsample.models.warm_up.model import WarmUpData, warm_up_model
from smallsample.models.warm_up.splits import measure_splits
from smallsample.models.warm_up.trips import matched_tables, player_seasons
from smallsample.tallies import Tallies
from smallsample.tallies.season_end import season_is_over

# Shorter steps and more draws than usual, for the funnels under the two spreads.
EFFORT = Effort(draws=1500, target_accept=0.93)
FEWEST_SEASONS = 2
"""It takes two to see how seasons differ."""


@dataclass(frozen=True)
class WarmUpFit:
    fit: Fit
    data: WarmUpData

    def effects(self, seasons: list[str] | None = None) -> np.ndarray:
        """Draws of the coefficients that go with a design's columns.

        A season that was not fitted differs from the others as they do from one another.
        """
        draws, rng = self.fit.draws, np.random.default_rng(0)
        unseen = rng.normal(draws("warm_up"), draws("season_sd"))
        fitted = dict(zip(self.data.splits.seasons, draws("by_season").T, strict=True))
        by_season = [fitted.get(season, unseen) for season in seasons or fitted]
        return np.column_stack([*by_season, draws("rookie"), draws("skill")])

    def shift(self, contrast: str) -> np.ndarray:
        """Draws of the log odds ratio of one of `matched_tables`."""
        return self.fit.draws("shift")[:, self.data.contrasts.index(contrast)]


def fit_warm_up(tallies: Tallies, sampler: Sampler) -> WarmUpFit:
    counts = player_seasons(tallies)
    if counts.is_empty():
        raise MissingDataError(
            "There are no complete two-shot trips to the line. Import play-by-play, "
            "or a table with one row per free throw."
        )
    tables = matched_tables(counts)
    ratios, errors = np.transpose([log_odds_ratio(one) for one in tables.values()])
    observations = counts.filter(pl.col("trips") > 0).height
    data = WarmUpData(measure_splits(counts), list(tables), ratios, errors, observations)
    return WarmUpFit(sampler.fit("warm-up", warm_up_model, data, EFFORT), data)


def training_tallies(tallies: Tallies) -> Tallies:
    """The finished seasons, if enough of them have trips, so that a new day refits nothing."""
    years = tallies.periods["year"]
    if years.n_unique() > FEWEST_SEASONS and not season_is_over(tallies, tallies.as_of):
        finished = tallies.before_season(max(years))
        if player_seasons(finished)["season"].n_unique() >= FEWEST_SEASONS:
            return finished
    return tallies
