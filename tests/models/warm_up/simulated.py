"""Leagues of free throws with a known warm-up."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import expit

from smallsample.tallies import League, Tallies


@dataclass(frozen=True)
class Truth:
    warm_up: float = 0.28
    rookie: float = 0
    player_sd: float = 0
    season_step: float = 0
    third: float = 0
    and_one: float = 0
    technical: float = 0
    hot_hand: float = 0


def simulate(truth, players, seasons, trips, seed=0):
    """The tallies, and each player's expected gain over his career.

    Skill varies widely between players and seasons, and technicals go to the best shooters.
    """
    rng = np.random.default_rng(seed)
    skill, own = rng.normal(1.2, 0.5, players), rng.normal(0, truth.player_sd, players)
    debut, volume = rng.integers(-1, seasons, players), rng.gamma(1.5, trips / 1.5, players)
    debut = debut.clip(max=seasons - 2) if seasons > 1 else debut
    rows, played, gains = [], [], {}
    for player in range(players):
        expected = []
        for season in range(max(debut[player], 0), seasons):
            warm_up = truth.warm_up + own[player] + truth.rookie * (season == debut[player])
            warm_up += truth.season_step * (season - (seasons - 1) / 2)
            first = skill[player] + rng.normal(0, 0.15) - warm_up / 2
            logits = [first, first + warm_up, first + warm_up + truth.third]
            kinds = [
                ("regular", logits[:2], volume[player], truth.hot_hand),
                ("regular", logits, volume[player] / 10, 0),
                ("regular", [first + truth.and_one], volume[player] / 4, 0),
                ("technical", [first + truth.technical], volume[player] / 3 * (first > 1.2), 0),
            ]
            played.append((f"p{player:04}", 2000 + season))
            for kind, chances, mean, bond in kinds:
                counts = _patterns(rng, chances, rng.poisson(mean), bond)
                rows += [(*played[-1], kind, *count) for count in counts]
            expected.append(expit(logits[1]) - expit(first))
        gains[f"p{player:04}"] = np.mean(expected)
    listed = pl.DataFrame({"player_id": list(gains), "listed_season": 2000 + debut})
    return _tallies(listed, played, rows), gains


def _patterns(rng, logits, trips, bond):
    """Counts of each pattern, with `bond` the log odds ratio between the first two throws."""
    made = np.array(list(np.ndindex((2,) * len(logits))))
    weight = np.exp(made @ logits + bond * made[:, :2].prod(axis=1))
    counts = rng.multinomial(trips, weight / weight.sum())
    return [("".join(map(str, shots)), n) for shots, n in zip(made, counts, strict=True) if n]


def _tallies(players, played, rows):
    when = {"season": pl.col("year").cast(pl.String), "period": pl.date("year", 12, 31)}
    shots = pl.DataFrame(played, ["player_id", "year"], orient="row").with_columns(**when)
    columns = ["player_id", "year", "kind", "pattern", "trips"]
    trips = pl.DataFrame(rows, columns, orient="row").with_columns(**when)
    periods = shots.select("season", "year", "period").unique().sort("year")
    return Tallies(League(), players, periods, shots, trips)
