"""The parameters that all players share, and their priors.

A player's skill is the league's level, plus what his traits suggest, plus a permanent part and a
slow part of his own. In any half-month he shoots at that skill plus his form.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from smallsample.models.skill.data.panel import Floats
from smallsample.models.skill.data.skills import Skills, prior_of
from smallsample.models.skill.data.traits import Trait, list_traits

FADES = ("per_year", "per_summer")
DERIVED = {"spread": "shot", "slow_to_permanent": "shot", "fade": "rate", "effect": "cause"}
"""What a fit reports beside the vector, and the dimension of each."""
EFFECT_SD = 0.07
INTERCEPT_SD = 0.15
CARRY_OVER = 0.4
"""The share of a player's edge in an earlier league that he is expected to keep."""
USUAL_SPREAD, AMATEUR_SPREAD = 0.2, 0.35
COMPLEX_STEP = 1e-30


@dataclass(frozen=True)
class Population:
    """All on the logit scale. A gradient has the same shape."""

    covariance: Floats
    """Of the permanent parts, then of the slow ones: part, skill, skill."""
    extra: Floats
    """The permanent variance that one unit of a variance trait adds: trait, skill."""
    form: Floats
    """The variance of each skill's form over half a month."""
    fade: Floats
    """The rates in `FADES` at which the slow part forgets its past."""
    effect: Floats
    """Of one unit of a trait: trait, skill."""


class Parameters:
    """A population as one vector with no bounds, and a normal prior for each element."""

    def __init__(self, skills: Skills) -> None:
        spread, form = np.array([(p.spread, p.form) for p in map(prior_of, skills.names)]).T
        self._skills, self._links = len(spread), np.tril_indices(len(spread), -1)
        self._unit_extra, self._unit_form = np.stack([np.ones(len(spread)), spread**2]), form**2
        traits = list_traits(skills)
        effects = [
            (trait, *effect) for trait in traits for effect in _effects(trait, skills, spread)
        ]
        self.effect_names = [f"{trait.name}, {skill}" for trait, skill, _, _ in effects]
        self.coords: dict[str, Any] = {
            "shot": skills.names,
            "rate": FADES,
            "cause": self.effect_names,
        }
        self._effect_patterns = np.array(
            [np.outer([one is trait for one in traits], w).ravel() for trait, _, w, _ in effects]
        )
        self.priors: dict[str, tuple[Floats, Floats | float]] = {
            # The permanent and slow parts together: data pins their sum far better than its split.
            # Only a small league leans on this prior, and a club's players differ far more than
            # professionals do.
            "log_spread": (np.log(np.hypot(spread, AMATEUR_SPREAD)), 0.6),
            "log_slow_to_permanent": (np.full(len(spread), np.log(0.7)), 0.4),
            # Each skill's loading on the factors of those before it. The same hands take every
            # shot, so a link is likelier than none.
            "link": (np.full(len(self._links[0]), 0.3), 0.4),
            # Data says little of these, so all skills share them. All but the first are
            # multiples of the table's values.
            "log_extra_spread": (np.log([0.12, 0.4]), 0.3),
            "log_form": (np.zeros(1), 0.3),
            # The slow part lasts a few years.
            "log_fade": (np.log([0.2, 0.2]), 0.4),
            "effect": (
                np.array([mean for *_, mean in effects]),
                np.array(
                    [INTERCEPT_SD if t.name == "intercept" else EFFECT_SD for t, *_ in effects]
                ),
            ),
        }
        pairs = [np.broadcast_arrays(*prior) for prior in self.priors.values()]
        self.mean, self.sd = (np.concatenate(side, axis=None) for side in zip(*pairs, strict=True))
        ends = np.cumsum([mean.size for mean, _ in pairs])
        self.index = {
            name: np.arange(end - mean.size, end).reshape(mean.shape)
            for name, (mean, _), end in zip(self.priors, pairs, ends, strict=True)
        }
        """Where each group sits in the vector."""
        self._nudges = COMPLEX_STEP * 1j * np.eye(ends[2])

    def population(self, vector: Floats) -> Population:
        return Population(
            covariance=self._covariance(vector),
            extra=np.exp(2 * vector[self.index["log_extra_spread"], None]) * self._unit_extra,
            form=np.exp(2 * vector[self.index["log_form"]]) * self._unit_form,
            fade=np.exp(vector[self.index["log_fade"]]),
            effect=(vector[self.index["effect"]] @ self._effect_patterns).reshape(-1, self._skills),
        )

    def gradient(self, vector: Floats, population: Population, by: Population) -> Floats:
        """Carry a gradient by the population back to the vector."""
        count = len(self._nudges)
        slopes = self._covariance(vector[:count] + self._nudges).imag / COMPLEX_STEP
        parts = [
            slopes.reshape(count, -1) @ by.covariance.ravel(),
            2 * np.vecdot(by.extra, population.extra),
            2 * by.form @ population.form,
            by.fade * population.fade,
            self._effect_patterns @ by.effect.ravel(),
        ]
        return np.concatenate(parts, axis=None)

    def derived(self, vector: Any) -> dict[str, Any]:
        """The variables in `DERIVED`, from a vector, a stack of them or PyMC's."""
        groups = {name: vector[..., places] for name, places in self.index.items()}
        return {
            name: groups[name] if name in groups else np.e ** groups[f"log_{name}"]
            for name in DERIVED
        }

    def describe_priors(self) -> list[dict[str, str]]:
        def values(numbers: Floats | float) -> object:
            listed = np.round(numbers, 2).ravel().tolist()
            return listed if len(set(listed)) > 1 else listed[0]

        groups = {name: prior for name, prior in self.priors.items() if name != "effect"}
        mean, sd = np.broadcast_arrays(*self.priors["effect"])
        for name, *prior in zip(self.effect_names, mean, sd, strict=True):
            if prior != [0, EFFECT_SD]:
                groups[f"effect[{name}]"] = (prior[0], prior[1])
        groups["effect[…]"] = (np.zeros(1), EFFECT_SD)
        return [
            {"name": name, "distribution": f"Normal({values(mean)}, {values(sd)})"}
            for name, (mean, sd) in groups.items()
            if mean.size
        ]

    def _covariance(self, vector: Any) -> Any:
        """For one vector or a stack of them, real or complex."""
        spread = np.exp(vector[..., self.index["log_spread"]])
        ratio = np.exp(vector[..., self.index["log_slow_to_permanent"]])
        permanent = spread / np.sqrt(1 + ratio**2)
        factors = np.eye(self._skills) + 0 * spread[..., None]
        factors[..., *self._links] = vector[..., self.index["link"]]
        factors /= np.sqrt((factors**2).sum(axis=-1, keepdims=True))
        spreads = np.stack([permanent, permanent * ratio], axis=-2)
        return (factors @ factors.mT)[..., None, :, :] * spreads[..., None] * spreads[..., None, :]


def _effects(trait: Trait, skills: Skills, spread: Floats) -> list[tuple[str, Floats, float]]:
    """Each of a trait's effects: what it acts on, its weight on every skill, and its prior mean."""
    if trait.effects == "shared":
        return [("all", np.sqrt(spread / USUAL_SPREAD), 0.0)]
    own = skills.members[skills.shots.index(trait.shot)] if trait.shot else 0 * spread
    return [
        (name, weights, CARRY_OVER * size * (is_own and trait.carries_over))
        for name, weights, size, is_own in zip(
            skills.names, np.eye(len(spread)), spread, own, strict=True
        )
        if is_own or trait.effects == "each"
    ]
