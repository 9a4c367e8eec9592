"""Which games a forecast is about, judged from the data and the date asked for, never the clock."""

from dataclasses import dataclass

import numpy as np

from smallsample.models.skill.panel import YEAR, Floats, Steps

USUAL_LENGTH = 170.0
"""Days in a season, for a league that has not finished one yet."""
LONGEST_BREAK = 45.0
SHORTEST_REST = 15.0
POINTS = 6


@dataclass(frozen=True)
class Horizon:
    season_over: bool
    year: int
    days: Floats
    """Evenly spread over the games to come."""
    days_in: Floats
    """The same days, counted from that season's first game."""


def spread_days(first: float, last: float) -> Floats:
    return first + (last - first) * (np.arange(POINTS) + 0.5) / POINTS


def find_horizon(steps: Steps, today: float) -> Horizon:
    """The rest of the latest season, or all of the next one if that is over."""
    start, last_game, year = steps.season_start[-1], steps.last_day[-1], int(steps.years[-1])
    # Three seasons back, so that one cut short or drawn out does not set the pattern.
    lengths = (steps.season_end - steps.season_start)[-4:-1]
    length = float(np.median(lengths)) if lengths.size else USUAL_LENGTH
    games = np.bincount(steps.season, steps.games)
    all_played = 0 < games[-4:-1].max(initial=0) <= games[-1]
    over = bool(
        not steps.dated[-1]
        or today - last_game > LONGEST_BREAK
        or (all_played and last_game - start > length - SHORTEST_REST)
    )
    if over:
        years_on = max(1, int(np.ceil((today - start - length) / YEAR)))
        start, year = start + years_on * YEAR, year + years_on
        days = spread_days(start, start + length)
    else:
        days = spread_days(last_game, max(start + length, last_game + SHORTEST_REST))
    return Horizon(over, year, days, days - start)
