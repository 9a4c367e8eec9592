import re
from datetime import date, datetime

import arviz as az
import pytest
from tests.support.sites import BUNDLED_DATA_ENDS, CHECKOUT

import smallsample


def test_the_documented_example_runs(nba_site, monkeypatch, capsys):
    example = re.search(r"```python\n(.*?)```", (CHECKOUT / "docs/commands.md").read_text(), re.S)
    monkeypatch.chdir(nba_site)
    exec(example[1], {})
    printed = capsys.readouterr().out
    assert re.search(r"first\D+128\D+192", printed) and re.search(r"pi_mu +0\.(69|7)", printed)


@pytest.mark.parametrize(
    ("model", "as_of", "variable", "mean"),
    [
        ("rookies-pooled", "2025-04-13", "delta", 0.061),
        ("three-point-change", date(2024, 1, 3), "theta_bar", -0.58),
        ("warm-up", datetime(2026, 4, 12), "warm_up", 0.28),
    ],
)
def test_a_model_gives_its_arviz_result(nba_site, model, as_of, variable, mean):
    trace = smallsample.fit(model, nba_site, as_of=as_of)
    assert trace.posterior[variable].mean().item() == pytest.approx(mean, rel=0.05)
    assert az.rhat(trace, var_names=[variable])[variable].item() <= 1.01


def test_the_skill_model_s_result_has_named_dimensions(nba_site):
    spread = smallsample.fit("skill", nba_site, as_of=BUNDLED_DATA_ENDS).posterior["spread"]
    assert spread.sel(shot="free_throw").mean() > spread.sel(shot="three").mean()


# One observation, or one parameter for each, is too little for ArviZ to score well.
ROUGH_SCORES = pytest.mark.filterwarnings("ignore:Estimated shape parameter|The point-wise LOO")


@ROUGH_SCORES
@pytest.mark.parametrize("model", ["league-free-throws", "league-free-throws/league"])
def test_arviz_plots_and_scores_the_fit_of_a_site_s_own_post(team_site, model):
    trace = smallsample.fit(model, team_site)
    assert az.plot_trace(trace, backend="matplotlib").viz["trace"]
    assert az.loo(trace).n_data_points == 1


def test_a_function_is_fitted_to_the_tallies_or_to_given_data(team_site):
    def one_rate(data):
        import pymc as pm

        rows = getattr(data, "shots", data)
        with pm.Model() as model:
            rate = pm.Beta("rate", 1, 1)
            pm.Binomial("made", n=rows["three_attempts"], p=rate, observed=rows["three_made"])
        return model

    shots = smallsample.load(team_site).shots
    for rows, data in [(shots, None), (shots.head(40), shots.head(40))]:
        trace = smallsample.fit(one_rate, team_site, data=data)
        raw = rows["three_made"].sum() / rows["three_attempts"].sum()
        assert trace.posterior["rate"].mean().item() == pytest.approx(raw, abs=0.005)
        assert az.loo(trace).n_data_points == rows.height


@ROUGH_SCORES
def test_a_bundled_model_s_observations_are_scored_together(nba_site):
    trace = smallsample.fit("rookies-hierarchical", nba_site, as_of="2025-04-13")
    assert az.loo(trace).n_data_points == 2 * trace.posterior.sizes["player"]


def test_mistakes_are_named():
    with pytest.raises(smallsample.SmallSampleError, match="Choose from: skill, warm-up"):
        smallsample.fit("skil")
    with pytest.raises(smallsample.SmallSampleError, match="YYYY-MM-DD"):
        smallsample.load(CHECKOUT, as_of="3 January")
