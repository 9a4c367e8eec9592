"""One site holds one league, whose players go by one publisher's ids."""

from collections.abc import Sequence
from dataclasses import replace

from smallsample.basketball.leagues import NBA, league_named
from smallsample.basketball.seasons import spans_new_year
from smallsample.errors import SmallSampleError
from smallsample.sources.options import OWN_SITE
from smallsample.sources.publishers import feed_credit
from smallsample.sources.rows import Rows
from smallsample.tallies.manifest import Credit, Manifest

FROM_NAMES = "names"
"""The ids of a site begun from dated tables of one's own."""

_ISSUERS = {"nba": "NBA.com's ids", "espn": "ESPN's ids", FROM_NAMES: "their names"}


def admit(manifest: Manifest, tables: Sequence[Rows], league: str | None) -> Manifest:
    """The site's league once these tables are in, or a refusal if they belong to another."""
    name, credit, ids = manifest.league, manifest.credit, manifest.ids
    has_counts = bool(manifest.seasons or manifest.playoffs)
    # Files with ids go first, as the others are matched to them by name.
    for table in sorted(tables, key=lambda table: (not table.ids, table.origin)):
        for claimed in filter(None, (table.league, league)):
            if name and claimed.casefold() != name.casefold():
                raise SmallSampleError(
                    f"{table.origin} is {claimed} data, and this site's is {name}. {OWN_SITE}"
                )
            name = name or claimed
        if ids and table.ids and table.ids != ids:
            raise SmallSampleError(
                f"{table.origin} knows players by {_ISSUERS[table.ids]}, and this site by "
                f"{_ISSUERS[ids]}. The two never mix. {OWN_SITE}"
            )
        if table.ids:
            credit = credit if ids else table.credit
        elif ids in ("", FROM_NAMES) and (table.games or table.totals.height):
            # One table of the owner's own makes the site's players private.
            credit = (credit if has_counts else table.credit) if table.credit.name else Credit()
            has_counts = True
        ids = ids or table.ids or (FROM_NAMES if table.games else "")
    if ids == "nba":
        name = name or (NBA.name if any(table.games for table in tables) else "")
        credit = feed_credit(name)
    return replace(manifest, league=name, credit=credit, ids=ids)


def refuse_mixed_seasons(seasons: set[str], league: str) -> None:
    """Seasons are told apart by their start year, so all must be written one way."""
    short = sorted(season for season in seasons if not spans_new_year(season))
    calendar = league_named(league).calendar
    if short and ((calendar and calendar.spans_new_year) or len(short) < len(seasons)):
        raise SmallSampleError(
            f"Season {short[0]} is written as one year, and this site has seasons that span two, "
            "such as 2024-25. Name the season in the same way with --season."
        )
