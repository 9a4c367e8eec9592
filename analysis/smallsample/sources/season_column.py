"""A row's season, from a column that may give only a year."""

import re
from contextlib import suppress

import polars as pl

from smallsample.basketball.leagues import league_named
from smallsample.basketball.seasons import (
    YEAR,
    parse_season,
    season_labels,
    spans_new_year,
    start_year,
)
from smallsample.errors import SmallSampleError
from smallsample.sources.cells import each_distinct
from smallsample.sources.options import Options, YearIs
from smallsample.sources.publishers import publisher_of
from smallsample.sources.table import Table

_LONE_YEAR = pl.col("season").str.len_bytes() == 4


def read_season(table: Table, options: Options, league: str = "") -> None:
    """Set `season` from its column, or else from the option. It may stay null."""
    dated = table.rows["date"].dtype == pl.Date and table.any(pl.col("date").is_not_null())
    # Beside dates a year says nothing new, and may be a year of birth or of school.
    for other in ("season_id", *["year"] * (not dated)):
        if not table.has("season") and table.any(each_distinct(table, other, _label).is_not_null()):
            table.use_as("season", other)
    label = each_distinct(table, "season", _label)
    table.parse("season", label, "is not a season. Write 2024-25, or 2024")
    if table.any(_LONE_YEAR):
        table.year_is = _what_years_are(table, options, league, dated)
        if table.year_is != "whole":
            labels = season_labels(YEAR - int(table.year_is == "end"))
            table.set(season=pl.when(_LONE_YEAR).then(labels).otherwise("season"))
    table.set(season=pl.col("season").fill_null(pl.lit(options.season, pl.String)))


def _label(text: str) -> str | None:
    """Also of EuroLeague's E2024, of stats.nba.com's 22024, and with a star for an honour."""
    with suppress(ValueError):
        text = f"{float(text):g}"
    return parse_season(re.sub(r"^(?:[EU]|[1-6])(?=\d{4}$)|\s*[*★]$", "", text))


def _what_years_are(table: Table, options: Options, league: str, dated: bool) -> YearIs:
    years = table.rows.filter(_LONE_YEAR).select(YEAR).to_series().unique().to_list()
    if options.year_is:
        return options.year_is
    if options.season:
        start = start_year(options.season)
        if not spans_new_year(options.season):
            return "whole"
        if years in ([start], [start + 1]):
            return "start" if years == [start] else "end"
    calendar = league_named(league or options.league or options.site_league).calendar
    if calendar and not calendar.spans_new_year:
        return "whole"
    if table.headers["season"] == table.headers.get("season_id"):
        return "start"
    if known := publisher_of(table).year_is or options.years_were.get(table.origin):
        return known
    if dated:
        day = pl.col("date").dt
        if table.any(day.year() < YEAR):
            return "end"
        if table.any(day.year() > YEAR):
            return "start"
        if not calendar:
            return "whole"
        return "end" if table.any(day.month() < calendar.opens[0] - 1) else "start"
    year = max(years)
    raise SmallSampleError(
        f"{table.origin}, column {table.headers['season']}: {year} could be either of two seasons. "
        f"Pass --year-is end if it means {year - 1}-{year % 100:02}, --year-is start if "
        f"{year}-{(year + 1) % 100:02}, or --year-is whole if the season was played within {year}."
    )
