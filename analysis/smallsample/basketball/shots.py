"""The table of shots. A row here, and its words in the catalogues, is all that a shot needs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from smallsample.basketball import court


@dataclass(frozen=True)
class Prior:
    """Round numbers that suit any league. A spread of 0.2 logits is four or five points."""

    rate: float
    """Of the league, before any shot is seen."""
    spread: float
    """Of lasting skill among players who look alike, in logits."""
    form: float
    """Of the swings that pass within weeks, in logits."""


@dataclass(frozen=True)
class Shot:
    name: str
    parent: str | None = None
    """The shot that this is a kind of. Shots with one parent do not overlap."""
    points: int | None = None
    """What tells a field goal with no parent from the others."""
    where: Callable[[Any, Any], Any] | None = None
    """What tells it among its parent's attempts, from x and y. The first row that holds wins."""
    made_headers: str = ""
    attempt_headers: str = ""
    prior: Prior | None = None
    """Without one, the shot is counted and not modelled."""

    @property
    def made(self) -> str:
        return f"{self.name}_made"

    @property
    def attempts(self) -> str:
        return f"{self.name}_attempts"


_ROWS = [
    Shot("three", points=3, prior=Prior(rate=1 / 3, spread=0.15, form=0.05)),
    Shot("free_throw", prior=Prior(rate=3 / 4, spread=0.4, form=0.1)),
    Shot("two", points=2, prior=Prior(rate=1 / 2, spread=0.2, form=0.05)),
    Shot("rim", "two", where=court.at_rim, prior=Prior(rate=0.6, spread=0.2, form=0.05)),
    Shot("paint", "two", where=court.in_lane, prior=Prior(rate=0.4, spread=0.2, form=0.05)),
    Shot("mid_range", "two", where=court.anywhere, prior=Prior(rate=0.4, spread=0.15, form=0.05)),
    Shot("corner_three", "three", where=court.in_corner),
    Shot("above_break_three", "three", where=court.anywhere),
]
SHOTS = {shot.name: shot for shot in _ROWS}
