from dataclasses import replace

import pytest
from scipy import stats
from tests.studies.running import Results, bundled, front_matter

from smallsample.errors import MissingDataError
from smallsample.inference.gate import diagnose
from smallsample.inference.nuts import compile_model, run_chains
from smallsample.inference.sampler import Effort
from smallsample.models.rookies import throws
from smallsample.models.rookies.hierarchical import hierarchical_model
from smallsample.models.rookies.pooled import pooled_model

FRONT = front_matter("rookie-free-throws")
PUBLISHED = FRONT["parameters"]["published"]["figures"]


@pytest.fixture(scope="module")
def results(nba_site):
    return Results(nba_site, "rookie-free-throws")


def assert_as_published(means):
    assert 0.0015 < means.pop("delta_sigma2") < 0.003
    gaps = {
        name: abs(mean - PUBLISHED[name][0]) / PUBLISHED[name][1] for name, mean in means.items()
    }
    assert len(gaps) == 6 and max(gaps.values()) < 0.2, gaps


def test_the_data_is_the_published_one(results):
    places = results.table("places").select("made", "attempts").rows()
    assert places == [(1435, 2069), (1227, 1625), (23, 28)]
    players = results.table("players")
    assert players.height == 92
    assert players.row(0)[1:6] == ("Stephon Castle", 128, 192, 121, 152)
    assert results.summary["compared"]


def test_the_download_holds_the_published_figures(results):
    parameters = results.table("parameters")
    assert parameters.columns[:5] == ["parameter", "mean", "sd", "ess_bulk", "r_hat"]
    assert_as_published(dict(parameters.select("parameter", "mean").rows()))


@pytest.mark.slow
def test_five_more_seeds_pass_the_gate_and_give_the_published_figures():
    counts = throws.rookie_counts(bundled().until(FRONT["as-of"]))
    models = [
        pooled_model(throws.pooled_throws(throws.by_place(counts))),
        hierarchical_model(throws.rookie_throws(throws.by_rookie(counts))),
    ]
    compiled = [compile_model(model) for model in models]
    for seed in range(2, 7):
        means = {}
        for one in compiled:
            run = run_chains(one, Effort(), seed)
            assert diagnose(run.posterior, run.sample_stats["diverging"]).failures() == []
            means |= {name: run.posterior[name].mean() for name in PUBLISHED.keys() & run.posterior}
        assert_as_published(means)


def test_the_pooled_posterior_is_the_exact_beta(results):
    rows = results.rows("parameters")
    for name, made, attempts in [("pi_1", 1435, 2069), ("pi_2", 1227, 1625)]:
        exact = stats.beta(4 + made, 2 + attempts - made)
        assert rows[name]["mean"] == pytest.approx(exact.mean(), abs=0.1 * exact.std())
        assert rows[name]["sd"] == pytest.approx(exact.std(), rel=0.06)


def test_only_the_hierarchical_model_reproduces_the_spread_of_rates(results):
    check = results.rows("checks")["first_spread"]
    assert check["hierarchical_lower"] < check["observed"] < check["hierarchical_upper"]
    assert check["observed"] > check["pooled_upper"]


def test_a_wider_prior_keeps_the_class_gain_and_narrows_the_players(results):
    narrow, wide = results.rows("priors").values()
    assert (
        wide["before_lower"]
        < narrow["before_lower"]
        < narrow["before_upper"]
        < wide["before_upper"]
    )
    assert wide["delta_mu"] == pytest.approx(narrow["delta_mu"], abs=0.004)
    assert wide["after_upper"] < narrow["after"]


def test_another_season_takes_its_own_rookies_and_no_published_figures(nba_site):
    later = Results(nba_site, "rookies-2025-26")
    names = later.table("players")["name"]
    assert "Cooper Flagg" in names and "Stephon Castle" not in names
    assert not later.summary["compared"]


def test_without_play_by_play_the_post_is_left_out():
    tallies = bundled().until(FRONT["as-of"])
    with pytest.raises(MissingDataError, match="play-by-play"):
        throws.rookie_counts(replace(tallies, trips=tallies.trips.clear()))
