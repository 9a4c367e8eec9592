from dataclasses import replace

import numpy as np
import pytest
from scipy.special import log_expit, logsumexp
from scipy.stats import norm, qmc
from tests.models.skill.exact import career_covariance
from tests.models.skill.simulated import simulate_league

from smallsample.models.skill.likelihood import Likelihood, find_mode
from smallsample.models.skill.panel import make_panel
from smallsample.models.skill.population import PRIOR_MEAN, PRIOR_SD, Population
from smallsample.models.skill.training import make_training


def test_the_gradient_is_that_of_the_value(league):
    likelihood = Likelihood(make_training(make_panel(league.tallies)))
    point = np.random.default_rng(1).normal(PRIOR_MEAN, PRIOR_SD / 2)
    differences = [
        (likelihood(point + step)[0] - likelihood(point - step)[0]) / 2e-5
        for step in 1e-5 * np.eye(len(point))
    ]
    assert likelihood(point)[1] == pytest.approx(differences, abs=1e-3)


def integrated_likelihood(data, vector, normals):
    """The binomial likelihood, averaged over whole careers drawn from the prior."""
    population = Population.from_vector(vector)
    covariance = career_covariance(population, data.day, data.year)
    own = normals @ np.linalg.cholesky(covariance).T
    total = 0
    for made, attempts, traits in zip(data.made, data.attempts, data.traits, strict=True):
        logits = own + (data.league + population.expected(traits)).ravel()
        misses = (attempts - made).ravel()
        total += logsumexp(log_expit(logits) @ made.ravel() + log_expit(-logits) @ misses)
    return total


def test_normal_readings_give_the_binomial_likelihood_across_the_posterior():
    data = make_training(make_panel(simulate_league(40, seasons=2, attempts=3).tallies))
    blocks = slice(1, 5)
    data = replace(
        data,
        made=data.made[:, blocks],
        attempts=data.attempts[:, blocks],
        **{name: getattr(data, name)[blocks] for name in ("league", "day", "year")},
    )
    mode, rng = find_mode(data), np.random.default_rng(0)
    normals = norm.ppf(qmc.Sobol(8, rng=0).random(2**14))
    points = mode.vector + rng.normal(size=(8, len(PRIOR_MEAN))) @ mode.root.T
    ours = np.array([mode.likelihood(point)[0] for point in points])
    exact = np.array([integrated_likelihood(data, point, normals) for point in points])
    assert exact.std() > 1
    assert (ours - exact).std() < 0.15
