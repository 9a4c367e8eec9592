"""Hamiltonian Monte Carlo for a posterior that is nearly normal and costly to differentiate.

Each path follows a cubic that imitates the log density, and its end is accepted or refused by the
real one. So the draws are from the exact posterior, at one evaluation each and no gradient; a poor
imitation only slows the mixing, which the gate sees.
"""

import time
from itertools import combinations
from typing import Any, Protocol

import numpy as np

from smallsample.inference.gate import Run

CHAINS, WARM_UP, DRAWS = 4, 50, 1500
TURN, STEPS = 1.85, 3
"""A little over a quarter of a standard normal's orbit, where successive draws are unrelated."""
PROBE = np.sqrt(3)
"""In sds. Differences over this distance average a smooth function as a normal would."""
TRUSTED = 4.0
"""In sds. Beyond this a cubic would run away."""
DIVERGENT = 1000.0
"""The error in energy at which Stan and nutpie call a path divergent."""


class NearNormal(Protocol):
    """A posterior over one vector."""

    vector: np.ndarray
    root: np.ndarray
    """With `vector`, the normal that is close to it: a square root of its covariance."""
    curved: int
    """How many elements come before those that are normal given the others."""
    observations: int
    coords: dict[str, Any]
    named_vars_to_dims: dict[str, list[str]]
    """With `coords`, as the PyMC model has them."""

    def log_density(self, vector: np.ndarray) -> float: ...

    def gradient(self, vector: np.ndarray) -> np.ndarray: ...

    def variables(self, vectors: np.ndarray) -> dict[str, np.ndarray]:
        """The vector under its name, and then what is derived from it."""

    def describe(self) -> dict[str, Any]:
        """The report's `priors` and `graph`."""


class Guide:
    """The cubic, on axes where the nearby normal is standard."""

    def __init__(self, posterior: NearNormal) -> None:
        started, self._posterior, size = time.perf_counter(), posterior, len(posterior.vector)
        # Triangular, so that the curved elements move along the first axes only.
        self._root = np.linalg.cholesky(posterior.root @ posterior.root.T)
        axes, pairs = np.eye(size), np.array([*combinations(range(posterior.curved), 2)], int)
        first, second = (axes[np.r_[np.arange(size), side]] for side in pairs.reshape(-1, 2).T)
        probes = PROBE * np.maximum(first, second)
        self._constant = self._excess(np.zeros(size))
        up, down = (np.array([self._excess(p) for p in side]) for side in (probes, -probes))
        slopes = (up - down)[:size] / (2 * PROBE)
        bends = ((up + down) / 2 - self._constant) / PROBE**2
        bends[size:] -= (first + second)[size:] @ bends[:size]
        # A product of three curved elements has been measured once for each.
        bends[np.ix_(second.argmax(axis=1) < posterior.curved, range(posterior.curved))] /= 3
        self._linear, self._bends = (slopes + slopes.T) / 2, bends
        self._first, self._second = first, second
        self._seconds = time.perf_counter() - started

    def run(self, draws: int, seed: int) -> Run:
        started, rng = time.perf_counter(), np.random.default_rng(seed)
        place = rng.normal(size=(CHAINS, len(self._root)))
        logp = self._log_density(place)
        steps = []
        for _ in range(WARM_UP + draws):
            momentum = rng.normal(size=place.shape)
            energy = np.vecdot(momentum, momentum) / 2 - logp
            end, momentum = self._path(place, momentum)
            end_logp = self._log_density(end)
            error = np.vecdot(momentum, momentum) / 2 - end_logp - energy
            taken = error < rng.exponential(size=CHAINS)
            place, logp = np.where(taken[:, None], end, place), np.where(taken, end_logp, logp)
            steps.append((place, ~(error < DIVERGENT), energy + np.where(taken, error, 0), logp))
        places, *stats = (np.stack(part, axis=1) for part in zip(*steps[WARM_UP:], strict=True))
        return Run(
            self._posterior.variables(self._vectors(places)),
            dict(zip(("diverging", "energy", "logp"), stats, strict=True)),
            self._seconds + time.perf_counter() - started,
        )

    def _path(self, place: np.ndarray, momentum: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Exact motion under the standard normal, with kicks from the rest. It is reversible."""
        step = TURN / STEPS
        half_turn, state = np.exp(-0.5j * step), place + 1j * momentum
        for _ in range(STEPS):
            state = state * half_turn
            state = (state + 1j * step * self._force(state.real)) * half_turn
        return state.real, state.imag

    def _force(self, place: np.ndarray) -> np.ndarray:
        """The cubic's imitation of `_excess`."""
        place = place.clip(-TRUSTED, TRUSTED)
        a, b, c = (place @ factor.T for factor in (self._first, self._second, self._bends))
        cubic = (b * c) @ self._first + (a * c) @ self._second + (a * b) @ self._bends
        return self._constant + place @ self._linear + cubic

    def _excess(self, place: np.ndarray) -> np.ndarray:
        """The real gradient, less a standard normal's."""
        return self._posterior.gradient(self._vectors(place)) @ self._root + place

    def _log_density(self, places: np.ndarray) -> np.ndarray:
        return np.array([self._posterior.log_density(one) for one in self._vectors(places)])

    def _vectors(self, places: np.ndarray) -> np.ndarray:
        return self._posterior.vector + places @ self._root.T
