"""Numbers, dates and lists as a language writes them. `site/scripts/words.js` mirrors this."""

from collections.abc import Callable, Iterable
from datetime import date
from functools import cache
from typing import Any

from babel import Locale, dates, lists, numbers

MISSING = "–"
HALF = 0.5 + 1e-9
"""A hair over, because a float may hold a decimal half as a hair under."""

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
        self.filters = self.named | {"listed": self.listed, "written": self.written}

    def _rounding(
        self, digits: int, *, scale: int = 1, signed: bool = False, percent: bool = False
    ) -> Write:
        """Halves round away from zero, as they do in the browser and in box scores."""
        pattern, steps = self._percent if percent else "{}", scale * 10**digits

        # A build writes millions of numbers, and few that differ once they are rounded.
        @cache
        def write(whole_steps: int) -> str:
            text = f"{whole_steps / 10**digits:,.{digits}f}".translate(self._symbols)
            return pattern.format(f"+{text}" if signed and whole_steps > 0 else text)

        def rounded(value: float | None) -> str:
            if value is None or value != value:
                return MISSING
            return write(int(value * steps + (HALF if value > 0 else -HALF)))

        return rounded

    def chance(self, value: float) -> str:
        """A probability, which is never shown as a certainty."""
        bound = "<" if value < 0.01 else ">" if value > 0.99 else ""
        return bound + self.named["pct0"](min(max(value, 0.01), 0.99))

    def day(self, value: date | str) -> str:
        day = date.fromisoformat(value) if isinstance(value, str) else value
        return dates.format_date(day, "long", self.locale)

    def written(self, value: object, style: str) -> str:
        return self.named[style](value)

    def listed(self, items: Iterable[object]) -> str:
        return lists.format_list([str(item) for item in items], locale=self.locale)


def _or_missing(write: Write) -> Write:
    # NaN is the one value that differs from itself.
    return lambda value: MISSING if value is None or value != value else write(value)
