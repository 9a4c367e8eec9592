"""The contest's rounds: what was known at each cut, and what was shot in the rest of the season."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date, timedelta

import numpy as np
import polars as pl

from smallsample.models.skill.panel import Floats, Ints, Panel, day_number, sum_by
from smallsample.tallies import Tallies

CUT_MONTHS = (11, 12, 1, 2)
CUT_DAY = 15
LEAGUE_HALF_LIFE = 200.0


@dataclass(frozen=True)
class History:
    """Every shot before a cut, a row per player and half-month. It is all that a baseline sees."""

    players: int
    player: Ints
    days_ago: Floats
    seasons_ago: Ints
    made: Floats
    attempts: Floats

    def totals(self, weighting: "Weighting") -> tuple[Floats, Floats]:
        """Each player's weighted makes and attempts, with one column per shot."""
        weights = weighting(self)
        made, attempts = (
            sum_by(self.player, counts * weights[:, None], self.players)
            for counts in (self.made, self.attempts)
        )
        return made, attempts


type Weighting = Callable[[History], Floats]


class Round:
    """Arrays have a row per listed player, in the panel's order, and a column per shot."""

    def __init__(self, panel: Panel, year: int, cut: date) -> None:
        steps, players = panel.steps, len(panel.players)
        self._panel, self.cut = panel, cut
        self._days_ago = day_number(cut) - steps.last_day
        self._seasons_ago = year - steps.years[steps.season]
        self.season = steps.labels[steps.years.tolist().index(year)]
        self.before_season = bool((self._days_ago[self._seasons_ago == 0] < 0).all())

        history = self.history()
        weights = 0.5 ** (history.days_ago / LEAGUE_HALF_LIFE)
        self.league_rate: Floats = weights @ history.made / (weights @ history.attempts)

        rest = ((self._days_ago < 0) & (self._seasons_ago == 0))[panel.step]
        self.plays = np.bincount(panel.player[rest], minlength=players) > 0
        self.made = sum_by(panel.player[rest], panel.made[rest], players)
        self.attempts = sum_by(panel.player[rest], panel.attempts[rest], players)

    def history(self) -> History:
        panel = self._panel
        known = np.flatnonzero(self._days_ago[panel.step] >= 0)
        return History(
            players=len(panel.players),
            player=panel.player[known],
            days_ago=self._days_ago[panel.step[known]],
            seasons_ago=self._seasons_ago[panel.step[known]],
            made=panel.made[known],
            attempts=panel.attempts[known],
        )


def cuts_of(tallies: Tallies, year: int) -> list[date]:
    """The day before the season's first game, then each month's cut that falls within it."""
    season = tallies.periods.filter(year=year)
    first, last = season.select(pl.min("first_game"), pl.max("last_game")).row(0)
    days = sorted(date(y, month, CUT_DAY) for y in (year, year + 1) for month in CUT_MONTHS)
    return [first - timedelta(days=1), *(day for day in days if first <= day < last)]


def make_rounds(tallies: Tallies, panel: Panel, years: Iterable[int]) -> list[Round]:
    return [Round(panel, year, cut) for year in years for cut in cuts_of(tallies, year)]
