"""Dates as people and spreadsheets write them."""

import re
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Literal

import polars as pl

from smallsample.sources.table import Table

DateOrder = Literal["dmy", "mdy"]

_SPREADSHEET_EPOCH = date(1899, 12, 30)
_SPANISH_MONTHS = {"ene": "jan", "abr": "apr", "ago": "aug", "dic": "dec"}
_UNAMBIGUOUS = ("%Y %m %d", "%b %d %Y", "%d %b %Y", "%d %b %y", "%a %b %d %Y")
_BY_ORDER = {"dmy": ("%d %m %Y", "%d %m %y"), "mdy": ("%m %d %Y", "%m %d %y")}


def parse_dates(table: Table, field: str, order: DateOrder | None) -> None:
    """Read a column of dates. Day and month keep one order throughout, and are never guessed."""
    texts = table.rows[field].drop_nulls().unique().to_list()

    def read_as(order: DateOrder) -> tuple[int, pl.Expr]:
        days = {text: day for text in texts if (day := _parse_date(text, order))}
        return len(days), pl.col(field).replace_strict(days, default=None, return_dtype=pl.Date)

    readings = [read_as(order)] if order else [read_as("dmy"), read_as("mdy")]
    if [count for count, _ in readings] == [len(texts)] * 2:
        table.refuse(
            readings[0][1] != readings[1][1],
            field,
            "reads both as day first and as month first. "
            "Pass --date-order dmy or --date-order mdy, or write dates as YYYY-MM-DD",
        )
    _, best = max(readings, key=lambda reading: reading[0])
    table.parse(field, best, "is not a date, or not in the order of the others. Use YYYY-MM-DD")


def _parse_date(text: str, order: DateOrder) -> date | None:
    text = re.sub(r"[t\s]+\d\d?:\d\d.*|\bde\b", " ", text.lower()).strip()
    if serial := re.fullmatch(r"([1-6]\d{4})(\.\d+)?", text):
        return _SPREADSHEET_EPOCH + timedelta(int(serial[1]))
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)(\.0)?$", r"\1 \2 \3", text)
    words = re.findall(r"\d+|[^\W\d]+", text)
    text = " ".join(w if w.isdigit() else _SPANISH_MONTHS.get(w[:3], w[:3]) for w in words)
    for pattern in _UNAMBIGUOUS + _BY_ORDER[order]:
        with suppress(ValueError):
            day = datetime.strptime(text, pattern).date()
            return day if 1900 <= day.year < 2100 else None
    return None
