"""Numbers, dates and lists as a language writes them. `site/scripts/words.js` mirrors this."""

from collections.abc import Callable, Iterable
from datetime import date
from functools import cache
from typing import Any

from babel import Locale, dates, lists, numbers

MISSING = "–"

type Write = Callable[[Any], str]


class Formats:
    def __init__(self, language: str) -> None:
        self.locale = Locale.parse(language, sep="-")
        decimal = numbers.get_decimal_symbol(self.locale)
        group = numbers.get_group_symbol(self.locale)
        self._symbols = str.maketrans({".": decimal, ",": group, "-": "−"})
        self._percent = numbers.format_percent(0, locale=self.locale).replace("0", "{}")
        named: dict[str, Write] = {
            "pct": self._rounding(1, percent=True, scale=100),
            "pct0": self._rounding(0, percent=True, scale=100),
            "points": self._rounding(1, scale=100),
            "signed_points": self._rounding(1, scale=100, signed=True),
            "int": self._rounding(0),
            "signed0": self._rounding(0, signed=True),
            "chance": _or_missing(self.chance),
            "day": _or_missing(cache(self.day)),
            "text": _or_missing(str),
        }
        for digits in range(1, 5):
            named[f"num{digits}"] = self._rounding(digits)
            named[f"signed{digits}"] = self._rounding(digits, signed=True)
        self.named = named
        self.filters = self.named | {"listed": self.listed}

    def _rounding(
        self, digits: int, *, scale: int = 1, signed: bool = False, percent: bool = False
    ) -> Write:
        """A build writes millions of numbers, and few that differ once they are rounded."""
        pattern = self._percent if percent else "{}"
        write = cache(lambda shown: pattern.format(self.number(shown, digits, signed=signed)))
        return lambda value: (
            MISSING if value is None or value != value else write(round(scale * value, digits))
        )

    def number(self, value: float, digits: int, *, signed: bool = False) -> str:
        text = f"{value:z,.{digits}f}".translate(self._symbols)
        return f"+{text}" if signed and round(value, digits) > 0 else text

    def chance(self, value: float) -> str:
        """A probability, which is never shown as a certainty."""
        bound = "<" if value < 0.01 else ">" if value > 0.99 else ""
        return bound + self.named["pct0"](min(max(value, 0.01), 0.99))

    def day(self, value: date | str) -> str:
        day = date.fromisoformat(value) if isinstance(value, str) else value
        return dates.format_date(day, "long", self.locale)

    def listed(self, items: Iterable[object]) -> str:
        return lists.format_list([str(item) for item in items], locale=self.locale)


def _or_missing(write: Write) -> Write:
    # NaN is the one value that differs from itself.
    return lambda value: MISSING if value is None or value != value else write(value)
