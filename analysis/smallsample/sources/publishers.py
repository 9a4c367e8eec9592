"""Publishers whose tables go by names, told by headers that a coach would not choose.

A credit makes a site public by default, so a table that could be anyone's has none.
"""

from dataclasses import dataclass, field, replace

from smallsample.basketball.leagues import league_named
from smallsample.sources.headers import simplify
from smallsample.sources.options import YearIs
from smallsample.sources.table import Table
from smallsample.tallies import Credit


@dataclass(frozen=True)
class Publisher:
    credit: Credit = field(default_factory=Credit)
    signatures: tuple[str, ...] = ()
    """Sets of headers, any one of which marks its tables."""
    year_is: YearIs | None = None
    blank_is_zero: bool = False
    surname_first: bool = False


def feed_credit(league: str) -> Credit:
    """Of the feeds in stats.nba.com's layouts, which each league publishes for itself."""
    return Credit(*(league_named(league).feed or league_named("NBA").feed or ()))


_REFERENCE = Publisher(Credit("Basketball-Reference", "https://www.basketball-reference.com"))
_PUBLISHERS = (
    # Its copies for R name a season by its end. Other copies differ.
    replace(_REFERENCE, signatures=("lg x3pa", "lg seasid"), year_is="end"),
    replace(
        _REFERENCE,
        signatures=("rk age team", "age tm g mp", "rk age tm", "season age lg gs", "gcar gmsc"),
    ),
    Publisher(
        Credit("Sports-Reference", "https://www.sports-reference.com"),
        ("rk gs mp trb", "rk gcar gtm", "season conf gs mp trb"),
    ),
    Publisher(
        Credit("EuroLeague", "https://www.euroleaguebasketball.net"),
        ("fieldgoalsmade3", "gamecode phase", "seasoncode valuation"),
        year_is="start",
        surname_first=True,
    ),
    Publisher(Credit("PBP Stats", "https://www.pbpstats.com"), ("ftpoints",), blank_is_zero=True),
    Publisher(Credit("Bart Torvik", "https://barttorvik.com"), ("pid conf tpm yr",), year_is="end"),
    Publisher(feed_credit("NBA"), ("matchup gamedate wl",)),
)


def publisher_of(table: Table) -> Publisher:
    headers = set(map(simplify, table.all_headers))
    signed = (p for p in _PUBLISHERS for marks in p.signatures if headers >= set(marks.split()))
    return next(signed, Publisher())
