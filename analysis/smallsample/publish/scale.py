"""The axis behind the interval strips that pages draw without scripts."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from markupsafe import Markup

from smallsample.publish.exports import Row

STEP = 0.05
PLACES = [f"{tenths / 10:.1f}" for tenths in range(1001)]
"""Along an axis, from 0 to 100. Looking one up is far quicker than writing it."""


@dataclass(frozen=True)
class Scale:
    low: float
    high: float

    @classmethod
    def around(
        cls, rows: Iterable[Row], *columns: str, step: float = STEP, zero: bool = False
    ) -> Scale:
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
        low, high = self.low, self.high
        if not low <= mean <= high:
            return Markup()
        steps, marks = 1000 / (high - low), ""
        if reference is not None and low <= reference <= high:
            marks = f'<b style="--x:{PLACES[round((reference - low) * steps)]}"></b>'
        if raw is not None and low <= raw <= high:
            marks += f'<i style="--x:{PLACES[round((raw - low) * steps)]}"></i>'
        start = PLACES[round((lower - low) * steps) if lower > low else 0]
        end = PLACES[round((upper - low) * steps) if upper < high else -1]
        ends = f"--l:{start};--m:{PLACES[round((mean - low) * steps)]};--h:{end}"
        return Markup(f'<span class="strip" style="{ends}">{marks}</span>')
