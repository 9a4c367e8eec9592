"""The PyMC model of the population's parameters."""

from typing import TYPE_CHECKING

from smallsample.inference.thresholds import SHOTS
from smallsample.models.skill.population import (
    FADES,
    PARTS,
    PLACES,
    PRIOR_MEAN,
    PRIOR_SD,
    part_spreads,
)
from smallsample.models.skill.training import Training
from smallsample.models.skill.traits import TRAITS

if TYPE_CHECKING:
    import pymc as pm


def skill_model(data: Training) -> "pm.Model":
    import pymc as pm

    from smallsample.models.skill.likelihood import find_mode
    from smallsample.models.skill.pytensor_parts import LogLikelihood, Whiten

    mode = find_mode(data)
    coords = {"part": PARTS, "shot": SHOTS, "rate": FADES, "trait": TRAITS}
    with pm.Model(coords=coords) as model:
        # One vector, so that one change of axes can undo every correlation in the posterior.
        theta = pm.Normal("theta", PRIOR_MEAN, PRIOR_SD, transform=Whiten(mode.vector, mode.root))
        pm.Deterministic("spread", pm.math.stack(part_spreads(theta)), dims=("part", "shot"))
        pm.Deterministic(
            "correlation", pm.math.tanh(theta[PLACES["atanh_correlation"]]), dims="part"
        )
        pm.Deterministic("fade", pm.math.exp(theta[PLACES["log_fade"]]), dims="rate")
        for shot, places in zip(SHOTS, PLACES["effect"].T, strict=True):
            pm.Deterministic(f"{shot}_effect", theta[places], dims="trait")
        # A Kalman filter integrates out every player's skill.
        log_likelihood, _ = LogLikelihood(mode.likelihood)(theta)
        pm.Potential("shots", log_likelihood)
    model.set_initval(theta, mode.vector)
    return model
