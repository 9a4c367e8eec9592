"""Numbers, dates and lists as a language writes them. `site/scripts/words.js` mirrors this."""

from collections.abc import Callable, Iterable
from datetime import date
from functools import cache, partial
from typing import Any

from babel import Locale, dates, lists, numbers

MISSING = "–"


class Formats:
    def __init__(self, language: str) -> None:
        self.locale = Locale.parse(language, sep="-")
        decimal = numbers.get_decimal_symbol(self.locale)
        group = numbers.get_group_symbol(self.locale)
        self._symbols = str.maketrans({".": decimal, ",": group, "-": "−"})
        self._percent = numbers.format_percent(0, locale=self.locale).replace("0", "{}")
        named: dict[str, Callable[[Any], str]] = {
            "pct": partial(self.percent, digits=1),
            "pct0": partial(self.percent, digits=0),
            "points": lambda value: self.number(100 * value, 1),
            "signed_points": lambda value: self.number(100 * value, 1, signed=True),
            "chance": self.chance,
            "int": partial(self.number, digits=0),
            "signed0": partial(self.number, digits=0, signed=True),
            "day": cache(self.day),
            "text": str,
        }
        for digits in range(1, 5):
            named[f"num{digits}"] = partial(self.number, digits=digits)
            named[f"signed{digits}"] = partial(self.number, digits=digits, signed=True)
        self.named = {name: _or_missing(write) for name, write in named.items()}
        self.filters = self.named | {"listed": self.listed}

    def number(self, value: float, digits: int, *, signed: bool = False) -> str:
        # Babel gives the symbols; its own formatter is too slow for a million numbers a build.
        text = f"{value:z,.{digits}f}".translate(self._symbols)
        return f"+{text}" if signed and round(value, digits) > 0 else text

    def percent(self, value: float, digits: int) -> str:
        return self._percent.format(self.number(100 * value, digits))

    def chance(self, value: float) -> str:
        """A probability, which is never shown as a certainty."""
        bound = "<" if value < 0.01 else ">" if value > 0.99 else ""
        return bound + self.percent(min(max(value, 0.01), 0.99), 0)

    def day(self, value: date | str) -> str:
        day = date.fromisoformat(value) if isinstance(value, str) else value
        return dates.format_date(day, "long", self.locale)

    def listed(self, items: Iterable[object]) -> str:
        return lists.format_list([str(item) for item in items], locale=self.locale)


def _or_missing(write: Callable[[Any], str]) -> Callable[[Any], str]:
    # NaN is the one value that differs from itself.
    return lambda value: MISSING if value is None or value != value else write(value)
