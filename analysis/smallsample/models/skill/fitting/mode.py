"""The posterior of the population's parameters, and the normal that fits it at its mode."""

import numpy as np
from scipy.optimize import minimize

from smallsample.models.skill.data.careers import Careers
from smallsample.models.skill.data.panel import Floats
from smallsample.models.skill.filter.population import Parameters
from smallsample.models.skill.filter.state_space import StateSpace

FEWEST_ROUNDS, MOST_ROUNDS = 3, 10
NEAR_ENOUGH = 1.0
"""To the mode, in posterior sds. A large league that is far from the prior takes more rounds."""
NUDGE = 0.02
"""In prior sds: small beside the curvature, and large beside the filter's rounding."""


class Mode:
    vector: Floats
    root: Floats
    """A square root of the normal's covariance."""

    def __init__(self, careers: Careers) -> None:
        self.parameters, self._space = Parameters(careers.skills), StateSpace(careers)
        self.vector = self.parameters.mean
        self.root = self._curvature_root()
        for done in range(1, MOST_ROUNDS + 1):
            self._space.rematch(self.parameters.population(self.vector))
            self._climb()
            if done >= FEWEST_ROUNDS:
                self.root = self._curvature_root()
                if np.linalg.norm(self._cost(0 * self.vector, self.root)[1]) < NEAR_ENOUGH:
                    break

    def log_likelihood(self, vector: Floats) -> tuple[float, Floats]:
        """With the observations that were matched at the mode; and its gradient."""
        population = self.parameters.population(vector)
        value, by_population = self._space.log_likelihood(population)
        return value, self.parameters.gradient(vector, population, by_population)

    def _climb(self) -> None:
        found = minimize(
            self._cost,
            0 * self.vector,
            (self.root,),
            "L-BFGS-B",
            jac=True,
            options={"gtol": 0.05, "ftol": 1e-6},
        )
        self.vector = self.vector + self.root @ found.x

    def _cost(self, step: Floats, root: Floats) -> tuple[float, Floats]:
        vector, prior = self.vector + root @ step, self.parameters
        value, gradient = self.log_likelihood(vector)
        surprise = (vector - prior.mean) / prior.sd
        return surprise @ surprise / 2 - value, root.T @ (surprise / prior.sd - gradient)

    def _curvature_root(self) -> Floats:
        prior_root, nudges = np.diag(self.parameters.sd), NUDGE * np.eye(len(self.vector))
        slopes = np.array([self._cost(step, prior_root)[1] for step in (0 * self.vector, *nudges)])
        hessian = (slopes[1:] - slopes[0]) / NUDGE
        curvatures, axes = np.linalg.eigh((hessian + hessian.T) / 2)
        # No direction is taken to be wider than the prior. A symmetric root has no arbitrary signs.
        return prior_root @ (axes / np.sqrt(np.maximum(np.abs(curvatures), 1))) @ axes.T
