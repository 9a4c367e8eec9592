"""Three-point skill divided between the corners and above the break."""

import numpy as np
import polars as pl
from scipy.special import expit, logit

from smallsample.basketball.court import PLACES
from smallsample.basketball.shots import THREE
from smallsample.errors import MissingDataError
from smallsample.models.difficulty.fitting import Difficulty
from smallsample.models.pooling import group_numbers, pool
from smallsample.models.skill import Estimates
from smallsample.models.skill.data.panel import Floats
from smallsample.models.skill.filter.logit_normal import describe_rate, mean_rate
from smallsample.tallies import Tallies

SIDES = ("corner_three", "above_break_three")
KEYS = ("player_id", "season")
SPLIT_SCALE = 0.1
"""Of the spreads of a player's own gap between the two, over his career and in a season."""
PADDING = 20.0
"""Attempts like his career's that are added to a season, and like the league's to a career."""


def three_splits(tallies: Tallies, estimates: Estimates, difficulty: Difficulty) -> pl.DataFrame:
    """Skill on each in every season. At a player's own mix, the two average to his skill."""
    sides = [_side(difficulty, side) for side in SIDES]
    if THREE.name not in tallies.recorded_shots or any(side.is_empty() for side in sides):
        raise MissingDataError(
            "Splitting three-point skill needs located threes from the corners and above the break."
        )
    skills = estimates.seasons.filter(shot=THREE.name)
    return _divide(skills.hstack(_gaps(skills.select(KEYS), sides)))


def _side(difficulty: Difficulty, zone: str) -> pl.DataFrame:
    inside = [name for name, place in PLACES.items() if place.zone == zone]
    attempts, rate = pl.col("attempts"), pl.col("expected")
    return (
        difficulty.player_places.filter(pl.col("place").is_in(inside))
        .join(difficulty.league_places.select("season", "place", rate), on=["season", "place"])
        .group_by(KEYS)
        .agg(
            pl.sum("made", "attempts"),
            expected=(attempts * rate).sum(),
            information=(attempts * rate * (1 - rate)).sum(),
        )
    )


def _gaps(keys: pl.DataFrame, sides: list[pl.DataFrame]) -> pl.DataFrame:
    """His share of corner threes, and the logits by which they go in more often than the rest."""
    rows = [keys.join(side, on=KEYS, how="left", maintain_order="left") for side in sides]
    made, attempts, expected, information = (
        np.array([side[column].fill_null(0) for side in rows], float)
        for column in ("made", "attempts", "expected", "information")
    )
    player = group_numbers(keys, "player_id")

    def padded(part: Floats, whole: Floats) -> Floats:
        career = np.bincount(player, part) + PADDING * part.sum() / whole.sum()
        career /= np.bincount(player, whole) + PADDING
        return (part + PADDING * career[player]) / (whole + PADDING)

    corner, above = (logit(padded(*side)) for side in zip(expected, attempts, strict=True))
    # Only the difference between the two sides counts here, so his overall skill cancels.
    surplus, total = made - expected, information.sum(axis=0).clip(1e-9)
    contrast = (surplus[0] * information[1] - surplus[1] * information[0]) / total
    own = pool(contrast, information.prod(axis=0) / total, player, SPLIT_SCALE)
    return pl.select(
        share=padded(attempts[0], attempts.sum(axis=0)),
        gap=corner - above + own.mean,
        gap_variance=own.variance,
    )


def _divide(rows: pl.DataFrame) -> pl.DataFrame:
    skill, centre, sd, share, gap, gap_variance = (
        rows.select("mean", "logit_mean", "logit_sd", "share", "gap", "gap_variance").to_numpy().T
    )
    shares, away = np.array([share, 1 - share]), np.array([1 - share, -share])
    mean, variance = centre + away * gap, sd**2 + away**2 * gap_variance
    # The logit bends, so one Newton step restores the average.
    shortfall = skill - (shares * mean_rate(mean, variance)).sum(axis=0)
    mean += shortfall / (expit(centre) * expit(-centre))
    tables = (
        rows.select(*KEYS, shot=pl.lit(side), **describe_rate(mean[index], variance[index]))
        for index, side in enumerate(SIDES)
    )
    return pl.concat(tables).sort(KEYS, maintain_order=True)
