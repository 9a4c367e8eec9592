"""The three-point post's Stan model in PyMC: two seasons per player, drawn from one population.

It takes a player's two seasons to be unrelated, so it reports change where there is none. It is
here for its own post and as a baseline; `exact` solves it without sampling.
"""

from dataclasses import dataclass

import numpy as np
import pymc as pm

from smallsample.inference.sampler import Effort, Fit, Sampler

# The post's priors, on the logit scale. Both are so wide that the data decides.
MEAN_CENTRE, MEAN_SCALE = -1, 10
SPREAD_SCALE = 5


@dataclass(frozen=True)
class TwoSeasons:
    """Counts shaped (player, 2): last season, then this one."""

    player_ids: list[str]
    made: np.ndarray
    attempts: np.ndarray

    @property
    def observations(self) -> int:
        return self.made.size


def change_model(data: TwoSeasons) -> pm.Model:
    dims = ("player", "season")
    with pm.Model(coords={"player": data.player_ids, "season": ["last", "this"]}) as model:
        theta_bar = pm.Normal("theta_bar", MEAN_CENTRE, MEAN_SCALE)
        sigma_bar = pm.HalfCauchy("sigma_bar", SPREAD_SCALE)

        # theta ~ Normal(theta_bar, sigma_bar), by way of z: most players' counts say little,
        # and this form samples well when they do.
        z = pm.Normal("z", 0, 1, dims=dims)
        theta = pm.Deterministic("theta", theta_bar + sigma_bar * z, dims=dims)

        pm.Binomial("made", n=data.attempts, logit_p=theta, observed=data.made, dims=dims)
    return model


def fit_change(data: TwoSeasons, sampler: Sampler) -> Fit:
    # The gate takes the worst of hundreds of R-hats, and each is noisy with fewer draws.
    return sampler.fit("three-point-change", change_model, data, Effort(draws=1500))
