import json
import logging
import pickle
import subprocess
import sys
from dataclasses import dataclass, replace

import numpy as np
import polars as pl
import pytest
from scipy import stats

from smallsample.errors import SmallSampleError
from smallsample.inference.sampler import Effort, Sampler
from smallsample.project.cache import Cache
from smallsample.project.file_watch import watching


@dataclass(frozen=True)
class Shots:
    made: np.ndarray
    attempts: np.ndarray

    @property
    def observations(self):
        return len(self.made)


COUNTS = Shots(np.array([7, 30]), np.array([10, 40]))


def rates(data):
    import pymc as pm

    with pm.Model(coords={"side": ["home", "away"]}) as model:
        rate = pm.Beta("rate", 4, 2, dims="side")
        pm.Deterministic("gap", rate[1] - rate[0])
        pm.Binomial("made", n=data.attempts, p=rate, observed=data.made, dims="side")
    return model


def two_far_modes(data):
    import pymc as pm

    with pm.Model() as model:
        root = pm.Normal("root", 0, 10, shape=6)
        pm.Normal("square", root**2, 0.1, observed=np.full(6, 25.0))
    return model


def a_count(data):
    import pymc as pm

    with pm.Model() as model:
        pm.Poisson("count", 3)
    return model


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return Cache(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="module")
def fit(cache):
    return Sampler(cache, seed=1).fit("rates", rates, COUNTS)


def test_draws_follow_the_exact_posterior(fit):
    exact = stats.beta(4 + COUNTS.made, 2 + COUNTS.attempts - COUNTS.made)
    assert fit.draws("rate").shape == (4000, 2)
    assert fit.draws("rate").mean(axis=0) == pytest.approx(exact.mean(), abs=0.01)
    assert fit.draws("rate").std(axis=0) == pytest.approx(exact.std(), rel=0.06)


def test_report_describes_the_real_model(fit):
    report = json.loads(json.dumps(fit.report, allow_nan=False))
    assert (report["name"], report["observations"], report["divergences"]) == ("rates", 2, 0)
    assert report["priors"] == [{"name": "rate", "distribution": "Beta(4, 2)"}]
    assert sorted(report["graph"]["edges"]) == [["rate", "gap"], ["rate", "made"]]
    assert [row["parameter"] for row in report["summary"]] == ["rate[home]", "rate[away]", "gap"]


def test_summary_agrees_with_arviz(fit):
    import arviz as az

    theirs = az.summary(fit.trace, ci_prob=0.9, ci_kind="eti", round_to="none")
    for row in fit.report["summary"]:
        for column in ("mean", "sd", "ess_bulk", "r_hat"):
            assert row[column] == pytest.approx(theirs.loc[row["parameter"], column], rel=1e-3)


def test_the_seed_alone_decides_the_draws(fit):
    again = Sampler(None, seed=1).fit("rates", rates, COUNTS)
    other = Sampler(None, seed=2).fit("rates", rates, COUNTS)
    assert np.array_equal(again.draws("rate"), fit.draws("rate"))
    assert again.report == fit.report
    assert not np.array_equal(other.draws("rate"), fit.draws("rate"))


def test_a_stored_fit_is_not_sampled_again(fit, cache, caplog):
    caplog.set_level(logging.INFO)
    sampler = Sampler(cache, seed=1)
    for _ in range(2):
        assert np.array_equal(sampler.fit("rates", rates, COUNTS).draws("gap"), fit.draws("gap"))
    assert len(sampler.fits) == 1
    assert "Fitting" not in caplog.text


def test_too_few_draws_are_retried_with_more(caplog):
    caplog.set_level(logging.INFO)
    fit = Sampler(None, seed=1).fit("short", rates, COUNTS, Effort(draws=100))
    assert "again with more effort" in caplog.text
    assert fit.report["draws"] > 100
    assert min(fit.report["ess_bulk"], fit.report["ess_tail"]) >= 400


def test_a_model_that_cannot_converge_is_refused_by_name_and_not_stored(tmp_path):
    sampler = Sampler(Cache(tmp_path), seed=1)
    with pytest.raises(SmallSampleError, match=r"'square root' did not converge.*R-hat"):
        sampler.fit("square root", two_far_modes, COUNTS)
    assert sampler.fits == []
    assert not list(tmp_path.rglob("*.seal"))


