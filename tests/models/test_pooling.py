import numpy as np
import polars as pl
import pytest
from scipy.stats import multivariate_normal

from smallsample.models import pooling


def test_the_closed_form_is_the_dense_linear_model():
    rng = np.random.default_rng(0)
    group, information = np.sort(rng.integers(0, 8, 30)), rng.gamma(2, 10, 30)
    traits, observed = rng.normal(size=(30, 2)), rng.normal(0, 0.4, 30)
    rows = pooling._Rows(observed * information, information, group, traits)

    gaps = []
    for shared, own in [(0.04, 0.01), (0.002, 0.09)]:
        given = pooling._Given(rows, shared, own)
        prior = shared * (group[:, None] == group) + own * np.eye(30)
        prior += pooling.TRAIT_SD**2 * traits @ traits.T
        total = prior + np.diag(1 / information)
        gain = prior @ np.linalg.inv(total)
        assert given.effects().mean == pytest.approx(gain @ observed)
        assert given.effects().variance == pytest.approx(np.diag(prior - gain @ prior))
        gaps.append(given.log_likelihood() - multivariate_normal.logpdf(observed, cov=total))
    assert gaps[0] == pytest.approx(gaps[1])


def test_groups_are_numbered_in_order_of_appearance():
    rows = pl.DataFrame({"a": ["z", "y", "z", "z"], "b": [1, 1, 1, 2]})
    assert pooling.group_numbers(rows, "a", "b").tolist() == [0, 1, 0, 2]
