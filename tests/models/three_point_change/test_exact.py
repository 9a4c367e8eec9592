import numpy as np
import pytest
from scipy import stats
from scipy.special import expit

from smallsample.models.three_point_change.exact import exact_posterior


def test_a_small_team_agrees_with_brute_force():
    made = np.array([[3, 9], [10, 8], [0, 1], [6, 2]])
    attempts = np.array([[12, 20], [25, 25], [4, 2], [14, 11]])
    # Importance sampling: the prior's own draws, with the mean proposed nearer the data.
    rng = np.random.default_rng(0)
    mean, spread = rng.normal(-0.6, 1, 400_000), np.abs(rng.standard_cauchy(400_000)) / 2
    rates = expit(mean[:, None, None] + spread[:, None, None] * rng.normal(size=(400_000, 4, 2)))
    weights = np.exp(stats.binom.logpmf(made, attempts, rates).sum(axis=(1, 2)))
    weights *= stats.norm.pdf(mean, -1, 10) / stats.norm.pdf(mean, -0.6, 1)
    weights *= stats.halfcauchy.pdf(spread, scale=5) / stats.halfcauchy.pdf(spread, scale=0.5)

    exact = exact_posterior(made, attempts)
    assert exact.rate == pytest.approx(np.average(rates, 0, weights), abs=0.004)
    improved = np.average(rates[..., 1] > rates[..., 0], 0, weights)
    assert exact.p_improved == pytest.approx(improved, abs=0.02)


@pytest.mark.parametrize(("centre", "spread"), [(-0.6, 0.12), (1.2, 0.5)])
def test_intervals_hold_the_truth_when_the_model_is_true(centre, spread):
    rng = np.random.default_rng(1)
    rates, attempts = expit(rng.normal(centre, spread, (1500, 2))), rng.integers(0, 500, (1500, 2))
    exact = exact_posterior(rng.binomial(attempts, rates), attempts)
    held = (exact.quantile(0.05) < rates) & (rates < exact.quantile(0.95))
    assert held.mean() == pytest.approx(0.9, abs=0.025)


def test_no_attempts_and_equal_seasons_show_no_change():
    exact = exact_posterior([[0, 0], [30, 30], [50, 20]], [[0, 0], [80, 80], [120, 70]])
    assert exact.change[:2] == pytest.approx(0)
    assert exact.p_improved[:2] == pytest.approx(0.5)
