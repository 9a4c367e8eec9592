"""What a model may offer in place of nutpie: a quicker way to the same posterior."""

from typing import Any, Protocol

from smallsample.inference.fit import Run

CHAINS, DRAWS = 4, 1500


class Direct(Protocol):
    """Its draws go through the same gate, and nutpie takes over if they fail."""

    method: str
    """The report's `sampler`."""
    observations: int
    unknowns: list[str]
    """The variables that the gate judges."""
    coords: dict[str, Any]
    named_vars_to_dims: dict[str, list[str]]
    """With `coords`, as the PyMC model has them."""

    def run(self, draws: int, seed: int) -> Run: ...

    def describe(self) -> dict[str, Any]:
        """The report's `priors` and `graph`."""
