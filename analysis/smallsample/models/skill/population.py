"""The parameters that all players share, their priors, and the covariance that they imply.

A player's skill is the league's level, plus what his traits suggest, plus three parts of his own
for each shot: one permanent, one slow and one fast. State `2 * part + shot` holds each.
"""

from dataclasses import dataclass

import numpy as np

from smallsample.constants import SHOTS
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
    "log_spread": (np.log([[0.15, 0.3], [0.1, 0.2], [0.05, 0.1]]), 0.5),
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
            spread=np.exp(vector[PLACES["log_spread"]]),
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
    def numbers(mean: Floats) -> str:
        return str(np.exp(mean).round(2).tolist())

    spread, link, fade, effect = PRIORS.values()
    distributions = {
        "spread": f"LogNormal(log({numbers(spread[0])}), {spread[1]})",
        "atanh(correlation)": f"Normal({link[0][0]}, {link[1]})",
        "fade": f"LogNormal(log({numbers(fade[0])}), {fade[1]})",
    } | {f"{shot}_effect": f"Normal(0, {effect[1]})" for shot in SHOTS}
    return [{"name": name, "distribution": text} for name, text in distributions.items()]
