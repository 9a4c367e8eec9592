"""The simpler forecasts that the skill model must beat, and their tuning on earlier seasons."""

from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize, minimize_scalar

from smallsample.backtest.contest import Contest
from smallsample.backtest.scores import log_likelihood
from smallsample.models.skill.data.panel import Floats
from smallsample.models.three_point_change.exact import exact_posterior

PUBLISHED_PADDING = {"three": 242.0, "free_throw": 25.0}
"""Kostya Medvedovsky's for threes and Tom Tango's for free throws."""
MARCEL_WEIGHTS = np.array([6, 5, 4, 3, 0]) / 5
HALF_LIVES = (30.0, 10_000.0)
PADDINGS = (1.0, 20_000.0)
LARGEST_OFFSET = 10.0
"""In percentage points."""
RAW_LIMIT = 0.01
"""A raw rate of 0 or 1 would score minus infinity, so it is held this far from either."""


@dataclass(frozen=True)
class Recipe:
    """A player's weighted shots, with some more attempts at about the league's rate."""

    padding: float
    offset: float
    """Added to that rate, since players with few attempts are not average."""
    half_life: float | None = None


type Tuning = dict[str, dict[str, Recipe]]
"""By shot, then by method."""


def tune_baselines(contest: Contest) -> Tuning:
    return {shot: _tune_shot(contest, column) for column, shot in enumerate(contest.shots)}


def baseline_forecasts(contest: Contest, tuning: Tuning) -> dict[str, Floats]:
    """Each method's rates, shaped as the contest's counts; NaN for a shot that it has none for."""
    made, attempts = contest.totals(contest.seasons_ago == 0)
    raw = _pad([made, attempts, contest.league_rate], Recipe(1e-9, 0))
    rates = {"raw": raw.clip(RAW_LIMIT, 1 - RAW_LIMIT), "two_seasons": _two_seasons(contest)}
    for method in ("padding", "tuned_padding", "marcel", "decay"):
        rates[method] = np.full(raw.shape, np.nan)
        for column, shot in enumerate(contest.shots):
            if recipe := tuning[shot].get(method):
                seen = _seen(contest, column, method, recipe.half_life)
                rates[method][..., column] = _pad(seen, recipe)
    return rates


def _seen(contest: Contest, column: int, method: str, half_life: float | None) -> list[Floats]:
    """One shot's weighted makes and attempts, and the league's rate."""
    if half_life:
        weights = contest.decay(half_life)
    elif method == "marcel":
        weights = MARCEL_WEIGHTS[contest.seasons_ago.clip(0, len(MARCEL_WEIGHTS) - 1)]
    else:
        weights = contest.seasons_ago == 0
    made, attempts = contest.totals(weights, slice(column, column + 1))[..., 0]
    return [made, attempts, contest.league_rate[..., column]]


def _pad(seen: list[Floats], recipe: Recipe) -> Floats:
    made, attempts, league_rate = seen
    towards = (league_rate + recipe.offset).clip(RAW_LIMIT, 1 - RAW_LIMIT)
    return (made + recipe.padding * towards) / (attempts + recipe.padding)


def _tune_shot(contest: Contest, column: int) -> dict[str, Recipe]:
    scored = contest.attempts[..., column] > 0
    made, attempts = contest.made[scored, column], contest.attempts[scored, column]

    def best(
        method: str, paddings: tuple[float, float] = PADDINGS, half_life: float | None = None
    ) -> tuple[Recipe, float]:
        """The padding and offset that would have forecast best, and their loss."""
        seen = [values[scored] for values in _seen(contest, column, method, half_life)]

        def recipe(point: Floats) -> Recipe:
            return Recipe(float(np.exp(point[0])), float(point[1] / 100), half_life)

        def loss(point: Floats) -> float:
            return -log_likelihood(_pad(seen, recipe(point)), made, attempts).sum()

        bounds = [(np.log(paddings[0]), np.log(paddings[1])), (-LARGEST_OFFSET, LARGEST_OFFSET)]
        start = [np.log(paddings).mean(), 0]
        found = minimize(loss, start, method="L-BFGS-B", bounds=bounds, options={"eps": 1e-5})
        return recipe(found.x), found.fun

    log_half_life = minimize_scalar(
        lambda days: best("decay", half_life=np.exp(days))[1],
        bounds=np.log(HALF_LIVES),
        options={"xatol": 0.01},
    ).x
    recipes = {method: best(method)[0] for method in ("tuned_padding", "marcel")}
    recipes["decay"] = best("decay", half_life=float(np.exp(log_half_life)))[0]
    if padding := PUBLISHED_PADDING.get(contest.shots[column]):
        recipes["padding"] = best("padding", (padding, padding))[0]
    return recipes


def _two_seasons(contest: Contest) -> Floats:
    """The three-point post's model, fitted to last season and this one: its rate for this one."""
    made, attempts = np.stack([contest.totals(contest.seasons_ago == ago) for ago in (1, 0)], -1)
    rates = np.empty(contest.made.shape)
    for one, shot in np.ndindex(len(contest.rounds), len(contest.shots)):
        # Players with no attempts share one row, which gets the population's estimate.
        shooters = attempts[one, :, shot].any(axis=1)
        counts = (np.vstack([part[one, shooters, shot], [0, 0]]) for part in (made, attempts))
        rate = exact_posterior(*counts).rate[:, 1]
        rates[one, :, shot] = rate[-1]
        rates[one, shooters, shot] = rate[:-1]
    return rates
