"""From tallies to a fitted warm-up model."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from smallsample.errors import MissingDataError
from smallsample.models.sampler import Effort, Fit, Sampler
from smallsample.models.warm_up.matched import log_likelihood_polynomial
from smallsample.models.warm_up.model import CONTRASTS, STEPS, WarmUpData, warm_up_model
from smallsample.models.warm_up.trips import matched_tables, player_seasons
from smallsample.tallies import Tallies

# Shorter steps than usual, for the funnels under the two spreads.
EFFORT = Effort(target_accept=0.93)


@dataclass(frozen=True)
class WarmUpFit:
    fit: Fit
    data: WarmUpData

    def by_group(self) -> np.ndarray:
        """Draws of the warm-up of each season's veterans, then its rookies: (draw, group)."""
        rookie = self.fit.draws("rookie")[:, None, None] * self.data.rookie_code
        return (self.fit.draws("by_season")[:, :, None] + rookie).reshape(len(rookie), -1)

    def shift(self, contrast: str) -> np.ndarray:
        """Draws of the log odds ratio for `and_one`, `technical` or `hot_hand`."""
        return self.fit.draws("shift")[:, CONTRASTS.index(contrast)]


def fit_warm_up(tallies: Tallies, sampler: Sampler) -> WarmUpFit:
    data = warm_up_data(player_seasons(tallies))
    return WarmUpFit(sampler.fit("warm-up", warm_up_model, data, EFFORT), data)


def warm_up_data(counts: pl.DataFrame) -> WarmUpData:
    if counts.is_empty():
        raise MissingDataError(
            "There are no complete two-shot trips to the line. Import play-by-play, "
            "or a table with one row per free throw."
        )
    seasons = counts["season"].unique().sort().to_list()
    splits, second = by_group_and_player(counts, seasons)
    later = np.array([counts[f"three_{step}_01"].sum() for step in STEPS])
    earlier = np.array([counts[f"three_{step}_10"].sum() for step in STEPS])
    tables = matched_tables(counts)
    return WarmUpData(
        seasons=seasons,
        splits=splits,
        second=second,
        three_splits=earlier + later,
        three_later=later,
        polynomials=np.array([log_likelihood_polynomial(tables[name]) for name in CONTRASTS]),
        observations=counts.filter(pl.col("trips") > 0).height,
    )


def places(counts: pl.DataFrame, seasons: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """Each row's group, and its player's number in the order of ids."""
    season = pl.col("season").replace_strict(seasons, range(len(seasons)))
    group, player = counts.select(
        2 * season + pl.col("rookie"), pl.col("player_id").rank("dense") - 1
    )
    return group.to_numpy(), player.to_numpy()


def by_group_and_player(counts: pl.DataFrame, seasons: list[str]) -> np.ndarray:
    """Two matrices: the split trips, and those with the make second."""
    group, player = places(counts, seasons)
    matrices = np.zeros((2, 2 * len(seasons), player.max() + 1))
    matrices[:, group, player] = counts.select("splits", "01").to_numpy().T
    return matrices
