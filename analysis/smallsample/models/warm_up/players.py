"""Each player's warm-up as a difference of rates, for his career and for each season.

Second throws made, less first throws made, is exactly the share of trips that split times
tanh(warm-up / 2). Poor shooters split more often, so the same warm-up is worth more to them.
"""

import numpy as np
import polars as pl
from scipy.optimize import minimize_scalar
from scipy.special import betaln, digamma, expit, ndtr, polygamma
from scipy.stats.qmc import MultivariateNormalQMC

from smallsample.models.posterior import estimate_columns
from smallsample.models.warm_up.fitting import WarmUpFit
from smallsample.models.warm_up.splits import Splits, measure_splits
from smallsample.models.warm_up.trips import player_seasons
from smallsample.tallies import Tallies

COUNTS = ("trips", "first_made", "second_made")
POPULATION_DRAWS = 500
POINTS = 256
# The trips that the league's share of splits may be worth, when a player's own is estimated.
WEIGHT_BOUNDS = (10, 200)


def gain_in_rate(warm_up: np.ndarray, split_share: np.ndarray | float) -> np.ndarray:
    return split_share * np.tanh(warm_up / 2)


def player_warm_ups(tallies: Tallies, fit: WarmUpFit) -> pl.DataFrame:
    """One row per player with a null `season`, then one for each season of his that has trips.

    `gain` is the second throw's rate less the first's, and `p_gain` the chance that it is above
    zero. The tallies may have a later season than the fit.
    """
    seasons = player_seasons(tallies)
    careers = seasons.group_by("player_id").agg(pl.sum(*COUNTS, "splits")).sort("player_id")
    rows = pl.concat([careers, seasons], how="diagonal")

    splits = measure_splits(seasons)
    mean, sd, p_gain = _warm_ups(splits, fit)
    share_mean, share_sd = _split_logits(careers, seasons, splits.player)
    # Every row uses the same evenly spread points, so chance plays no part in a ranking.
    x, y = MultivariateNormalQMC([0, 0], rng=0).random(POINTS).T[:, :, None]
    gains = gain_in_rate(mean + sd * x, expit(share_mean + share_sd * y))
    return (
        rows.select("player_id", "season", *COUNTS)
        .with_columns(**estimate_columns("gain", gains), p_gain=p_gain)
        .sort("player_id", "season")
    )


def _warm_ups(splits: Splits, fit: WarmUpFit) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """In logits, careers and then seasons: the mean, the sd, and the chance of being above zero."""
    effects, spread = fit.effects(splits.seasons), fit.fit.draws("player_sd")
    thinned = range(0, len(spread), max(len(spread) // POPULATION_DRAWS, 1))
    total = sum(_moments(splits, effects[draw], spread[draw]) for draw in thinned)
    mean, square, chance = np.divide(total, len(thinned))
    return mean, np.sqrt(square - mean**2), chance


def _moments(splits: Splits, effects: np.ndarray, spread: float) -> np.ndarray:
    """Given one draw of the population: the mean, the mean square and that chance."""
    expected = splits.career_design @ effects
    trust = spread**2 / (spread**2 + splits.career_error**2)
    own, variance = trust * (splits.career_warm_up - expected), (1 - trust) * spread**2
    mean = np.concatenate([expected + own, splits.design @ effects + own[splits.player]])
    variance = np.concatenate([variance, variance[splits.player]])
    return np.array([mean, mean**2 + variance, ndtr(mean / np.sqrt(variance))])


def _split_logits(
    careers: pl.DataFrame, seasons: pl.DataFrame, player: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The mean and sd of the logit of the share of trips that split, careers and then seasons.

    A career is shrunk towards the league, and a season towards the rest of that career.
    """
    career, season = (
        rows.select("splits", pl.col("trips") - pl.col("splits")).to_numpy().astype(float)
        for rows in (careers, seasons)
    )
    league = (career.sum(axis=0) + 1) / (career.sum() + 2)

    def misfit(weight: float) -> float:
        return (betaln(*(weight * league)) - betaln(*(weight * league + career).T)).sum()

    weight = minimize_scalar(misfit, bounds=WEIGHT_BOUNDS).x
    whole = weight * league + career
    rest = whole[player] - season
    a, b = np.vstack([whole, weight * rest / rest.sum(axis=1, keepdims=True) + season]).T
    return np.subtract(digamma(a), digamma(b)), np.sqrt(polygamma(1, a) + polygamma(1, b))
