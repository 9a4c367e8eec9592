from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from tests.models.skill.simulated import TRUTH, simulate_league, with_extra_cut

from smallsample.errors import MissingDataError
from smallsample.inference.sampler import Sampler
from smallsample.models.skill import fit_skill
from smallsample.models.skill.fitting import population_at_mode, training_seasons
from smallsample.models.skill.population import PLACES, PRIOR_SD


@pytest.fixture(scope="module")
def sampler():
    return Sampler(None, seed=1)


@pytest.fixture(scope="module")
def skill_fit(league, sampler):
    return fit_skill(league.tallies, sampler)


def test_the_population_is_recovered(skill_fit):
    fit = skill_fit.fit
    # The intercept is measured from the league's rate per attempt, so its truth is not zero.
    effects = np.stack([fit.draws("three_effect"), fit.draws("free_throw_effect")], axis=-1)[:, 1:]
    pairs = [(fit.draws(name), getattr(TRUTH, name)) for name in ("spread", "correlation", "fade")]
    for draws, truth in [*pairs, (effects, TRUTH.effect[1:])]:
        assert (np.abs(draws.mean(axis=0) - truth) < 3 * draws.std(axis=0)).all()
    learnt = (fit.draws("theta").std(axis=0) / PRIOR_SD)[PLACES["log_lasting_spread"]]
    assert learnt.max() < 0.15


def test_the_mode_stands_in_for_the_posterior_mean(league, skill_fit):
    mode = population_at_mode(league.tallies)
    assert mode.spread == pytest.approx(skill_fit.population.spread, abs=0.02)
    assert mode.effect == pytest.approx(skill_fit.population.effect, abs=0.01)


def test_new_days_and_extra_cuts_refit_nothing(league, sampler, skill_fit):
    earlier = league.tallies.until(date(2019, 11, 15))
    for tallies in (earlier, with_extra_cut(league.tallies, date(2017, 1, 15))):
        assert fit_skill(tallies, sampler).fit is skill_fit.fit


def test_one_small_team_passes_the_gate_on_its_own_data(sampler, skill_fit):
    small = fit_skill(simulate_league(8, seasons=1, attempts=4).tallies, sampler).fit
    assert small.name == "skill 2019-20"
    # So little data leaves the priors nearly as they were.
    assert (small.draws("theta").std(axis=0) / PRIOR_SD).min() > 0.45


@pytest.mark.parametrize(
    ("seasons", "first", "last"),
    [(1, 2019, 2019), (2, 2018, 2019), (3, 2017, 2018), (9, 2013, 2018)],
)
def test_which_seasons_are_fitted(seasons, first, last):
    years = training_seasons(simulate_league(30, seasons).tallies).periods["year"]
    assert (years.min(), years.max()) == (first, last)


def test_data_with_no_shots_is_refused(league, sampler):
    none = league.tallies.shots.with_columns(three_attempts=0, free_throw_attempts=0)
    with pytest.raises(MissingDataError, match="needs a three or a free throw"):
        fit_skill(replace(league.tallies, shots=none), sampler)
