import numpy as np
import pytest
from scipy import stats
from tests.models.warm_up.simulated import Truth, simulate

from smallsample.inference.sampler import Sampler
from smallsample.models.warm_up import fit_warm_up
from smallsample.models.warm_up.collapsed import Collapsed
from smallsample.models.warm_up.fitting import EFFORT
from smallsample.models.warm_up.model import warm_up_model


def test_the_draws_agree_with_nutpie_s():
    tallies, _ = simulate(Truth(player_sd=0.2, season_step=0.05), players=60, seasons=5, trips=40)
    sampler = Sampler(None, seed=1)
    data = fit_warm_up(tallies, sampler).data
    ours = sampler.fit("warm-up", warm_up_model, data, EFFORT, direct=Collapsed)
    theirs = sampler.fit("warm-up", warm_up_model, data, EFFORT)
    assert (ours.report["sampler"], theirs.report["sampler"]) == ("collapsed", "nutpie")
    assert list(ours.posterior) == list(theirs.posterior)
    assert ours.report["ess_bulk"] > theirs.report["ess_bulk"]
    for name in theirs.posterior:
        a, b = ours.draws(name), theirs.draws(name)
        assert np.max(stats.ks_2samp(a, b, method="asymp").statistic) < 0.04, name
        assert a.std(axis=0) == pytest.approx(b.std(axis=0), rel=0.06), name
