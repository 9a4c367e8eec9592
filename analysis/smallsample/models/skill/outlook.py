"""From skill to a forecast per attempt, by a small regression on the league's earlier months.

Skill is not quite the rate to come: attempts go to those who are shooting well, rookies fall
short of what they will become, and a coach who gives more minutes has seen something. The
regression learns such corrections from what followed the start of each earlier month. Its prior
is no correction, so a small league keeps close to the skill itself.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from smallsample.models.skill.horizon import spread_days
from smallsample.models.skill.panel import Floats, Ints
from smallsample.models.skill.tracking import Tracking
from smallsample.models.skill.traits import BUILD

RECENT_GAMES = 15.0
"""The half-life of the minutes that count as recent."""
SEASONS_LEARNT_FROM = 8
CORRECTION_SD = 0.05
"""The prior, in logits, for one unit of a sign. Signs are scaled to vary by about one unit."""


@dataclass(frozen=True)
class _Guess:
    """Skill over some days to come, in logits from the league: player, shot."""

    mean: Floats
    variance: Floats
    signs: Floats
    """What the correction is read from: player, shot, sign."""


class Outlook:
    def __init__(self, tracking: Tracking) -> None:
        self._tracking = tracking
        self._minutes_trend = (tracking.traits.usage(RECENT_GAMES) - tracking.usage)[:, 2]

    def forecast(self) -> tuple[Floats, Floats]:
        """The mean and variance of every listed player's logit over the games to come."""
        panel, horizon, league = self._tracking.panel, self._tracking.horizon, self._tracking.league
        everyone = np.arange(len(panel.players))
        guess = self._guess(everyone, len(panel.steps.season), horizon.days, horizon.year)
        mean, variance = guess.mean + league.ahead, guess.variance + league.ahead_variance
        if lessons := self._lessons():
            for shot in range(2):
                weights, covariance = _regress(*(part[:, shot] for part in lessons))
                signs = guess.signs[:, shot]
                mean[:, shot] += signs @ weights
                variance[:, shot] += np.vecdot(signs @ covariance, signs)
        return mean, variance

    def _guess(self, player: Ints, step: int, days: Floats, year: int) -> _Guess:
        """From what was known before a step."""
        tracking = self._tracking
        rows = tracking.panel.rows_before(player, step)
        clocks = tracking.population.clock(days, year)[:, None]
        own, variance = tracking.filtered.later(rows, clocks)
        share = tracking.filtered.prior_share(rows, clocks)
        # The filter ran with the traits of the whole career; put back those known at the time.
        usage = tracking.usage[rows]
        traits = tracking.traits.table(player, usage)
        expected = tracking.population.expected(traits)
        hindsight = tracking.expected[player]
        mean = hindsight + own + np.matvec(share, expected - hindsight)

        debut = (rows < 0)[:, None]
        common = np.column_stack(
            [
                np.ones(len(rows)),
                tracking.traits.is_rookie(player, rows, year),
                2 * debut,
                2 * debut * traits[:, BUILD],
                usage,
                3 * self._minutes_trend[rows],
            ]
        )
        signs = [
            np.column_stack([common, 3 * expected[:, s], 2 * share[:, s, s, None] * usage])
            for s in range(2)
        ]
        return _Guess(mean, variance, np.stack(signs, axis=1))

    def _lessons(self) -> list[Floats]:
        """Earlier guesses beside what followed, as the arguments of `_regress`; maybe none."""
        tracking = self._tracking
        panel, steps = tracking.panel, tracking.panel.steps
        level = tracking.league.by_step[panel.step]
        shots = np.stack([panel.made, panel.attempts, panel.attempts * level])
        running = np.pad(shots.cumsum(axis=1), ((0, 0), (1, 0), (0, 0)))
        lessons, distinct = [], np.zeros(2)
        for season in range(len(steps.years))[-SEASONS_LEARNT_FROM:]:
            in_season = np.flatnonzero(steps.season == season)
            played = steps.season[panel.step] == season
            players = np.unique(panel.player[played])
            distinct += panel.attempts[played].sum(axis=0)
            stop = panel.rows_before(players, in_season[-1] + 1) + 1
            for step in np.trim_zeros(in_season[::2]):
                start = np.maximum(panel.rows_before(players, step) + 1, panel.first_rows(players))
                left = start < stop
                days = spread_days(steps.first_day[step], steps.season_end[season])
                guess = self._guess(players[left], step, days, steps.years[season])
                made, attempts, levels = running[:, stop[left]] - running[:, start[left]]
                mean = guess.mean + levels / np.maximum(attempts, 1)
                lessons.append((guess.signs, mean, guess.variance, made, attempts))
        if not lessons:
            return []
        *guesses, made, attempts = map(np.concatenate, zip(*lessons, strict=True))
        # One shot follows the start of several months, and must count only once.
        once = np.minimum(distinct / np.maximum(attempts.sum(axis=0), 1), 1)
        return [*guesses, once * made, once * attempts]


def _regress(
    signs: Floats, mean: Floats, variance: Floats, made: Floats, attempts: Floats
) -> tuple[Floats, Floats]:
    """A logistic regression with a normal prior: its mode and covariance, by Newton's method."""
    weights, prior = np.zeros(signs.shape[1]), np.eye(signs.shape[1]) / CORRECTION_SD**2
    for _ in range(4):
        rate = expit(mean + signs @ weights)
        slope = rate * (1 - rate)
        rate += slope * (0.5 - rate) * variance  # An unsure logit's mean rate is nearer one half.
        precision = (signs.T * (attempts * slope)) @ signs + prior
        weights += np.linalg.solve(precision, signs.T @ (made - attempts * rate) - prior @ weights)
    return weights, np.linalg.inv(precision)
