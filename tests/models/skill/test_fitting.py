from dataclasses import replace
from datetime import date

import numpy as np
import polars as pl
import pytest
from tests.models.skill.simulated import (
    BOX,
    Truth,
    at_mode,
    held,
    now_beside_truth,
    simulate_league,
    simulate_team,
    unrecorded,
    with_extra_cut,
)

from smallsample.errors import MissingDataError
from smallsample.inference.sampler import Sampler
from smallsample.models.skill import fit_skill
from smallsample.models.skill.filter.population import Parameters
from smallsample.models.skill.fitting.direct import DirectPosterior
from smallsample.models.skill.fitting.fit import (
    EFFORT,
    modelled_skills,
    sample_population,
    training_seasons,
)
from smallsample.models.skill.fitting.model import skill_model

# Of form and of a shared effect the model learns one multiple, so the truth keeps their ratios.
SHARED = -0.25 * np.sqrt([0.15, 0.4])
TRUTH = Truth(form=(0.105, 0.3), effects={"size": -0.1, "rookie": SHARED, "playoffs": SHARED})


@pytest.fixture(scope="module")
def sampler():
    return Sampler(None, seed=1)


@pytest.fixture(scope="module")
def tallies():
    return simulate_league(500, seasons=5, truth=TRUTH).tallies


@pytest.mark.slow
def test_the_population_is_recovered(tallies, sampler):
    prior, truth = Parameters(modelled_skills(tallies)), TRUTH.as_fit(tallies).population
    theta = sample_population(tallies, sampler).draws("theta")
    populations = list(map(prior.population, theta))
    # The intercept is measured from the league's rate per attempt, so its truth is not zero.
    for name, part in {"covariance": ..., "form": ..., "fade": ..., "effect": np.s_[1:]}.items():
        draws = np.array([getattr(one, name)[part] for one in populations])
        error = np.abs(draws.mean(axis=0) - getattr(truth, name)[part])
        # With no college totals, their effects keep priors that expect one.
        learnt = draws.std(axis=0) < (0.06 if name == "effect" else np.inf)
        assert (error <= 3 * draws.std(axis=0))[learnt].all(), name
    assert (theta.std(axis=0) / prior.sd)[prior.index["log_spread"]].max() < 0.15


@pytest.mark.slow
def test_the_mode_stands_in_for_the_posterior_mean(tallies, sampler):
    mode, sampled = at_mode(tallies).population, fit_skill(tallies, sampler).population
    assert mode.covariance == pytest.approx(sampled.covariance, abs=0.003)
    assert mode.effect == pytest.approx(sampled.effect, abs=0.01)


@pytest.mark.slow
def test_the_guided_sampler_agrees_with_nutpie_on_the_pymc_model(tallies, sampler):
    guided = sample_population(tallies, sampler)
    careers, _ = training_seasons(tallies, modelled_skills(tallies))
    nuts = Sampler(None, seed=1).fit("skill", skill_model, careers, EFFORT)
    assert (guided.report["sampler"], nuts.report["sampler"]) == ("guided", "nutpie")
    assert guided.report["graph"] == nuts.report["graph"]
    assert (guided.dims, guided.coords) == (nuts.dims, nuts.coords)
    for name in nuts.posterior:
        ours, theirs = guided.draws(name), nuts.draws(name)
        assert (np.abs(ours.mean(axis=0) - theirs.mean(axis=0)) < 0.1 * theirs.std(axis=0)).all()
        assert ours.std(axis=0) == pytest.approx(theirs.std(axis=0), rel=0.08)


def test_the_direct_density_is_the_one_that_has_the_gradient(located_league):
    tallies = located_league.tallies
    posterior = DirectPosterior(training_seasons(tallies, modelled_skills(tallies))[0])
    prior, rng = posterior.parameters, np.random.default_rng(0)
    vector, step = rng.normal(size=(2, len(prior.mean))) @ posterior.root.T
    vector += posterior.vector
    log_prior = -(((vector - prior.mean) / prior.sd) ** 2).sum() / 2
    expected = posterior.log_likelihood(vector)[0] + log_prior
    assert posterior.log_density(vector) == pytest.approx(expected, abs=0.01)
    rise = posterior.log_density(vector + step / 20) - posterior.log_density(vector - step / 20)
    assert 10 * rise == pytest.approx(posterior.gradient(vector) @ step, abs=0.1)


@pytest.mark.slow
def test_new_days_and_extra_cuts_refit_nothing(tallies, sampler):
    fit = sample_population(tallies, sampler)
    for other in (tallies.until(date(2019, 11, 15)), with_extra_cut(tallies, date(2017, 1, 15))):
        assert sample_population(other, sampler) is fit


@pytest.mark.slow
def test_a_small_team_passes_the_gate_and_agrees_with_the_mode(sampler):
    team = simulate_team(0)
    sampled = now_beside_truth(team, fit_skill(team.tallies, sampler))
    assert sampler.fits[-1].name == "skill 2019-20"
    for bound in ("lower", "upper"):
        approximate = now_beside_truth(team, at_mode(team.tallies))[bound].to_numpy()
        assert sampled[bound].to_numpy() == pytest.approx(approximate, abs=0.015)


@pytest.mark.parametrize(("college", "wider"), [(0, False), (200, True)])
def test_lacking_earlier_totals_widens_the_prior_only_where_others_have_them(college, wider):
    tallies = simulate_league(30, college=college).tallies
    tallies = replace(tallies, earlier=tallies.earlier.head(20))
    careers, _ = training_seasons(tallies, modelled_skills(tallies))
    assert careers.variance_traits[-1, 1].all() == wider


@pytest.mark.slow
def test_intervals_hold_on_small_teams_of_very_unequal_shooters():
    teams = map(simulate_team, range(40))
    rows = pl.concat(now_beside_truth(team, at_mode(team.tallies)) for team in teams)
    for shot in BOX:
        assert 0.85 < held(rows.filter(shot=shot), "skill") < 0.95


@pytest.mark.parametrize(
    ("seasons", "first", "last"),
    [(1, 2019, 2019), (2, 2018, 2019), (3, 2017, 2018), (9, 2013, 2018)],
)
def test_which_seasons_are_fitted(seasons, first, last):
    tallies = simulate_league(30, seasons).tallies
    careers, _ = training_seasons(tallies, modelled_skills(tallies))
    years = careers.steps.year[careers.step]
    assert (years.min(), years.max()) == (first, last)


def test_a_shot_that_only_the_latest_season_records_is_fitted_to_it():
    tallies = unrecorded(simulate_league(30).tallies, ["three"], pl.col("year") < 2019)
    assert training_seasons(tallies, modelled_skills(tallies))[1] == "2016-17…2019-20"


def test_data_with_no_shots_is_refused(league, sampler):
    with pytest.raises(MissingDataError, match="no attempt of any"):
        fit_skill(unrecorded(league.tallies, BOX), sampler)
