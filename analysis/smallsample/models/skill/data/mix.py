"""Shots that are a mix of skills, such as all twos: each player's shares, and what they imply."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from smallsample.models.skill.data.panel import Floats, Ints, Panel

HALF_LIFE_GAMES = 25.0
PADDING = 15.0
"""Attempts at the shares that are usual for a player of his size."""
STEADINESS = 40.0
"""His shares to come vary around his recent ones as the shares of this many attempts would."""
LEAGUE_PADDING = 100.0
SIZE_RIDGE = 1000.0
LEAST_SHARE = 0.02


@dataclass(frozen=True)
class Blend:
    """How each shot's logit follows from the skills, to first order. Arrays start with the row."""

    shift: Floats
    """What taking easier or harder shots than the league adds: row, shot."""
    loading: Floats
    """Row, shot, skill."""
    variance: Floats
    """What not knowing his shares exactly adds: row, shot."""
    variance_to_come: Floats
    """What their wandering adds to that in a forecast."""


class Mix:
    def __init__(self, panel: Panel, size: Floats) -> None:
        self._skills = skills = panel.skills
        attempts = panel.attempts[:, skills.columns]
        self._shares = {
            column: _Shares(panel, size, attempts[:, skills.members[column]])
            for column, shot in enumerate(skills.shots)
            if shot not in skills.names
        }

    def blend(self, player: Ints, known: Ints, season: Ints, level: Floats) -> Blend:
        """With each player's shares as they were at a row, and the league's logits."""
        skills = self._skills
        shift, variance, to_come = np.zeros((3, *level.shape))
        loading = np.tile(skills.members.astype(float), (len(player), 1, 1))
        for shot, shares in self._shares.items():
            members = skills.members[shot]
            own, attempts = shares.at(player, known, season)
            rates = expit(level[:, skills.columns][:, members])
            rate = np.vecdot(own, rates)
            slope = rate * (1 - rate)
            shift[:, shot] = logit(rate) - logit(np.vecdot(shares.league[season], rates))
            loading[:, shot, members] = own * rates * (1 - rates) / slope[:, None]
            between = np.vecdot(own, (rates - rate[:, None]) ** 2) / slope**2
            variance[:, shot] = between / (attempts + PADDING)
            to_come[:, shot] = between / STEADINESS
        return Blend(shift, loading, variance, to_come)


class _Shares:
    def __init__(self, panel: Panel, size: Floats, attempts: Floats) -> None:
        total, season = attempts.sum(axis=1, keepdims=True), panel.steps.season[panel.step]
        overall = (attempts.sum(axis=0) + 1) / (attempts.sum() + attempts.shape[1])
        self.league = np.empty((len(panel.steps.years), len(overall)))
        self.league[season] = _as_shares(panel.by_season(attempts) + LEAGUE_PADDING * overall)
        usual, sizes = total * self.league[season], size[panel.player]
        slopes = sizes @ (attempts - usual) / (sizes**2 @ total + SIZE_RIDGE)
        self._by_size = (overall + np.outer(size, slopes)).clip(LEAST_SHARE) / overall
        # From both sides, or learning a newcomer's shares would look like a change in them.
        self._sums = panel.sums_around(np.hstack([attempts, usual]), HALF_LIFE_GAMES)

    def at(self, player: Ints, known: Ints, season: Ints) -> tuple[Floats, Floats]:
        """Each player's shares, and the attempts behind them. They follow the league's trend."""
        league, (own, usual) = self.league[season], np.hsplit(self._sums[known], 2)
        padding = PADDING * league
        ratios = (own + padding * self._by_size[player]) / (usual + padding)
        return _as_shares(league * ratios), own.sum(axis=1)


def _as_shares(values: Floats) -> Floats:
    return values / values.sum(axis=1, keepdims=True)
