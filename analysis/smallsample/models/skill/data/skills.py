"""Which of a league's shots are skills of their own, and which are mixes of those."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from smallsample.basketball.shots import SHOTS, Prior


@dataclass(frozen=True)
class Skills:
    shots: tuple[str, ...]
    """Every shot that gets an estimate, in the table's order."""

    @classmethod
    def of(cls, recorded: Iterable[str]) -> Skills:
        return cls(tuple(name for name in recorded if SHOTS[name].prior))

    def kinds(self, shot: str) -> list[str]:
        """The shots that divide this one between them; none, unless all are modelled."""
        children = [child.name for child in SHOTS.values() if child.parent == shot]
        return children if len(children) > 1 and set(children) <= set(self.shots) else []

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The skills: shots that are not divided further, and so do not overlap."""
        return tuple(shot for shot in self.shots if not self.kinds(shot))

    @cached_property
    def roots(self) -> tuple[str, ...]:
        """The shots that are no kind of another, which a box score can give."""
        return tuple(shot for shot in self.shots if SHOTS[shot].parent not in self.shots)

    @cached_property
    def columns(self) -> list[int]:
        """Where each skill stands among the shots."""
        return [self.shots.index(name) for name in self.names]

    @cached_property
    def members(self) -> np.ndarray:
        """Whether a shot's attempts include a skill's: shot, skill."""

        def includes(shot: str, skill: str) -> bool:
            return shot == skill or any(includes(kind, skill) for kind in self.kinds(shot))

        return np.array([[includes(shot, skill) for skill in self.names] for shot in self.shots])


def prior_of(shot: str) -> Prior:
    prior = SHOTS[shot].prior
    assert prior, f"{shot} is not modelled"
    return prior
