from dataclasses import replace

import numpy as np
import pytest

from smallsample.inference.gate import Diagnostics, diagnose

AT_THE_LIMITS = Diagnostics(r_hat=1.01, ess_bulk=400, ess_tail=400, divergences=0)


def test_the_limits_themselves_pass():
    assert AT_THE_LIMITS.failures() == []


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"r_hat": 1.011}, "R-hat"),
        ({"r_hat": float("nan")}, "R-hat"),
        ({"ess_bulk": 399}, "bulk ESS"),
        ({"ess_tail": 399}, "tail ESS"),
        ({"divergences": 1}, "divergences"),
    ],
)
def test_each_check_fails_by_itself(change, named):
    (failure,) = replace(AT_THE_LIMITS, **change).failures()
    assert failure.startswith(named)


@pytest.mark.parametrize("damage", [lambda x: x + np.arange(4)[:, None], np.zeros_like])
def test_one_bad_element_among_many_fails_the_fit(damage):
    draws, diverging = np.random.default_rng(0).normal(size=(4, 1000, 30)), np.zeros((4, 1000))
    assert diagnose({"x": draws}, diverging).failures() == []
    draws[..., 17] = damage(draws[..., 17])
    assert diagnose({"x": draws}, diverging).failures()
