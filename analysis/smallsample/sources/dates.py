"""Dates as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from itertools import pairwise
from pathlib import Path

import polars as pl

from smallsample.errors import SmallSampleError
from smallsample.sources.options import DateOrder
from smallsample.sources.table import Table

type Reading = dict[str, date]

_SPREADSHEET_EPOCH = date(1899, 12, 30)
_SPANISH_MONTHS = {"ene": "jan", "abr": "apr", "ago": "aug", "dic": "dec"}
_UNAMBIGUOUS = ("%Y %m %d", "%b %d %Y", "%d %b %Y", "%d %b %y", "%a %b %d %Y", "%a %d %b %Y")
_BY_ORDER: dict[DateOrder, tuple[str, ...]] = {
    "dmy": ("%d %m %Y", "%d %m %y"),
    "mdy": ("%m %d %Y", "%m %d %y"),
    "ymd": ("%y %m %d",),
}
_NEARLY_A_YEAR, _A_BREAK = timedelta(300), timedelta(45)
_IN_A_NAME = re.compile(
    r"(?<!\d)(?:(?:19|20)\d\d([-_. ]?)\d\d\1\d\d|\d\d?([-_. ])(?:\d\d?|[a-z]{3,10})\2(?:19|20)\d\d"
    r"|\d\d([-.])\d\d\3\d\d(?![-.]\d))(?!\d)",
    re.IGNORECASE,
)
_PASS_THE_ORDER = "Pass --date-order {}, or write dates as YYYY-MM-DD"


def parse_dates(table: Table, field: str, order: DateOrder | None) -> None:
    """Read a column of dates. Day and month keep one order throughout, and are never guessed."""
    texts = table.rows[field].drop_nulls().unique().to_list()
    readings = _readings(texts, order)
    best, *others = readings.values()
    if len(best) == len(texts):
        unsure = [text for text in texts if any(other[text] != best[text] for other in others)]
        table.refuse(pl.col(field).is_in(unsure), field, _reads_both_ways(readings))
    if field == "date" and not order:
        table.refuse(
            pl.col(field).is_in(_swapped(best)),
            field,
            "falls far from the other dates, and among them if day and month change places. "
            "Write it as YYYY-MM-DD",
        )
    table.parse(
        field,
        pl.col(field).replace_strict(best, default=None, return_dtype=pl.Date),
        "is not a date, or not in the order of the others. Use YYYY-MM-DD",
    )


def date_in_name(table: Table, path: Path, order: DateOrder | None) -> tuple[date, str] | None:
    """The date in a file's or a sheet's name, and the rest of the name.

    The names beside it may settle the order of day and month.
    """
    name = re.split(r"/|, sheet ", table.origin)[-1]
    if not _IN_A_NAME.search(name) and len(table.neighbours) == 1:
        name = path.name
    if not (found := _IN_A_NAME.search(name)):
        return None
    text = found[0]
    readings = _readings([text], order)
    if len({reading.get(text) for reading in readings.values()}) > 1:
        names = [*table.neighbours, *(other.name for other in path.parent.iterdir())]
        texts = {match[0] for name in names if (match := _IN_A_NAME.search(name))}
        readings = _readings(texts | {text}, order)
    day, *others = {reading.get(text) for reading in readings.values()}
    if others:
        raise SmallSampleError(
            f"{table.origin}: {text!r} in its name {_reads_both_ways(readings)}."
        )
    rest = re.sub(r"(?i)(\.[a-z]\w{1,6})+$|\(\d+\)|\bcop(y|ia)\b", "", name.replace(text, " "))
    return (day, rest.strip(" _-.")) if day else None


def is_dated(sheet: Table) -> bool:
    return sheet.has("date") or bool(_IN_A_NAME.search(sheet.origin.rpartition(", sheet ")[2]))


def _reads_both_ways(readings: dict[DateOrder, Reading]) -> str:
    first = {"dmy": "day", "mdy": "month", "ymd": "year"}
    ways = " and as ".join(f"{first[order]} first" for order in readings)
    return f"reads both as {ways}. " + _PASS_THE_ORDER.format(" or --date-order ".join(readings))


def _readings(texts: Iterable[str], order: DateOrder | None) -> dict[DateOrder, Reading]:
    """The orders that read the most of these texts."""
    readings: dict[DateOrder, Reading] = {one: {} for one in ([order] if order else _BY_ORDER)}
    for text in texts:
        words = _words(text)
        plain = _parse(words, _UNAMBIGUOUS)
        for one, reading in readings.items():
            if day := plain or _parse(words, _BY_ORDER[one]):
                reading[text] = day
    most = max(map(len, readings.values()))
    readings = {one: reading for one, reading in readings.items() if len(reading) == most}
    if "ymd" in readings and len(readings) > 1:
        # Days taken for years scatter a season over decades.
        likely = {one: days for one, days in readings.items() if _is_likely(days.values())}
        if "ymd" not in likely:
            del readings["ymd"]
        else:
            readings = likely
    return readings


def _is_likely(days: Iterable[date]) -> bool:
    ordered = sorted(days)
    gaps = [later - earlier > _NEARLY_A_YEAR for earlier, later in pairwise(ordered)]
    future = any(day > date.today() + _NEARLY_A_YEAR for day in ordered)
    return not future and 2 * sum(gaps) <= len(gaps) - any(gaps)


def _swapped(reading: Reading) -> list[str]:
    """Lone dates that were probably typed in the other order."""
    days, suspects = set(reading.values()), []
    for text, day in reading.items():
        if day.day <= 12 and len(days) > 2 and re.match(r"\d\d?\D+\d\d?\D", text):
            others, swapped = days - {day}, date(day.year, day.day, day.month)
            near = min(abs(swapped - other) for other in others) <= _A_BREAK
            if near and min(abs(day - other) for other in others) > _A_BREAK:
                suspects += [text] * (min(others) <= swapped <= max(others) + timedelta(14))
    return suspects


def _words(text: str) -> str:
    text = re.sub(r"[t\s]+\d\d?:\d\d.*|\bde\b", " ", text.lower()).strip()
    if serial := re.fullmatch(r"([1-6]\d{4})(\.\d+)?", text):
        text = str(_SPREADSHEET_EPOCH + timedelta(int(serial[1])))
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)(\.0)?$", r"\1 \2 \3", text)
    words = re.findall(r"\d+|[^\W\d_]+", text)
    return " ".join(w if w.isdigit() else _SPANISH_MONTHS.get(w[:3], w[:3]) for w in words)


def _parse(words: str, patterns: Iterable[str]) -> date | None:
    for pattern in patterns:
        with suppress(ValueError):
            day = datetime.strptime(words, pattern).date()
            return day if 1900 <= day.year < 2100 else None
    return None
