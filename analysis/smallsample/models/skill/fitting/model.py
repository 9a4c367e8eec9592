"""The posterior of the population's parameters, as a PyMC model."""

from typing import TYPE_CHECKING

from smallsample.models.skill.data.careers import Careers
from smallsample.models.skill.filter.population import DERIVED
from smallsample.models.skill.fitting.mode import Mode

if TYPE_CHECKING:
    import pymc as pm


def skill_model(data: Careers) -> pm.Model:
    import pymc as pm

    from smallsample.models.skill.fitting.pytensor_parts import LogLikelihood, Whiten

    mode = Mode(data)
    prior = mode.parameters
    with pm.Model(coords=prior.coords) as model:
        # One vector, so that one change of axes can undo every correlation in the posterior.
        theta = pm.Normal("theta", prior.mean, prior.sd, transform=Whiten(mode.vector, mode.root))
        for name, value in prior.derived(theta).items():
            pm.Deterministic(name, value, dims=DERIVED[name])
        # A Kalman filter integrates out every player's skill.
        log_likelihood, _ = LogLikelihood(mode.log_likelihood)(theta)
        pm.Potential("shots", log_likelihood)
    model.set_initval(theta, mode.vector)
    return model
