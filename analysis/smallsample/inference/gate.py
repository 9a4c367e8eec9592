"""The convergence gate: no number is published from a fit that fails it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from smallsample.inference.thresholds import MAX_R_HAT, MIN_ESS

# The quantile that Vehtari et al. (2021) define the tail ESS by, with its mirror image.
TAIL = 0.05


def mixing(draws: np.ndarray) -> dict[str, np.ndarray]:
    """R-hat and effective sample sizes of each element of draws shaped (chain, draw, ...)."""
    from arviz_stats.base import array_stats

    axes = {"chain_axis": 0, "draw_axis": 1}
    # A variable that never moves has no R-hat; the gate treats that NaN as a failure.
    with np.errstate(divide="ignore", invalid="ignore"):
        return {
            "ess_bulk": array_stats.ess(draws, method="bulk", **axes),
            "ess_tail": array_stats.ess(draws, method="tail", prob=TAIL, **axes),
            "r_hat": array_stats.rhat(draws, **axes),
        }


@dataclass(frozen=True)
class Run:
    """What a sampler gives, before the gate."""

    posterior: dict[str, np.ndarray]
    sample_stats: dict[str, np.ndarray]
    seconds: float


@dataclass(frozen=True)
class Diagnostics:
    """The worst value over every element of every sampled variable."""

    r_hat: float
    ess_bulk: float
    ess_tail: float
    divergences: int

    def failures(self) -> list[str]:
        """What keeps the fit from passing, in words; empty when it passes."""
        checks = [
            (self.r_hat <= MAX_R_HAT, f"R-hat {self.r_hat:.3f} (at most {MAX_R_HAT})"),
            (self.ess_bulk >= MIN_ESS, f"bulk ESS {self.ess_bulk:.0f} (at least {MIN_ESS})"),
            (self.ess_tail >= MIN_ESS, f"tail ESS {self.ess_tail:.0f} (at least {MIN_ESS})"),
            (self.divergences == 0, f"divergences {self.divergences} (none allowed)"),
        ]
        return [problem for passed, problem in checks if not passed]

    def passes_but_for_r_hat(self) -> bool:
        return not replace(self, r_hat=1).failures()


def diagnose(sampled: Mapping[str, np.ndarray], diverging: np.ndarray) -> Diagnostics:
    elements = [draws.reshape(*diverging.shape, -1) for draws in sampled.values()]
    found = mixing(np.concatenate(elements, axis=-1))
    return Diagnostics(
        r_hat=float(found["r_hat"].max()),
        ess_bulk=float(found["ess_bulk"].min()),
        ess_tail=float(found["ess_tail"].min()),
        divergences=int(diverging.sum()),
    )
