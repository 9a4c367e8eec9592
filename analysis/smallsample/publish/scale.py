"""The axis behind the interval strips that pages draw without scripts."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from markupsafe import Markup

from smallsample.publish.exports import Row

STEP = 0.05


@dataclass(frozen=True)
class Scale:
    low: float
    high: float

    @classmethod
    def around(
        cls, rows: Iterable[Row], *columns: str, step: float = STEP, zero: bool = False
    ) -> "Scale":
        """The shortest run of whole steps that holds every value in these columns."""
        known = [row[name] for row in rows for name in columns if row[name] is not None]
        known += [0] * (zero or not known)
        low = math.floor(min(known) / step)
        return cls(low * step, max(math.ceil(max(known) / step), low + 1) * step)

    def at(self, value: float) -> float:
        """How far along the axis a value lies, from 0 to 100."""
        return 100 * (value - self.low) / (self.high - self.low)

    def strip(
        self,
        mean: float,
        lower: float,
        upper: float,
        raw: float | None = None,
        reference: float | None = None,
    ) -> Markup:
        """An interval with its estimate, the raw rate as a ring, and a reference line."""
        at, marks = self.at, ""
        for tag, value in (("b", reference), ("i", raw)):
            if value is not None and self.low <= value <= self.high:
                marks += f'<{tag} style="--x:{at(value):.1f}"></{tag}>'
        if not self.low <= mean <= self.high:
            return Markup()
        ends = f"--l:{max(at(lower), 0):.1f};--m:{at(mean):.1f};--h:{min(at(upper), 100):.1f}"
        return Markup(f'<span class="strip" style="{ends}">{marks}</span>')
