"""`skill_model`'s posterior without PyMC, for the guided sampler. Tests hold the two together."""

from typing import Any

from smallsample.models.skill.data.careers import Careers
from smallsample.models.skill.data.panel import Floats
from smallsample.models.skill.filter.population import DERIVED
from smallsample.models.skill.fitting.mode import Mode


class DirectPosterior(Mode):
    def __init__(self, careers: Careers) -> None:
        super().__init__(careers)
        self.observations, self.coords = careers.observations, self.parameters.coords
        self.named_vars_to_dims = {name: [dim] for name, dim in DERIVED.items()}
        # The effects come last, and only move the means of normal observations.
        self.curved = int(self.parameters.index["effect"][0])

    def log_density(self, vector: Floats) -> float:
        prior = self.parameters
        surprise = (vector - prior.mean) / prior.sd
        return self._space.log_likelihood_only(prior.population(vector)) - surprise @ surprise / 2

    def gradient(self, vector: Floats) -> Floats:
        prior = self.parameters
        return self.log_likelihood(vector)[1] - (vector - prior.mean) / prior.sd**2

    def variables(self, vectors: Floats) -> dict[str, Floats]:
        return {"theta": vectors} | self.parameters.derived(vectors)

    def describe(self) -> dict[str, Any]:
        kinds = {"theta": "free", **dict.fromkeys(DERIVED, "deterministic"), "shots": "potential"}
        nodes = [
            {
                "name": name,
                "kind": kind,
                "distribution": "Normal" if kind == "free" else "",
                "dims": self.named_vars_to_dims.get(name, []),
            }
            for name, kind in kinds.items()
        ]
        edges = [["theta", name] for name in kinds if name != "theta"]
        sizes = {dim: len(labels) for dim, labels in self.coords.items()}
        graph = {"nodes": nodes, "edges": edges, "sizes": sizes}
        return {"priors": self.parameters.describe_priors(), "graph": graph}
