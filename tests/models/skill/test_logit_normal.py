import numpy as np
import pytest
from scipy import integrate, stats
from scipy.special import expit
from tests.models.skill.by_grid import update_skill

from smallsample.models.skill.filter.logit_normal import match_moments

CASES = [(-0.6, 0.2, 24, 45), (1.2, 0.5, 2, 2), (2.0, 0.4, 0, 6), (1.0, 0.5, 880, 1000)]


def expectation(function, mean, sd, made, attempts, up_to=6):
    def log_density(x):
        return stats.norm.logpdf(x, mean, sd) + stats.binom.logpmf(made, attempts, expit(x))

    grid, whole = np.linspace(-6, up_to, 20001), np.linspace(-6, 6, 20001)
    part, total = (np.exp(log_density(x) - log_density(whole).max()) for x in (grid, whole))
    return integrate.simpson(function(grid) * part, grid) / integrate.simpson(total, whole)


@pytest.mark.parametrize("case", [*CASES, (-0.6, 0.2, 0, 0), (-0.6, 0.05, 5000, 5000)])
def test_update_agrees_with_direct_integration(case):
    mean, *ends = update_skill(*case)
    assert mean == pytest.approx(expectation(expit, *case), abs=1e-6)
    below = [expectation(np.ones_like, *case, up_to=np.log(end / (1 - end))) for end in ends]
    assert below == pytest.approx([0.05, 0.95], abs=1e-4)


@pytest.mark.parametrize("case", CASES)
def test_an_observation_gives_the_exact_mean_and_variance(case):
    mean, sd, made, attempts = np.array(case, dtype=float)[:, None]
    observed, precision = match_moments(mean, sd**2, made, attempts)
    variance = 1 / (1 / sd**2 + precision)
    exact_mean = expectation(lambda x: x, *case)
    assert mean + variance * precision * (observed - mean) == pytest.approx(exact_mean, abs=1e-3)
    assert variance == pytest.approx(expectation(lambda x: (x - exact_mean) ** 2, *case), rel=2e-3)
