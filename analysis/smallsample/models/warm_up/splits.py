"""Two-shot trips with one make and one miss, reduced to what a regression needs of them.

In such a split the odds that the make came second are exp(warm-up), whoever is shooting. That
chance is near a half, where the log-likelihood is almost exactly a parabola. So each
player-season counts as one normal measurement, and players' own effects integrate out.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import logit

from smallsample.models.warm_up.matched import NO_INFORMATION

# Throws at the league's rate added to a player's own, so that a short career is not extreme.
PADDING = 30


@dataclass(frozen=True)
class Splits:
    """The columns of a design are each season, then being a rookie, then skill."""

    seasons: list[str]
    player: np.ndarray
    """By player-season, the player's number in the order of ids."""
    design: np.ndarray
    """By player-season."""
    career_design: np.ndarray
    career_warm_up: np.ndarray
    career_error: np.ndarray
    """By player: the mean design, the warm-up measured over all his splits, and its error."""
    change_design: np.ndarray
    change: np.ndarray
    """How seasons differ from their player's career, rotated to a few rows with unit error."""


def shooter_rate() -> pl.Expr:
    """A player's padded rate in two-shot trips. It is blind to the order of makes and misses."""
    made, throws = pl.col("first_made") + pl.col("second_made"), 2 * pl.col("trips")
    league = (made.sum() + 1) / (throws.sum() + 2)
    return (made.sum().over("player_id") + PADDING * league) / (
        throws.sum().over("player_id") + PADDING
    )


def measure_splits(counts: pl.DataFrame) -> Splits:
    """From `player_seasons`."""
    splits, second = counts["splits"].to_numpy(), counts["01"].to_numpy()
    chance = (second.sum() + 2) / (splits.sum() + 4)
    weight = splits * chance * (1 - chance) + NO_INFORMATION
    measured = logit(chance) + (second - splits * chance) / weight

    seasons, season = np.unique(counts["season"].to_numpy(), return_inverse=True)
    skill = logit(counts.select(shooter_rate()).to_series().to_numpy())
    traits = np.column_stack([counts["rookie"].fill_null(False).to_numpy(), skill])
    # Centred, so that the seasons' mean is the warm-up of the whole league.
    traits -= np.average(traits, axis=0, weights=weight)
    rows = np.column_stack([np.eye(len(seasons))[season], traits, measured])

    player = counts["player_id"].rank("dense").to_numpy() - 1
    information = np.bincount(player, weight)
    careers = np.column_stack([np.bincount(player, weight * x) / information for x in rows.T])
    changes = np.linalg.qr(np.sqrt(weight)[:, None] * (rows - careers[player]), mode="r")
    return Splits(
        seasons=seasons.tolist(),
        player=player,
        design=rows[:, :-1],
        career_design=careers[:, :-1],
        career_warm_up=careers[:, -1],
        career_error=information**-0.5,
        change_design=changes[:, :-1],
        change=changes[:, -1],
    )
