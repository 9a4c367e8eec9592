from tests.models.skill.simulated import at_mode

from smallsample.models.skill import estimate_skill, kalman
from smallsample.models.skill.compiling import compile_filter
from smallsample.models.skill.fitting import modelled_skills, training_seasons
from smallsample.models.skill.model import direct_posterior


def test_set_up_compiles_the_very_code_that_a_build_runs(located_league):
    compile_filter()
    tallies = located_league.tallies
    estimate_skill(tallies, at_mode(tallies))
    posterior = direct_posterior(training_seasons(tallies, modelled_skills(tallies))[0])
    posterior.log_density(posterior.vector)
    passes = kalman.log_likelihood, kalman.smooth, kalman.differentiate, kalman.sum_covariances
    assert [len(one.signatures) for one in passes] == [1, 1, 1, 1]
