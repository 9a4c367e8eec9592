"""Leagues of located shots, in which the better shooters take the harder ones."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import expit, softmax

from smallsample.basketball.court import HEAVE, PLACES
from smallsample.tallies import League, Tallies

NAMES = np.array(list(PLACES))
ZONES = np.array([place.zone for place in PLACES.values()])
FEET = np.array([place.feet[0] for place in PLACES.values()])
IS_THREE, IS_CORNER = np.char.endswith(ZONES, "three"), ZONES == "corner_three"
LOGITS = np.select(
    [NAMES == HEAVE, IS_CORNER, IS_THREE, ZONES == "rim"],
    [-3, -0.4, -0.5 - 0.08 * (FEET - 24).clip(0), 1 - 0.4 * FEET],
    -0.25 - 0.01 * FEET,
)
USAGE = np.log(np.select([FEET >= 36, ZONES == "rim", IS_CORNER, IS_THREE], [0.1, 14, 5, 2], 1))


@dataclass(frozen=True)
class Simulated:
    tallies: Tallies
    truth: pl.DataFrame
    """For every player, season and place: the counts, and his and an average shooter's rates."""


def simulate(players=200, seasons=3, shots=500, corner_sd=0.0, place_sd=0.05, seed=0):
    rng = np.random.default_rng(seed)
    lasting = rng.normal(0, 0.2, (players, 2))
    corner = rng.normal(0, corner_sd, (players, 1)) * IS_CORNER
    reach = lasting[:, :1] * 0.8 * np.where(IS_THREE, FEET.clip(24, 30) - 25, 0)
    usage = softmax(USAGE + reach + rng.normal(0, 0.5, (players, len(NAMES))), axis=1)
    volume, tables = rng.gamma(1.5, shots / 1.5, (players, 1)), []
    for year in range(2000, 2000 + seasons):
        skill = (lasting + rng.normal(0, 0.07, (players, 2)))[:, np.where(IS_THREE, 0, 1)]
        logits = LOGITS + rng.normal(0, 0.03)
        rate = expit(logits + skill + corner + rng.normal(0, place_sd, usage.shape))
        attempts = rng.poisson(volume * usage)
        for kind in (IS_THREE, ~IS_THREE):
            tried, makes = attempts[:, kind].sum(axis=0), (attempts * rate)[:, kind].sum()
            for _ in range(10):
                logits[kind] += 4 * (makes - tried @ expit(logits[kind])) / tried.sum()
        player = np.arange(players).repeat(len(NAMES))
        columns = {
            "player_id": player.astype(str),
            "team": (player % 10).astype(str),
            "place": np.tile(NAMES, players),
            "zone": np.tile(ZONES, players),
            "made": rng.binomial(attempts, rate).ravel(),
            "attempts": attempts.ravel(),
            "rate": rate.ravel(),
            "average": np.tile(expit(logits), players),
        }
        tables.append(pl.DataFrame(columns).with_columns(season=pl.lit(str(year)), year=year))
    truth = pl.concat(tables).filter(pl.col("attempts") > 0)
    places = truth.select("season", "year", "player_id", "team", "place", "made", "attempts")
    return Simulated(Tallies(League(), *[pl.DataFrame()] * 4, places=places), truth)


def average(column):
    return pl.col(column).dot("attempts") / pl.sum("attempts")


def held(rows, name, truth="truth"):
    """How often the interval of that name holds the truth."""
    ends = (f"{name}_{end}".removeprefix("_") for end in ("lower", "upper"))
    return rows.select(pl.col(truth).is_between(*ends).mean()).item()
