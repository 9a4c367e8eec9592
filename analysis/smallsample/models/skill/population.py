"""The parameters that all players share, their priors, and the covariance that they imply.

A player's skill is the league's level, plus what his traits suggest, plus three parts of his own
for each shot: one permanent, one slow and one fast. State `2 * part + shot` holds each.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from smallsample.inference.thresholds import SHOTS
from smallsample.models.skill.panel import YEAR, Floats, Ints
from smallsample.models.skill.traits import TRAITS

PARTS = ("permanent", "slow", "fast")
FADES = ("slow_per_year", "slow_per_summer", "fast_per_year")
STATES = len(PARTS) * len(SHOTS)
THREES, FREE_THROWS = np.arange(0, STATES, 2), np.arange(1, STATES, 2)
SHOT_OF_STATE = np.tile(np.eye(len(SHOTS)), len(PARTS))
"""Multiplies a state to give the two skills."""

# Normal priors, as (mean, sd), each on a scale with no bounds. They are round numbers meant for
# any league: a spread of 0.2 logits is four or five points, and free throws vary more than threes.
PRIORS: dict[str, tuple[Floats, float]] = {
    # The permanent and slow parts together: data pins down their sum far better than its split.
    "log_lasting_spread": (np.log([0.15, 0.4]), 0.5),
    "log_slow_to_permanent": (np.log([0.7, 0.7]), 0.6),
    "log_fast_spread": (np.log([0.05, 0.1]), 0.5),
    # The same hands take both shots, so a link is likelier than none.
    "atanh_correlation": (np.full(len(PARTS), 0.4), 0.4),
    # The slow part lasts a few years, and the fast part a couple of months.
    "log_fade": (np.log([0.2, 0.2, 6.0]), 0.5),
    "effect": (np.zeros((len(TRAITS), len(SHOTS))), 0.15),
}
PRIOR_MEAN = np.concatenate([mean.ravel() for mean, _ in PRIORS.values()])
PRIOR_SD = np.concatenate([np.full(mean.size, sd) for mean, sd in PRIORS.values()])
_ENDS = np.cumsum([mean.size for mean, _ in PRIORS.values()])
PLACES = {
    name: np.arange(end - mean.size, end).reshape(mean.shape)
    for (name, (mean, _)), end in zip(PRIORS.items(), _ENDS, strict=True)
}
"""Where each group sits in the vector of all parameters."""


def part_spreads(vector: Any) -> list[Any]:
    """The spread of each part, for both shots, from an array or a PyMC variable."""
    lasting, ratio, fast = (np.exp(vector[places]) for places in list(PLACES.values())[:3])
    permanent = lasting / np.sqrt(1 + ratio**2)
    return [permanent, permanent * ratio, fast]


@dataclass(frozen=True)
class Population:
    spread: Floats
    """Logits: part, shot."""
    correlation: Floats
    """Between the two shots, for each part."""
    fade: Floats
    """The rates in `FADES` at which a part forgets its past."""
    effect: Floats
    """Logits for one unit of a trait: trait, shot."""

    @classmethod
    def from_vector(cls, vector: Floats) -> "Population":
        return cls(
            spread=np.array(part_spreads(vector)),
            correlation=np.tanh(vector[PLACES["atanh_correlation"]]),
            fade=np.exp(vector[PLACES["log_fade"]]),
            effect=vector[PLACES["effect"]],
        )

    def covariance(self) -> Floats:
        """Of the state of a player whose shots we have not seen."""
        links = np.eye(STATES)
        links[THREES, FREE_THROWS] = links[FREE_THROWS, THREES] = self.correlation
        return links * np.outer(self.spread, self.spread)

    def clock(self, day: Floats, year: Ints | int) -> Floats:
        """Each state's own time: between two moments it keeps exp(-difference) of its value."""
        slow = self.fade[0] * day / YEAR + self.fade[1] * year
        parts = np.stack([np.zeros_like(slow), slow, self.fade[2] * day / YEAR], axis=-1)
        return parts.repeat(len(SHOTS), axis=-1)

    def expected(self, traits: Floats) -> Floats:
        return traits @ self.effect


def describe_priors() -> list[dict[str, str]]:
    def describe(mean: Floats, sd: float) -> str:
        values = mean.round(2).ravel().tolist()
        return f"Normal({values if len(set(values)) > 1 else values[0]}, {sd})"

    return [{"name": name, "distribution": describe(*prior)} for name, prior in PRIORS.items()]
