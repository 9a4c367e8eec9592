"""The contest's rounds: what was known at each cut, and what was shot in the rest of the season."""

from collections.abc import Iterable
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

    def totals(self, weights: Floats) -> tuple[Floats, Floats]:
        """Each player's weighted makes and attempts, with one column per shot."""
        made, attempts = (
            sum_by(self.player, counts * weights[:, None], self.players)
            for counts in (self.made, self.attempts)
        )
        return made, attempts


@dataclass(frozen=True)
class Round:
    """Arrays have a row per listed player, in the panel's order, and a column per shot."""

    season: str
    cut: date
    opening: bool
    """Whether the cut is before the season's first game."""
    history: History
    league_rate: Floats
    plays: np.ndarray
    made: Floats
    attempts: Floats


def cuts_of(tallies: Tallies, year: int) -> list[date]:
    """The day before the season's first game, then each month's cut that falls within it."""
    season = tallies.periods.filter(year=year)
    first, last = season.select(pl.min("first_game"), pl.max("last_game")).row(0)
    days = sorted(date(y, month, CUT_DAY) for y in (year, year + 1) for month in CUT_MONTHS)
    return [first - timedelta(days=1), *(day for day in days if first <= day < last)]


def make_rounds(tallies: Tallies, panel: Panel, years: Iterable[int]) -> list[Round]:
    return [_round(panel, year, cut) for year in years for cut in cuts_of(tallies, year)]


def _round(panel: Panel, year: int, cut: date) -> Round:
    steps, players = panel.steps, len(panel.players)
    days_ago = (day_number(cut) - steps.last_day)[panel.step]
    seasons_ago = (year - steps.years[steps.season])[panel.step]
    known, rest = days_ago >= 0, (days_ago < 0) & (seasons_ago == 0)
    columns = (panel.player, days_ago, seasons_ago, panel.made, panel.attempts)
    history = History(players, *(column[known] for column in columns))  # type: ignore[arg-type]
    weights = 0.5 ** (history.days_ago / LEAGUE_HALF_LIFE)
    return Round(
        season=steps.labels[steps.years.tolist().index(year)],
        cut=cut,
        opening=not (history.seasons_ago == 0).any(),
        history=history,
        league_rate=weights @ history.made / (weights @ history.attempts),
        plays=np.bincount(panel.player[rest], minlength=players) > 0,
        made=sum_by(panel.player[rest], panel.made[rest], players),
        attempts=sum_by(panel.player[rest], panel.attempts[rest], players),
    )
