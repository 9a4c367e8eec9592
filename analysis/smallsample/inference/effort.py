"""How hard the sampler works on a fit."""

from dataclasses import dataclass, replace
from typing import Literal, Self

DEEPEST = 10


@dataclass(frozen=True)
class Effort:
    draws: int = 1000
    tune: int = 400
    chains: int = 4
    target_accept: float = 0.8
    maxdepth: int = DEEPEST
    """A path takes at most 2 to this power of steps."""
    adaptation: Literal["diag", "draw_diag", "low_rank"] = "diag"
    """nutpie's mass matrix. `low_rank` suits a few strongly correlated parameters."""

    def increased(self, *, diverged: bool) -> Self:
        """Twice the draws, for mixing, and shorter steps, against divergences."""
        longer = replace(self, draws=2 * self.draws, tune=2 * self.tune)
        if self.maxdepth < DEEPEST and not diverged:
            # Shorter steps would shorten paths that are already cut short.
            return longer
        return replace(longer, maxdepth=DEEPEST, target_accept=1 - (1 - self.target_accept) / 4)