def test_impossible_data_is_one_message():
    impossible = replace(COUNTS, made=np.array([11, 30]))
    with pytest.raises(SmallSampleError, match="'rates' could not be sampled"):
        Sampler(None, seed=1).fit("rates", rates, impossible)


def keyed_rates(data):
    return rates(Shots(data["made"], data["attempts"]))


@pytest.mark.parametrize("kind", [dict, pl.DataFrame])
def test_data_may_be_a_dict_or_a_frame(fit, kind):
    found = Sampler(None, seed=1).fit("rates", keyed_rates, kind(vars(COUNTS)))
    assert np.array_equal(found.draws("rate"), fit.draws("rate"))
    assert found.report["observations"] == 2


def test_a_stored_fit_has_its_pointwise_log_likelihood(fit, cache):
    trace = Sampler(cache, seed=1).fit("rates", rates, COUNTS).trace
    exact = stats.binom.logpmf(COUNTS.made, COUNTS.attempts, fit.posterior["rate"])
    assert trace.log_likelihood["made"].dims == ("chain", "draw", "side")
    assert trace.log_likelihood["made"].to_numpy() == pytest.approx(exact)
    assert trace.observed_data["made"].sel(side="away") == 30


def test_a_file_that_the_model_reads_is_part_of_the_fit(tmp_path):
    file, cache = tmp_path / "counts.csv", Cache(tmp_path / "fits")

    def from_file(_):
        return keyed_rates(pl.read_csv(file))

    for made, mean in [(7, 11 / 16), (1, 5 / 16), (1, 5 / 16)]:
        file.write_text(f"made,attempts\n{made},10\n30,40")
        with watching() as reads:
            found = Sampler(cache, seed=1).fit("file", from_file, {})
        assert found.draws("rate")[:, 0].mean() == pytest.approx(mean, abs=0.01)
        assert any(path.endswith("counts.csv") for _, path in reads.states)


def test_a_model_whose_graph_hides_code_is_fitted_each_time(tmp_path, monkeypatch, caplog):
    def hidden(_):
        raise pickle.PicklingError("it calls mine")

    monkeypatch.setattr("smallsample.inference.model_key.model_key", hidden)
    sampler = Sampler(Cache(tmp_path), seed=1)
    assert sampler.fit("rates", rates, COUNTS) is not sampler.fit("rates", rates, COUNTS)
    assert "'rates' is not stored" in caplog.text and not list(tmp_path.iterdir())


def test_a_model_that_returns_nothing_is_one_message():
    with pytest.raises(SmallSampleError, match=r"must return its `pm\.Model`"):
        Sampler(None, seed=1).fit("nothing", lambda _: None, {})


def test_a_discrete_unknown_is_one_message():
    with pytest.raises(SmallSampleError, match="only continuous"):
        Sampler(None, seed=1).fit("count", a_count, COUNTS)


@pytest.mark.release
def test_a_new_machine_without_a_compiler_is_silent_and_repeats_its_draws(tmp_path, pytestconfig):
    script = """
import sys
from pathlib import Path
from smallsample.project.cache import Cache
from smallsample.inference.sampler import Sampler
from smallsample.models.warm_up import fit_warm_up
from tests.models.warm_up.simulated import Truth, simulate
tallies, _ = simulate(Truth(), players=60, seasons=5, trips=20)
warm_up = fit_warm_up(tallies, Sampler(Cache(Path(sys.argv[1])), seed=1))
print(warm_up.fit.draws("warm_up").sum())
"""

    def run(fits):
        result = subprocess.run(
            [sys.executable, "-c", script, tmp_path / fits],
            env={"PATH": "", "HOME": str(tmp_path)},
            cwd=pytestconfig.rootpath,
            capture_output=True,
            text=True,
        )
        assert result.stderr == ""
        return result.stdout.split()

    assert run("first") == run("second") == run("second")
    assert len(list(tmp_path.glob("second/*/*.seal"))) == 1


def standard_normals(_):
    import pymc as pm

    with pm.Model() as model:
        pm.Normal("x", shape=30)
    return model


def test_an_exactly_normal_posterior_passes_the_gate_at_the_first_try():
    effort = Effort(tune=60, near_normal=True)
    fit = Sampler(None, 1).fit("normals", standard_normals, COUNTS, effort)
    assert fit.report["draws"] == effort.draws
