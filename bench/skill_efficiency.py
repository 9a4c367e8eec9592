"""Effective draws a second: the skill model, beside plain NUTS over every player-season."""

from pathlib import Path

import numpy as np
import polars as pl
import pymc as pm

from smallsample.inference.gate import diagnose
from smallsample.inference.nuts import compile_model, run_chains
from smallsample.inference.sampler import Effort, Sampler
from smallsample.models.skill.fitting.fit import modelled_skills, sample_population
from smallsample.tallies import Tallies, load_tallies

DATA = Path(__file__).parents[1] / "data"
SEED = 1


def plain_model(tallies: Tallies) -> pm.Model:
    """A logit per player-season and shot: the season's level, the player's own, and a wobble.

    It has fewer parts than the skill model, which favours it here.
    """
    keys, shots = ["player_id", "year"], modelled_skills(tallies).names
    rows = tallies.shots.group_by(keys).agg(pl.sum("^.*_(made|attempts)$")).sort(keys)
    player, season = (rows[key].rank("dense").to_numpy().astype(np.int64) - 1 for key in keys)
    made, attempts = (
        rows.select(f"{shot}_{count}" for shot in shots).to_numpy()
        for count in ("made", "attempts")
    )
    with pm.Model() as model:
        level = pm.Normal("level", 0, 1.5, shape=(season.max() + 1, len(shots)))
        between, within = (
            pm.HalfNormal(name, 0.5, shape=len(shots)) for name in ("between", "within")
        )
        own = pm.Normal("own", shape=(player.max() + 1, len(shots)))
        wobble = pm.Normal("wobble", shape=made.shape)
        logit = level[season] + between * own[player] + within * wobble
        pm.Binomial("made", n=attempts, logit_p=logit, observed=made)
    return model


def measure() -> dict[str, float]:
    """The smallest bulk ESS per second of tuning and sampling, for each, and their ratio."""
    tallies = load_tallies(DATA)
    fit = sample_population(tallies, Sampler(None, SEED))
    ours = fit.report["ess_bulk"] / fit.seconds

    model = plain_model(tallies)
    run = run_chains(compile_model(model), Effort(), SEED)
    # Only its population parameters are judged, as ours are; that too can only favour it.
    shared = {name: run.posterior[name] for name in ("level", "between", "within")}
    baseline = diagnose(shared, run.sample_stats["diverging"]).ess_bulk / run.seconds
    return {"ours": ours, "baseline": baseline, "ratio": ours / baseline}
