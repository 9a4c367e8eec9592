"""How hard the sampler works on a fit."""

from dataclasses import dataclass, replace
from typing import Literal, Self


@dataclass(frozen=True)
class Effort:
    draws: int = 1000
    tune: int = 400
    chains: int = 4
    target_accept: float = 0.8
    adaptation: Literal["diag", "draw_diag", "low_rank"] = "diag"
    """nutpie's mass matrix. `low_rank` suits a few strongly correlated parameters."""
    near_normal: bool = False
    """For a posterior that is close to independent normals: a few long steps, exact for those."""

    def increased(self, *, narrow_miss: bool) -> Self:
        """Twice the draws, for mixing, and shorter steps, against divergences."""
        longer = replace(self, draws=2 * self.draws, tune=2 * self.tune)
        if self.near_normal and narrow_miss:
            # With so few steps, shorter ones would only mix worse.
            return longer
        if self.near_normal:
            # It is not so normal after all, and its scales have still to be learnt.
            longer = replace(longer, near_normal=False, tune=max(longer.tune, Effort.tune))
        return replace(longer, target_accept=1 - (1 - self.target_accept) / 4)
