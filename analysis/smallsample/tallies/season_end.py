"""When a league usually plays, and whether its latest season is over."""

from dataclasses import dataclass
from datetime import date, timedelta
from statistics import median_low

import polars as pl

from smallsample.basketball.calendar import SUMMER, WINTER
from smallsample.basketball.seasons import spans_new_year
from smallsample.tallies.selection import Tallies

LONGEST_BREAK = timedelta(45)
EARLY_END = timedelta(15)
"""How much sooner than usual a season may end."""
PATTERN_SEASONS = 3
"""Enough that one season cut short or drawn out does not set the pattern."""


@dataclass(frozen=True)
class UsualSeason:
    opens: timedelta
    """After the first day of the year in which the season starts, as is `closes`."""
    closes: timedelta
    games: int
    """For each team; 0 if unknown."""

    def opening(self, year: int) -> date:
        return date(year, 1, 1) + self.opens

    def closing(self, year: int) -> date:
        return date(year, 1, 1) + self.closes


def usual_season(tallies: Tallies) -> UsualSeason:
    """From the league's calendar, or else its earlier seasons, or else a common calendar."""
    *earlier, (year, _, _) = _seasons(tallies)
    calendar = tallies.league.calendar or (WINTER if spans_new_year(tallies.season) else SUMMER)
    new_year = date(year, 1, 1)
    usual = UsualSeason(
        calendar.opening(year) - new_year, calendar.closing(year) - new_year, calendar.games or 0
    )
    patterns = [
        (first - date(year, 1, 1), last - date(year, 1, 1), max(_team_games(tallies, year)))
        for year, first, last in earlier
        # Records that stop in the first half of a season do not show where it ends.
        if last - date(year, 1, 1) > (usual.opens + usual.closes) / 2
    ][-PATTERN_SEASONS:]
    if tallies.league.calendar or not patterns:
        return usual
    return UsualSeason(*map(median_low, zip(*patterns, strict=True)))


def season_is_over(tallies: Tallies, today: date) -> bool:
    """Whether the latest regular season has no games left. `today` may lie after its last."""
    year, _, last_game = _seasons(tallies)[-1]
    dated = tallies.periods.filter(year=year)["dated"].all()
    if not dated or year in tallies.playoffs.periods["year"] or today - last_game > LONGEST_BREAK:
        return True
    usual, games = usual_season(tallies), _team_games(tallies, year)
    if last_game >= usual.closing(year) and not tallies.league.calendar:
        return True
    # Teams draw level only at the end, however many games that season had.
    played_out = min(games) >= usual.games or (len(games) > 2 and min(games) == max(games))
    return played_out and last_game >= usual.closing(year) - EARLY_END


def _seasons(tallies: Tallies) -> list[tuple[int, date, date]]:
    """Each season's year, first game and last."""
    spans = tallies.periods.group_by("year").agg(pl.min("first_game"), pl.max("last_game"))
    return spans.sort("year").rows()


def _team_games(tallies: Tallies, year: int) -> list[int]:
    """How many games each team has played. Without teams, the data is taken to be of one."""
    teams = tallies.teams.filter(year=year, side="for").group_by("team").agg(pl.sum("games"))
    return teams["games"].to_list() or [int(tallies.periods.filter(year=year)["games"].sum())]
