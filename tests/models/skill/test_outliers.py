import numpy as np
import pytest
from scipy.special import expit

from smallsample.models.skill.outliers import mean_squared_proportion


def test_the_proportion_is_recovered_and_none_is_invented():
    rng, truth, variance = np.random.default_rng(3), np.array([0.0, 0.4]), np.full(2, 0.01)
    claimed = rng.normal(0, 0.4, (2000, 2))
    attempts = rng.integers(0, 300, claimed.shape)
    logits = rng.normal(claimed - 0.6, np.sqrt(variance + (truth * claimed) ** 2))
    made = rng.binomial(attempts, expit(logits))
    found = mean_squared_proportion(made, attempts, claimed - 0.6, variance, claimed)
    assert np.sqrt(found) == pytest.approx(truth, abs=0.08)
