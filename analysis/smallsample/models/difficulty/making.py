"""What an average shooter would make from a player's spots, and his shot-making above that."""

import numpy as np
import polars as pl

from smallsample.basketball.shots import FIELD_GOALS
from smallsample.models.difficulty.located import KINDS, OF_KIND, Located, counts
from smallsample.models.difficulty.places import PlaceRates
from smallsample.models.pooling import group_numbers, normal_columns, pool, volume_traits
from smallsample.models.skill.data.panel import Floats
from smallsample.models.skill.data.skills import prior_of

PER_SHOTS = 100
POINTS = np.array([kind.points for kind in KINDS])


def player_table(shots: Located, rates: PlaceRates) -> pl.DataFrame:
    rate = rates.expected[shots.season]
    weight = shots.attempts * rate * (1 - rate)
    made, attempts, expected = (
        values @ OF_KIND for values in (shots.made, shots.attempts, shots.attempts * rate)
    )
    extra, extra_variance = _extra_makes(shots, made - expected, weight @ OF_KIND)

    def table(shot: str, kinds: Floats) -> pl.DataFrame:
        tried = attempts @ kinds
        each, points = 1 / tried.clip(1), PER_SHOTS * POINTS * kinds
        slopes = weight * (OF_KIND @ kinds)
        doubt = np.empty(len(slopes))
        for season, covariance in enumerate(rates.covariance):
            rows = shots.season == season
            doubt[rows] = np.vecdot(slopes[rows] @ covariance, slopes[rows])
        league = shots.by_season(expected @ kinds) / shots.by_season(tried).clip(1)
        return shots.keys.with_columns(
            shot=pl.lit(shot),
            **counts(made @ kinds, tried),
            **normal_columns("expected", expected @ kinds * each, doubt * each**2),
            league_expected=league[shots.season],
            expected_points=expected @ points * each,
            raw_making=(made - expected) @ points * each,
            **normal_columns("making", extra @ points * each, extra_variance @ points**2 * each**2),
        )

    tables = [*map(table, (kind.name for kind in KINDS), np.eye(len(KINDS)), strict=True)]
    tables.append(table(FIELD_GOALS.name, np.ones(len(KINDS))))
    return (
        pl.concat(tables)
        .filter(pl.col("attempts") > 0)
        .with_columns(pl.col("expected_lower", "expected_upper").clip(0, 1))
        .sort("player_id", "season", maintain_order=True)
    )


def _extra_makes(shots: Located, surplus: Floats, information: Floats) -> tuple[Floats, Floats]:
    """The makes above expectation that are skill, and their variance: row, kind."""
    player, attempts = group_numbers(shots.keys, "player_id"), shots.attempts @ OF_KIND
    mean, variance = np.empty((2, *surplus.shape))
    for column, kind in enumerate(KINDS):
        traits = volume_traits(attempts[:, column], shots.season)
        scale = prior_of(kind.name).spread
        effect = pool(surplus[:, column], information[:, column], player, scale, traits)
        mean[:, column], variance[:, column] = effect.mean, effect.variance
    return mean * information, variance * information**2
