"""The axis behind the interval strips that pages draw without scripts."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from smallsample.publish.exports import Row

STEP = 0.05


@dataclass(frozen=True)
class Scale:
    low: float
    high: float

    @classmethod
    def around(cls, rows: Iterable[Row], *columns: str, step: float = STEP) -> "Scale":
        """The shortest run of whole steps that holds every value in these columns."""
        known = [row[name] for row in rows for name in columns if row[name] is not None] or [0]
        low = math.floor(min(known) / step)
        return cls(low * step, max(math.ceil(max(known) / step), low + 1) * step)

    def at(self, value: float) -> str:
        """How far along the axis a value lies, from 0 to 100."""
        return f"{100 * (value - self.low) / (self.high - self.low):.1f}"
