"""The one filter, against the binomial model integrated by brute force."""

from datetime import date

import numpy as np
import polars as pl
import pytest
from scipy.special import expit, logsumexp, softmax
from scipy.stats import norm, qmc
from tests.models.skill.exact import log_likelihoods, prior_draws
from tests.models.skill.simulated import BOX, ZONES, Truth, simulate_league, unrecorded

from smallsample.models.skill.data.careers import History
from smallsample.models.skill.filter.population import Parameters
from smallsample.models.skill.filter.state_space import StateSpace
from smallsample.models.skill.fitting.direct import DirectPosterior
from smallsample.models.skill.fitting.fit import modelled_skills
from smallsample.models.skill.fitting.mode import Mode

pytestmark = pytest.mark.slow

FIRST_WINTER_UNLOCATED = pl.col("period") < date(2019, 2, 1)


def in_blocks(tallies, seasons=2):
    return History(tallies, modelled_skills(tallies), tallies.as_of).in_blocks(seasons)


def normals(count):
    return norm.ppf(qmc.Sobol(40, rng=0).random(count).clip(1e-9))


@pytest.fixture(scope="module")
def careers():
    tallies = simulate_league(70, seasons=2, attempts=1, skills=BOX + ZONES, college=50).tallies
    return in_blocks(unrecorded(tallies, ZONES, FIRST_WINTER_UNLOCATED))


def test_the_gradient_is_that_of_the_value(careers):
    mode, prior = Mode(careers), Parameters(careers.skills)
    point = np.random.default_rng(1).normal(prior.mean, prior.sd)
    differences = [
        (mode.log_likelihood(point + step)[0] - mode.log_likelihood(point - step)[0]) / 0.04
        for step in 0.02 * np.diag(prior.sd)
    ]
    assert mode.log_likelihood(point)[1] * prior.sd == pytest.approx(differences, abs=0.005)


def test_the_mode_is_reached_in_a_large_league_that_is_far_from_the_prior():
    alike = Truth(permanent=0.01, slow=0.01, form=0.01)
    league = simulate_league(3000, seasons=3, attempts=60, truth=alike, skills=BOX + ZONES)
    posterior = DirectPosterior(in_blocks(league.tallies, seasons=3))
    assert np.linalg.norm(posterior.gradient(posterior.vector) @ posterior.root) < 0.5


def test_normal_observations_give_the_binomial_likelihood_across_the_posterior():
    careers, draws = in_blocks(simulate_league(40, seasons=2, attempts=2).tallies), normals(2**12)
    mode = Mode(careers)

    def integrated(vector):
        population, total = mode.parameters.population(vector), 0
        for player in np.unique(careers.player):
            rows, _, logits = prior_draws(careers, population, player, draws)
            total += logsumexp(log_likelihoods(careers, rows, logits))
        return total

    points = mode.vector + np.random.default_rng(0).normal(size=(8, len(mode.vector))) @ mode.root.T
    ours = np.array([mode.log_likelihood(point)[0] for point in points])
    exact = np.array([integrated(point) for point in points])
    assert exact.std() > 1
    assert (ours - exact).std() < 0.15


def test_skills_and_their_seasons_agree_with_importance_sampling(careers):
    prior, space, draws = Parameters(careers.skills), StateSpace(careers), normals(2**16)
    population = prior.population(prior.mean)
    space.rematch(population)
    mean, variance, _ = space.posterior(population)
    assert space.mean(population) == pytest.approx(mean)
    # Players with both halves of both seasons.
    for player in np.flatnonzero(np.bincount(careers.player) == 4)[[0, -1]]:
        rows, skill, logits = prior_draws(careers, population, player, draws)
        assert careers.attempts[rows[0], careers.skills.shots.index("two")] > 0
        weights = softmax(log_likelihoods(careers, rows, logits))
        exact = np.tensordot(weights, skill, 1)
        assert expit(mean[rows]) == pytest.approx(expit(exact), abs=0.002)
        assert variance[rows] == pytest.approx(
            np.tensordot(weights, (skill - exact) ** 2, 1), rel=0.05
        )

        last, this = (skill - exact).reshape(len(draws), 2, 2, -1).mean(axis=2).swapaxes(0, 1)
        season = 1 + careers.steps.season[careers.step]
        own, shared = space.sum_covariance(population, season, np.full(len(mean), 0.5), rows[2:3])
        assert own[0] == pytest.approx(weights @ this**2, rel=0.05)
        assert shared[0] == pytest.approx(weights @ (this * last), rel=0.05)
