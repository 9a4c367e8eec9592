"""Season labels: 2024-25 for a season that spans the new year, and 2024 for one that does not."""

import re

import polars as pl

from smallsample.errors import SmallSampleError


def season_label(year: int, spans_new_year: bool = True) -> str:
    return f"{year}-{(year + 1) % 100:02}" if spans_new_year else str(year)


def season_labels(year: pl.Expr, spans_new_year: bool = True) -> pl.Expr:
    """`season_label` for a column of years."""
    labels = {start: season_label(start, spans_new_year) for start in range(1899, 2100)}
    return year.replace_strict(labels, default=None, return_dtype=pl.String)


def start_year(season: str) -> int:
    return int(season[:4])


def spans_new_year(season: str) -> bool:
    return "-" in season


YEAR = pl.col("season").str.head(4).cast(pl.Int64)
"""`start_year` of a row's season."""


def parse_season(text: str) -> str | None:
    """The label of 2024-25, 2024/25, 2024-2025 or 2024."""
    match = re.fullmatch(
        r"((?:19|20)[0-9]{2})(?:\.0|\s*[-/–]\s*([0-9]{2}|[0-9]{4}))?", text.strip()
    )
    if not match or (match[2] and not str(int(match[1]) + 1).endswith(match[2])):
        return None
    return season_label(int(match[1]), spans_new_year=bool(match[2]))


def named_season(text: str) -> str:
    """The label of a season that the user gives."""
    if label := parse_season(text):
        return label
    raise SmallSampleError(
        f"{text!r} is not a season. Write 2024-25, or 2024 for one played within a year."
    )
