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


def test_mistakes_are_named():
    with pytest.raises(smallsample.SmallSampleError, match="Choose from: skill, warm-up"):
        smallsample.fit("skil")
    with pytest.raises(smallsample.SmallSampleError, match="YYYY-MM-DD"):
        smallsample.load(CHECKOUT, as_of="3 January")
