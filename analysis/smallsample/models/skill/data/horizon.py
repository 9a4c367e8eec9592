"""Which games a forecast is about, judged from the calendar and the data, never the clock."""

from dataclasses import dataclass
from datetime import date, timedelta

from smallsample.models.skill.data.panel import day_number
from smallsample.tallies import Tallies
from smallsample.tallies.season_end import season_is_over, usual_season

SHORTEST_REST = timedelta(15)


@dataclass(frozen=True)
class Horizon:
    season_over: bool
    year: int
    opening: float
    """That season's first day."""
    season_length: float
    first_day: float
    last_day: float


def find_horizon(tallies: Tallies, today: date) -> Horizon:
    """The rest of the latest season, or all of the next one if that is over."""
    usual, over = usual_season(tallies), season_is_over(tallies, today)
    length = usual.closes - usual.opens
    year = max([*tallies.periods["year"], *tallies.playoffs.periods["year"]])
    if over:
        year += 1
        while usual.closing(year) <= today:
            year += 1
        opening = first = max(usual.opening(year), today + timedelta(1))
        last = opening + length
    else:
        opening = min(tallies.periods.filter(year=year)["first_game"])
        first = tallies.as_of + timedelta(1)
        last = max(usual.closing(year), first + SHORTEST_REST)
    return Horizon(
        over, year, day_number(opening), length.days, day_number(first), day_number(last)
    )
