"""The seasons of games for which no file names one. A season ends at a long gap."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date, timedelta
from itertools import pairwise

from smallsample.basketball.seasons import season_label, start_year

WINTER_TURN = (8, 1)
_NO_BREAK, _LONGEST_RUN = timedelta(30), timedelta(300)
"""Games so close are of one season, unless play never stops."""
_SUMMER_OFF, _WINTER_OFF = 90, 150
"""The fewest days between two seasons, where the data shows nothing else."""
_LONE, _NEARLY_A_YEAR = timedelta(120), timedelta(300)


def played_within_a_year(days: Collection[date]) -> bool:
    """Whether seasons end in the winter, and not in the summer."""
    ordered = sorted(days)
    summer, winter = (_shortest_gap(ordered, turn) for turn in (WINTER_TURN, (1, 1)))
    if summer and winter and summer != winter:
        return winter > max(summer, 2 * _NO_BREAK.days)
    if summer and not winter:
        return summer < _SUMMER_OFF
    months = {day.month for day in ordered}
    if winter and not summer and winter < _WINTER_OFF:
        return False
    return (bool(months & {6, 7}) and not months & {11, 12, 1, 2}) or months == {5}


def seasons_of(
    days: Collection[date], known: Mapping[date, str], one_year: bool, turn: tuple[int, int] | None
) -> dict[date, str]:
    """Each day's season. With a league's own `turn` of the year, the calendar alone decides."""

    def by_calendar(day: date) -> str:
        before_turn = not one_year and day < date(day.year, *(turn or WINTER_TURN))
        return season_label(day.year - before_turn, not one_year)

    seasons = {}
    for run in _runs(sorted({*days, *known})):
        named = {known[day] for day in run if day in known}
        whole = not turn and len(named) <= 1 and run[-1] - run[0] <= _LONGEST_RUN
        shared = min(named, default=by_calendar(run[0] + (run[-1] - run[0]) / 2))
        for day in run:
            fits = whole and 0 <= day.year - start_year(shared) <= 1
            seasons[day] = known.get(day) or (shared if fits else by_calendar(day))
    return seasons


def mistyped_year(day: date, others: Collection[date]) -> bool:
    """Whether a date stands alone in a way that a season's first game would not."""
    if day > date.today() + _NEARLY_A_YEAR:
        return True
    gap = min((abs(day - other) for other in others), default=timedelta(0))
    if gap <= _LONE or gap > _NEARLY_A_YEAR:
        return gap > _LONE
    a_year_on = day + timedelta(365)
    return day < max(others) and min(abs(a_year_on - other) for other in others) <= _NO_BREAK


def _shortest_gap(days: Sequence[date], turn: tuple[int, int]) -> int | None:
    """Between two games on either side of that day of the year."""
    gaps = [
        (later - earlier).days
        for earlier, later in pairwise(days)
        if any(earlier < date(year, *turn) <= later for year in (earlier.year, earlier.year + 1))
    ]
    return min(gaps, default=None)


def _runs(days: Sequence[date]) -> Iterator[Sequence[date]]:
    starts = [n for n, day in enumerate(days) if n == 0 or day - days[n - 1] > _NO_BREAK]
    return (days[start:end] for start, end in pairwise([*starts, len(days)]))
