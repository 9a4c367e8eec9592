"""Effective draws a second: the hierarchical rookie model, beside its centred, truncated form."""

from datetime import date
from pathlib import Path
from statistics import median

import numpy as np
import pymc as pm

from smallsample.inference.gate import diagnose
from smallsample.inference.nuts import compile_model, run_chains
from smallsample.inference.sampler import Effort
from smallsample.models.rookies import throws
from smallsample.models.rookies.hierarchical import RookieThrows, hierarchical_model
from smallsample.tallies import load_tallies

DATA = Path(__file__).parents[1] / "data"
SEASON_END = date(2025, 4, 13)
SEEDS = (1, 2, 3)


def plain_model(data: RookieThrows) -> pm.Model:
    """The same model in PyMC's default coordinates."""
    players = len(data.player_ids)
    with pm.Model() as model:
        mu, kappa = pm.Beta("pi_mu", 4, 2), pm.InverseGamma("pi_kappa", 7.5, 75)
        delta_mu = pm.Normal("delta_mu", 0, 0.15)
        variance = pm.InverseGamma("delta_sigma2", data.spread.alpha, data.spread.beta)
        pi = pm.Beta("pi", mu * kappa, (1 - mu) * kappa, shape=players)
        theta = pm.TruncatedNormal("theta", pi + delta_mu, variance**0.5, lower=0, upper=1)
        pm.Binomial("y_1", n=data.n_1, p=pi, observed=data.y_1)
        pm.Binomial("y_2", n=data.n_2, p=theta, observed=data.y_2)
    return model


def sample(model: pm.Model) -> tuple[float, np.ndarray]:
    """The median over seeds of the smallest bulk ESS per second, and all draws as columns."""
    compiled = compile_model(model)
    speeds, draws = [], []
    for seed in SEEDS:
        run = run_chains(compiled, Effort(), seed)
        sampled = {variable.name: run.posterior[variable.name] for variable in model.free_RVs}
        speeds.append(diagnose(sampled, run.sample_stats["diverging"]).ess_bulk / run.seconds)
        draws.append(np.column_stack([np.concatenate(one) for one in sampled.values()]))
    return median(speeds), np.vstack(draws)


def measure() -> dict[str, float]:
    """The smallest bulk ESS per second of tuning and sampling, for each, and their ratio.

    `largest_gap` is the furthest that any variable's two posterior means lie apart, in its sds.
    """
    counts = throws.rookie_counts(load_tallies(DATA).until(SEASON_END))
    data = throws.rookie_throws(throws.by_rookie(counts))
    ours, our_draws = sample(hierarchical_model(data))
    baseline, plain_draws = sample(plain_model(data))
    gaps = np.abs(our_draws.mean(axis=0) - plain_draws.mean(axis=0)) / plain_draws.std(axis=0)
    return {"ours": ours, "baseline": baseline, "ratio": ours / baseline, "largest_gap": gaps.max()}
