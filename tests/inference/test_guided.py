from dataclasses import dataclass

import numpy as np
import pytest
from scipy import stats

from smallsample.inference.guided import Guide
from smallsample.inference.sampler import Sampler

SHAPES = np.array([6.0, 15.0])


@dataclass
class Skewed:
    """The logs of two gamma variables, and a normal around their product."""

    shift: float = 0.0
    """How far the nearby normal is put from where it belongs."""
    curved, observations = 2, 1

    def __post_init__(self):
        a, b = np.log(SHAPES)
        self.vector = np.array([a, b, a * b]) + self.shift
        self.root = np.array([[1, 0, 0], [0, 1, 0], [b, a, 1]]) / np.sqrt([*SHAPES, 1])
        self.coords, self.named_vars_to_dims = {}, {}

    def log_density(self, x):
        return SHAPES @ x[:2] - np.exp(x[:2]).sum() - (x[2] - x[0] * x[1]) ** 2 / 2

    def gradient(self, x):
        error = x[2] - x[0] * x[1]
        return np.r_[SHAPES - np.exp(x[:2]) + error * x[1::-1], -error]

    def variables(self, vectors):
        return {"x": vectors}

    def describe(self):
        return {}


class WrongGradient(Skewed):
    def gradient(self, x):
        return 0.8 * super().gradient(x) + 0.1


@pytest.mark.parametrize("posterior", [Skewed(), WrongGradient()])
def test_draws_follow_the_exact_posterior_whatever_guides_them(posterior):
    run = Guide(posterior).run(5000, seed=1)
    a, b, c = run.posterior["x"].reshape(-1, 3).T
    exact = [stats.loggamma(SHAPES[0]), stats.loggamma(SHAPES[1]), stats.norm()]
    levels = np.array([0.01, 0.05, 0.5, 0.95, 0.99])
    for draws, truth in zip([a, b, c - a * b], exact, strict=True):
        below = (draws[:, None] < truth.ppf(levels)).mean(axis=0)
        assert (np.abs(below - levels) < 4 * np.sqrt(levels * (1 - levels) / 8000)).all()


def test_a_cubic_posterior_is_imitated_exactly():
    class Cubic(Skewed):
        def __post_init__(self):
            self.vector, self.root = np.zeros(3), np.eye(3)

        def gradient(self, x):
            a, b, c = x
            # Of a³ + ab² + abc + ac², with a shift and a slope.
            cubic = [3 * a**2 + b**2 + b * c + c**2, 2 * a * b + a * c, a * b + 2 * a * c]
            return 0.2 - 1.1 * x + 0.03 * np.array(cubic)

    guide, places = Guide(Cubic()), np.random.default_rng(0).normal(size=(5, 3))
    assert guide._force(places) == pytest.approx(np.array(list(map(guide._excess, places))))


def test_a_guide_that_fails_the_gate_gives_way_to_nutpie():
    def model(_):
        import pymc as pm

        with pm.Model() as found:
            pm.Normal("x", 3)
        return found

    with np.errstate(all="ignore"):
        fits = [Sampler(None, 1).fit("x", model, shift, guided=Skewed) for shift in (0.0, 5.0)]
    assert [fit.report["sampler"] for fit in fits] == ["guided", "nutpie"]
    assert fits[1].draws("x").mean() == pytest.approx(3, abs=0.1)
