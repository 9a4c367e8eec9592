"""The simpler forecasts that the skill model must beat, and their tuning on earlier seasons."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize_scalar

from smallsample.backtest.contest import History, Round, Weighting
from smallsample.backtest.scores import log_likelihood
from smallsample.models.skill.panel import Floats
from smallsample.models.three_point_change.exact import exact_posterior

PUBLISHED_PADDING = np.array([242.0, 25.0])
"""Kostya Medvedovsky's for threes and Tom Tango's for free throws."""
MARCEL_WEIGHTS = np.array([6, 5, 4, 3, 0]) / 5
HALF_LIVES = np.geomspace(60, 6000, 25)
RAW_LIMIT = 0.01
"""A raw rate of 0 or 1 would score minus infinity, so it is held this far from either."""


def this_season(history: History) -> Floats:
    return (history.seasons_ago == 0).astype(float)


def last_season(history: History) -> Floats:
    return (history.seasons_ago == 1).astype(float)


def marcel(history: History) -> Floats:
    return MARCEL_WEIGHTS[np.minimum(history.seasons_ago, len(MARCEL_WEIGHTS) - 1)]


def decay(half_life: float) -> Weighting:
    return lambda history: 0.5 ** (history.days_ago / half_life)


@dataclass(frozen=True)
class Tuning:
    """One value per shot. A padding is a number of attempts at the league's rate."""

    season_padding: Floats
    marcel_padding: Floats
    decay_padding: Floats
    half_life: Floats


def tune_baselines(rounds: Sequence[Round]) -> Tuning:
    tried = [_best_padding(rounds, decay(days)) for days in HALF_LIVES]
    paddings, fits = np.stack(tried, axis=1)
    best = fits.argmax(axis=0)
    return Tuning(
        season_padding=_best_padding(rounds, this_season)[0],
        marcel_padding=_best_padding(rounds, marcel)[0],
        decay_padding=paddings[best, [0, 1]],
        half_life=HALF_LIVES[best],
    )


def baseline_forecasts(one: Round, tuning: Tuning) -> dict[str, Floats]:
    history = one.history()

    def padded(weighting: Weighting, padding: Floats) -> Floats:
        return _pad(*history.totals(weighting), one.league_rate, padding)

    decayed = [padded(decay(days), tuning.decay_padding) for days in tuning.half_life]
    return {
        "raw": padded(this_season, np.full(2, 1e-9)).clip(RAW_LIMIT, 1 - RAW_LIMIT),
        "padding": padded(this_season, PUBLISHED_PADDING),
        "tuned_padding": padded(this_season, tuning.season_padding),
        "two_seasons": _two_seasons(history),
        "marcel": padded(marcel, tuning.marcel_padding),
        "decay": np.column_stack([rates[:, shot] for shot, rates in enumerate(decayed)]),
    }


def _pad(made: Floats, attempts: Floats, league_rate: Floats, padding: Floats | float) -> Floats:
    return (made + padding * league_rate) / (attempts + padding)


def _best_padding(rounds: Sequence[Round], weighting: Weighting) -> Floats:
    """For each shot, the padding that would have forecast best (row 0), and how well (row 1)."""
    cases = [
        np.stack(
            np.broadcast_arrays(
                *one.history().totals(weighting), one.league_rate, one.made, one.attempts
            )
        )[:, one.plays]
        for one in rounds
    ]

    def loss(log_padding: float, columns: Floats) -> float:
        seen_made, seen_attempts, league_rate, made, attempts = columns
        rate = _pad(seen_made, seen_attempts, league_rate, np.exp(log_padding))
        return -log_likelihood(rate, made, attempts).sum()

    found = [
        minimize_scalar(loss, bounds=(0, 10), args=(columns,), options={"xatol": 1e-3})
        for columns in np.concatenate(cases, axis=1).transpose(2, 0, 1)
    ]
    return np.array([[np.exp(best.x), -best.fun] for best in found]).T


def _two_seasons(history: History) -> Floats:
    """The three-point post's model, fitted to last season and this one: its rate for this one."""
    made, attempts = np.stack(
        [history.totals(season) for season in (last_season, this_season)], axis=-1
    )
    rates = np.empty((history.players, 2))
    for shot in range(2):
        # Players with no attempts share one row, which gets the population's estimate.
        shooters = attempts[:, shot].any(axis=1)
        counts = (np.vstack([part[shooters, shot], [0, 0]]) for part in (made, attempts))
        rate = exact_posterior(*counts).rate[:, 1]
        rates[:, shot] = rate[-1]
        rates[shooters, shot] = rate[:-1]
    return rates
