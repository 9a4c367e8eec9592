"""The counts that the three-point change model compares, and a league in which nothing changes."""

import numpy as np
import polars as pl

from smallsample.errors import MissingDataError
from smallsample.models.posterior import is_claim
from smallsample.models.three_point_change.exact import exact_posterior
from smallsample.models.three_point_change.model import TwoSeasons
from smallsample.tallies import Tallies


def threes(tallies: Tallies, year: int, prefix: str) -> pl.DataFrame:
    """One season's `<prefix>_made` and `<prefix>_attempts`, for each player with an attempt."""
    return (
        tallies.shots.filter(pl.col("three_attempts") > 0, year=year)
        .group_by("player_id")
        .agg(pl.sum("three_made", "three_attempts").cast(pl.Int64))
        .rename({"three_made": f"{prefix}_made", "three_attempts": f"{prefix}_attempts"})
    )


def both_seasons(tallies: Tallies, through_season: Tallies) -> pl.DataFrame:
    """Players with a three in the last season and in this one, with the rest of this one too."""
    year = tallies.periods.filter(season=tallies.season)["year"][0]
    counts = threes(tallies, year - 1, "last").join(threes(tallies, year, "this"), on="player_id")
    if counts.height < 2:
        raise MissingDataError(
            f"it needs two players with a three in both {tallies.season} and the season before."
        )
    rest = {
        f"rest_{count}": pl.col(f"whole_{count}") - pl.col(f"this_{count}")
        for count in ("made", "attempts")
    }
    return (
        tallies.players.select("player_id", "name")
        .join(counts, on="player_id")
        .join(threes(through_season, year, "whole"), on="player_id")
        .with_columns(**rest)
        .drop("whole_made", "whole_attempts")
        .sort("player_id")
    )


def two_seasons(counts: pl.DataFrame) -> TwoSeasons:
    return TwoSeasons(
        counts["player_id"].to_list(),
        counts.select("last_made", "this_made").to_numpy(),
        counts.select("last_attempts", "this_attempts").to_numpy(),
    )


def false_claims(data: TwoSeasons, leagues: int, rng: np.random.Generator) -> np.ndarray:
    """How many changes the model calls in each of some leagues where nobody changes.

    Every player keeps his real attempts, and one true rate for both seasons. That rate is drawn
    from what his two seasons together say of him, so busy shooters stay the better ones.
    """
    together = exact_posterior(*(x.sum(axis=1, keepdims=True) for x in (data.made, data.attempts)))
    mean, variance = together.rate, together.rate_sd**2
    weight = mean * (1 - mean) / variance - 1

    def claims() -> int:
        made = rng.binomial(data.attempts, rng.beta(weight * mean, weight * (1 - mean)))
        return int(is_claim(exact_posterior(made, data.attempts).p_improved).sum())

    return np.array([claims() for _ in range(leagues)])
