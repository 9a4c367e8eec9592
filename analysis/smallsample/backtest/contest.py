"""The contest's rounds: what was known at each cut, and what was shot in the rest of the season."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
import polars as pl

from smallsample.models.skill.data.panel import Floats, Panel, day_number
from smallsample.tallies import Tallies
from smallsample.tallies.season_end import usual_season

CUT_DAY = 15
LEAST_PLAYED, LEAST_LEFT = timedelta(14), timedelta(45)
"""Of the usual season, before and after a cut. A short season need only have a third left."""
LEAGUE_HALF_LIFE = 200.0


@dataclass(frozen=True)
class Round:
    year: int
    cut: date
    before_season: bool


class Contest:
    """Regular seasons only. Counts are (round, player, shot), with every listed player."""

    def __init__(self, panel: Panel, rounds: list[Round]) -> None:
        self.panel, self.rounds, self.shots = panel, rounds, panel.skills.shots
        steps = panel.steps
        self._counts = np.zeros((len(self.shots), 2, len(steps.year), len(panel.players)))
        self._counts[:, :, panel.step, panel.player] = np.stack([panel.made.T, panel.attempts.T], 1)
        cuts = np.array([day_number(one.cut) for one in rounds])
        self.days_ago: Floats = cuts[:, None] - steps.last_day
        """Round, step; as is `seasons_ago`."""
        self.seasons_ago = np.array([one.year for one in rounds])[:, None] - steps.year
        self._known = (self.days_ago >= 0) & ~steps.playoffs

        rest = (self.days_ago < 0) & (self.seasons_ago == 0) & ~steps.playoffs
        self.made, self.attempts = np.moveaxis(rest @ self._counts, 0, -1)
        played = np.zeros(self._counts.shape[2:])
        played[panel.step, panel.player] = 1
        latest = np.where(self._known, steps.year, 0).max(axis=1, keepdims=True)
        self.plays = (rest | self._known & (steps.year == latest)) @ played > 0
        """Who plays on, or was last seen on a roster: a team's forecast cannot know who leaves."""
        made, attempts = self.totals(self.decay(LEAGUE_HALF_LIFE)).sum(axis=2, keepdims=True)
        self.league_rate: Floats = np.broadcast_to(made / attempts, self.made.shape)

    def totals(self, weights: Floats, shots: slice = slice(None)) -> Floats:
        """Makes and attempts before each cut, weighted by (round, step): all a baseline sees."""
        return np.moveaxis((weights * self._known) @ self._counts[shots], 0, -1)

    def decay(self, half_life: float) -> Floats:
        return 0.5 ** (self.days_ago.clip(0) / half_life)


def make_rounds(tallies: Tallies, years: Iterable[int]) -> list[Round]:
    """The day before each season's first game, then the middle of its calendar's inner months."""
    usual, rounds = usual_season(tallies), []
    least_left = min(LEAST_LEFT, (usual.closes - usual.opens) / 3)
    for year in years:
        season = tallies.periods.filter(year=year)
        first, last = season.select(pl.min("first_game"), pl.max("last_game")).row(0)
        earliest = max(usual.opening(year) + LEAST_PLAYED, first)
        latest = min(usual.closing(year) - least_left, last - timedelta(1))
        days = (date(y, month, CUT_DAY) for y in (year, year + 1) for month in range(1, 13))
        rounds.append(Round(year, first - timedelta(1), before_season=True))
        rounds += [Round(year, day, False) for day in days if earliest <= day <= latest]
    return rounds
