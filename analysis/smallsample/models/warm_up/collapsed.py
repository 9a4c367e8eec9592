"""`warm_up_model`'s posterior, sampled with nothing to compile. A test holds it to nutpie's.

Given the two spreads the model is linear and normal. So Metropolis–Hastings samples those alone,
with the rest integrated out, and the rest is then drawn exactly.
"""

import itertools
import time
from typing import Any

import numpy as np
from scipy.special import ndtri, softmax

from smallsample.inference import report
from smallsample.inference.direct import CHAINS
from smallsample.inference.fit import Run
from smallsample.models.warm_up.model import WarmUpData, warm_up_model

CELLS = 64
"""Along each spread's prior quantiles, in the grid that proposals come from."""
ANYWHERE = 0.02
"""The share of proposals that ignore the data, so that no cell is out of reach."""
WARM_UP = 20


class Collapsed:
    method = "collapsed"

    def __init__(self, data: WarmUpData) -> None:
        self._data, self._model = data, warm_up_model(data)
        self.observations, self.coords = data.observations, self._model.coords
        self.named_vars_to_dims = self._model.named_vars_to_dims
        self.unknowns = [variable.name for variable in self._model.free_RVs]

    def describe(self) -> dict[str, Any]:
        return {"priors": report.priors(self._model), "graph": report.graph(self._model)}

    def run(self, draws: int, seed: int) -> Run:
        started, rng = time.perf_counter(), np.random.default_rng(seed)
        quantiles, logp = self._sample_spreads(draws, rng)
        _, loading, root, pull = self._given(quantiles.reshape(-1, 2))
        standard = np.linalg.solve(root.mT, pull + rng.normal(size=pull.shape))
        effects = (loading @ standard)[..., 0].reshape(CHAINS, draws, -1)
        season_sd, player_sd = np.moveaxis(self._spreads(quantiles), -1, 0)

        data = self._data
        precision = data.error**-2 + self._prior_sd("shift") ** -2
        noise = rng.normal(size=(CHAINS, draws, len(precision))) / np.sqrt(precision)
        posterior = {
            "warm_up": effects[..., :-2].mean(axis=-1),
            "rookie": effects[..., -2],
            "skill": effects[..., -1],
            "season_sd": season_sd,
            "z": standard[:, 1:-2, 0].reshape(CHAINS, draws, -1),
            "by_season": effects[..., :-2],
            "player_sd": player_sd,
            "shift": data.log_odds_ratio / data.error**2 / precision + noise,
        }
        stats = {"diverging": np.zeros(logp.shape, bool), "logp": logp}
        return Run(posterior, stats, time.perf_counter() - started)

    def _sample_spreads(self, draws: int, rng: np.random.Generator) -> tuple[np.ndarray, ...]:
        """As prior quantiles, whose density is the likelihood; and its log."""
        corners = np.indices((CELLS, CELLS)).reshape(2, -1).T / CELLS
        chance = (1 - ANYWHERE) * softmax(self._given(corners + 0.5 / CELLS)[0])
        chance += ANYWHERE / len(corners)
        cell = rng.choice(len(corners), (WARM_UP + draws) * CHAINS, p=chance)
        proposed = corners[cell] + rng.random((len(cell), 2)) / CELLS
        logp = self._given(proposed)[0]
        weight = logp - np.log(chance[cell])
        held = np.arange(len(cell)).reshape(-1, CHAINS)
        for last, new in itertools.pairwise(held):
            refused = weight[last] - weight[new] > rng.exponential(size=CHAINS)
            new[refused] = last[refused]
        return proposed[held[WARM_UP:].T], logp[held[WARM_UP:].T]

    def _given(self, quantiles: np.ndarray) -> tuple[np.ndarray, ...]:
        """For each pair of spreads: the log-likelihood, and the posterior of the other unknowns.

        Those are standard normals a priori, which `loading` turns into effects. Their posterior
        precision is `root @ root.T`, and their mean solves `root.T @ mean = pull`.
        """
        splits, (season_sd, player_sd) = self._data.splits, self._spreads(quantiles).T
        seasons = len(splits.seasons)
        loading = np.zeros((len(quantiles), seasons + 2, seasons + 3))
        loading[:, :-2, 0] = self._prior_sd("warm_up")
        loading[:, :-2, 1:-2] = season_sd[:, None, None] * (np.eye(seasons) - 1 / seasons)
        loading[:, [-2, -1], [-2, -1]] = self._prior_sd("rookie"), self._prior_sd("skill")

        careers = np.column_stack([splits.career_design, splits.career_warm_up])
        changes = np.column_stack([splits.change_design, splits.change])
        products = np.einsum("pi,pj->pij", careers, careers).reshape(len(careers), -1)
        sums, log_weights = [], []
        # In parts, as a weight for every draw and player would not fit in memory.
        for part in np.array_split(player_sd, 32):
            weights = 1 / (part[:, None] ** 2 + splits.career_error**2)
            sums.append(weights @ products)
            log_weights.append(np.log(weights).sum(axis=1))
        moments = np.concatenate(sums).reshape(-1, seasons + 3, seasons + 3) + changes.T @ changes

        root = np.linalg.cholesky(loading.mT @ moments[:, :-1, :-1] @ loading + np.eye(seasons + 3))
        pull = np.linalg.solve(root, loading.mT @ moments[:, :-1, -1:])
        fit = np.concatenate(log_weights) - moments[:, -1, -1] + (pull**2).sum(axis=(1, 2))
        return fit / 2 - np.log(np.linalg.diagonal(root)).sum(axis=1), loading, root, pull

    def _spreads(self, quantiles: np.ndarray) -> np.ndarray:
        scales = [self._prior_sd("season_sd"), self._prior_sd("player_sd")]
        return ndtri((1 + quantiles) / 2) * scales

    def _prior_sd(self, name: str) -> float:
        """Read from the PyMC model, so that the priors are written once."""
        from pytensor.tensor import get_underlying_scalar_constant_value

        node = self._model[name].owner
        return float(get_underlying_scalar_constant_value(node.op.dist_params(node)[-1]))
