"""The league's rate through time, which every player's skill is measured from.

On the logit scale it is a Gaussian process: a walk from season to season that may have a drift, a
part that lasts one season, a slow start that every season shares, and a wobble in each half-month.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.optimize import minimize
from scipy.special import logit

from smallsample.models.skill.data.horizon import Horizon
from smallsample.models.skill.data.panel import Floats, Panel
from smallsample.models.skill.data.skills import prior_of

TYPICAL_SD = 0.5
"""Around the table's rate for a shot, and wide enough for any league."""
SLOW_START_DAYS = 45.0
SLOW_START_SD = 0.05
TYPICAL_LOG_SPREADS = np.log([0.02, 0.015, 0.01, 0.01])
"""The walk, the season's part, the wobble and the drift, each known within a factor of two."""
LOG_SPREAD_SD = 0.7
POINTS_AHEAD = 6


@dataclass(frozen=True)
class LeagueLevel:
    """Logits of the regular season, with one column per shot."""

    by_step: Floats
    by_season: Floats
    """Each season at its midpoint, so that a season just begun compares with a whole one."""
    season_variance: Floats
    ahead: Floats
    """The mean over the games to come."""
    ahead_variance: Floats


def league_level(panel: Panel, horizon: Horizon) -> LeagueLevel:
    steps = panel.steps
    count, seasons = len(steps.year), len(steps.years)
    days_ahead = np.linspace(horizon.first_day, horizon.last_day, 2 * POINTS_AHEAD + 1)[1::2]
    # One process over three kinds of point: the steps, the seasons, and the games to come.
    year = np.r_[steps.year, steps.years, horizon.year] - steps.years[0]
    early = np.r_[
        np.exp(-steps.days_in / SLOW_START_DAYS),
        np.full(seasons, np.exp(-horizon.season_length / 2 / SLOW_START_DAYS)),
        np.exp((horizon.opening - days_ahead) / SLOW_START_DAYS).mean(),
    ]
    fixed = TYPICAL_SD**2 + SLOW_START_SD**2 * np.outer(early, early)
    wobble = np.r_[np.ones(count), np.zeros(seasons), 1 / POINTS_AHEAD]
    parts = np.stack(
        [
            np.minimum.outer(year, year),
            np.equal.outer(year, year),
            np.diag(wobble),
            np.outer(year, year),
        ]
    )
    made, attempts = (
        panel.by_step(counts) * ~steps.playoffs[:, None] for counts in (panel.made, panel.attempts)
    )
    means, covariances = zip(
        *(
            _condition(fixed, parts, made[:, column], attempts[:, column], prior_of(shot).rate)
            for column, shot in enumerate(panel.skills.shots)
        ),
        strict=True,
    )
    mean, covariance = np.stack(means, axis=-1), np.stack(covariances, axis=-1)
    return LeagueLevel(
        by_step=mean[:count],
        by_season=mean[count:-1],
        season_variance=np.einsum("iis->is", covariance)[count:-1],
        ahead=mean[-1],
        ahead_variance=covariance[-1, -1],
    )


def _condition(
    fixed: Floats, parts: Floats, made: Floats, attempts: Floats, typical_rate: float
) -> tuple[Floats, Floats]:
    """The posterior at every point, with the spreads at their most probable values."""
    seen = np.flatnonzero(attempts)
    if not seen.size:
        spreads = np.exp(2 * TYPICAL_LOG_SPREADS)
        return np.full(len(fixed), logit(typical_rate)), fixed + np.tensordot(spreads, parts, 1)
    # Linearised at the pooled rate, since the logit of a half-month with few shots is biased.
    pooled = (made.sum() + typical_rate) / (attempts.sum() + 1)
    slope = pooled * (1 - pooled)
    values = logit(pooled) - logit(typical_rate) + (made[seen] / attempts[seen] - pooled) / slope
    noise = np.diag(1 / (attempts[seen] * slope))
    seen_fixed, seen_parts = fixed[np.ix_(seen, seen)] + noise, parts[:, seen][:, :, seen]

    def cost(log_spreads: Floats) -> tuple[float, Floats]:
        variances = np.exp(2 * log_spreads)
        factor = cho_factor(seen_fixed + np.tensordot(variances, seen_parts, 1))
        inverse = cho_solve(factor, np.eye(seen.size))
        weights = inverse @ values
        surprise = (log_spreads - TYPICAL_LOG_SPREADS) / LOG_SPREAD_SD
        value = np.log(np.diag(factor[0])).sum() + (values @ weights + surprise @ surprise) / 2
        gradient = variances * np.tensordot(seen_parts, inverse - np.outer(weights, weights))
        return value, gradient + surprise / LOG_SPREAD_SD

    best = minimize(cost, TYPICAL_LOG_SPREADS, jac=True, method="BFGS", options={"gtol": 0.01}).x
    prior = fixed + np.tensordot(np.exp(2 * best), parts, 1)
    gain = np.linalg.solve(prior[np.ix_(seen, seen)] + noise, prior[seen]).T
    return logit(typical_rate) + gain @ values, prior - gain @ prior[seen]
