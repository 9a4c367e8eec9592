"""The PyMC model of the population's parameters."""

from typing import TYPE_CHECKING

from smallsample.models.skill.careers import Careers
from smallsample.models.skill.population import FADES

if TYPE_CHECKING:
    import pymc as pm


def skill_model(data: Careers) -> "pm.Model":
    import pymc as pm

    from smallsample.models.skill.mode import Mode
    from smallsample.models.skill.pytensor_parts import LogLikelihood, Whiten

    mode = Mode(data)
    prior, index = mode.parameters, mode.parameters.index
    coords = {"shot": data.skills.names, "rate": FADES, "cause": prior.effect_names}
    with pm.Model(coords=coords) as model:
        # One vector, so that one change of axes can undo every correlation in the posterior.
        theta = pm.Normal("theta", prior.mean, prior.sd, transform=Whiten(mode.vector, mode.root))
        for name in ("spread", "slow_to_permanent"):
            pm.Deterministic(name, pm.math.exp(theta[index[f"log_{name}"]]), dims="shot")
        pm.Deterministic("fade", pm.math.exp(theta[index["log_fade"]]), dims="rate")
        pm.Deterministic("effect", theta[index["effect"]], dims="cause")
        # A Kalman filter integrates out every player's skill.
        log_likelihood, _ = LogLikelihood(mode.log_likelihood)(theta)
        pm.Potential("shots", log_likelihood)
    model.set_initval(theta, mode.vector)
    return model
