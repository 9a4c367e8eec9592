"""Tables that do not say their phase, and run on past the end of the regular season."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

import polars as pl

from smallsample.basketball.calendar import Calendar
from smallsample.basketball.leagues import NBA, league_named
from smallsample.basketball.seasons import spans_new_year, start_year
from smallsample.errors import SmallSampleError
from smallsample.sources.publishers import feed_credit
from smallsample.sources.report import Omissions
from smallsample.sources.rows import NAMED_BY_DATE, SCHEDULE, Rows, among
from smallsample.tallies.season_end import EARLY_END
from smallsample.tallies.store import Stored

_LATE_END = timedelta(7)
_PLAY_IN = timedelta(10)
"""At most so long lies between a regular season and its playoffs."""


def regular_only(stored: Stored, tables: Sequence[Rows], omissions: Omissions) -> list[Rows]:
    """Leave out the games that cannot be regular season, and stop at those that may not be."""
    unsaid = [not table.says_phase and bool(table.games) for table in tables]
    if not any(unsaid):
        return list(tables)
    regular, playoffs = ([stored.phase(phase).games.select(*SCHEDULE)] for phase in (False, True))
    for table in (table for table in tables if table.says_phase):
        games = table.games.distinct(*SCHEDULE)
        regular.append(games.remove(table.in_playoffs))
        playoffs.append(games.filter(table.in_playoffs))
    known = pl.concat(regular), pl.concat(playoffs)
    return [
        _checked(table, stored.manifest.league, *known, omissions) if check else table
        for table, check in zip(tables, unsaid, strict=True)
    ]


def _checked(
    table: Rows, league: str, regular: pl.DataFrame, playoffs: pl.DataFrame, omissions: Omissions
) -> Rows:
    outside: set[date] = set()
    games = table.games.distinct(*SCHEDULE).remove(among(regular["game_id"]))
    for (season,), played in games.group_by("season"):
        calendar = league_named(league).calendar
        if not league and table.credit == feed_credit(NBA.name) and spans_new_year(season):
            calendar = NBA.calendar
        days = set(played["date"])
        official = set(regular.filter(season=season).remove(NAMED_BY_DATE)["date"])
        first_playoff = min(playoffs.filter(season=season)["date"], default=None)
        if official and first_playoff and first_playoff - max(official) <= _PLAY_IN:
            outside |= {day for day in days if day > max(official) or _is_a_day_off(day, official)}
            continue
        end = _end(season, calendar, official, first_playoff)
        late = {day for day in days if day > end} | _beyond_a_full_season(table, season, calendar)
        if late:
            raise SmallSampleError(
                f"{table.origin} has {len(late)} day(s) of games from {min(late)}, when the "
                f"regular season of {season} may be over, and does not say which are playoffs. Add "
                "a phase column or the league's game ids or, if they are all one kind, pass "
                "--phase regular or --phase playoffs."
            )
    kept = table.games.filter(~pl.col("date").is_in(list(outside)))
    omissions.rows += {"not of the stored regular season": len(table.games) - len(kept)}
    return replace(table, games=kept)


def _beyond_a_full_season(table: Rows, season: str, calendar: Calendar | None) -> set[date]:
    if not (calendar and calendar.games):
        return set()
    days = table.games.distinct("season", "team", "date").filter(season=season).drop_nulls("team")
    return set(days.filter(pl.col("date").rank().over("team") > calendar.games)["date"])


def _is_a_day_off(day: date, official: set[date]) -> bool:
    """As a cup final's is, in a season of nearly daily games."""
    daily = len(official) > 0.8 * (max(official) - min(official)).days
    return daily and day not in official and day > min(official)


def _end(
    season: str, calendar: Calendar | None, official: set[date], playoffs: date | None
) -> date:
    """The last day that can be taken for regular season."""
    ends = [playoffs - timedelta(1)] if playoffs else []
    if calendar:
        closing = calendar.closing(start_year(season))
        over = official and max(official) >= closing - EARLY_END
        ends.append(max(official) if over else closing + _LATE_END)
    return min(ends, default=date.max)
