import io
import subprocess
import sys

import polars as pl
import pytest
from tests.support.sites import CHECKOUT, NAMES, run


def test_help_loads_no_heavy_library():
    code = "import sys, smallsample.cli; print({'polars', 'numpy', 'pydantic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_version_and_help(tmp_path):
    assert run(tmp_path, "--version").stdout.startswith("smallsample 0.")
    assert "forecast" in run(tmp_path, "--help").stdout


@pytest.mark.slow
def test_each_wrong_turn_says_what_to_do(tmp_path):
    assert "smallsample new DIR" in run(tmp_path, "build", ok=False).stderr
    run(tmp_path, "new", ".", "--empty")
    assert "smallsample import" in run(tmp_path, "build", ok=False).stderr
    assert "not empty" in run(tmp_path, "new", ".", ok=False).stderr
    assert "YYYY-MM-DD" in run(tmp_path, "counts", "--as-of", "3/1/24", ok=False).stderr


@pytest.mark.slow
def test_counts_at_a_stored_cut_and_inside_a_period():
    counts = run(CHECKOUT, "counts", "--as-of", "2024-01-03").stdout
    assert counts.startswith("player_id,name,season,shot,made,attempts\n")
    assert "2544,LeBron James,2023-24,three,70,177\n" in counts
    refusal = run(CHECKOUT, "counts", "--as-of", "2024-01-05", ok=False).stderr
    assert "2024-01-03 and 2024-01-15" in refusal and "--cut" in refusal


@pytest.mark.slow
def test_counts_of_playoffs_and_teams():
    counts = run(CHECKOUT, "counts", "--teams", "--playoffs", "--as-of", "2025-06-30").stdout
    assert counts.startswith("team,season,side,shot,made,attempts\n")
    threes = pl.read_csv(counts.encode()).filter(season="2024-25", shot="three", side="against")
    assert (threes.height, threes["made"].sum(), threes["attempts"].sum()) == (16, 2090, 5907)
    refusal = run(CHECKOUT, "counts", "--playoffs", "--as-of", "2025-05-05", ok=False).stderr
    assert "2025-04-30 and 2025-05-15" in refusal


def test_forecast_covers_everyone_and_no_name_is_a_formula(built_team_site):
    rows = pl.read_csv(io.StringIO(run(built_team_site, "forecast").stdout))
    assert rows.columns == ["as_of", "player_id", "name", "shot", "mean", "lower", "upper"]
    assert rows.height == 2 * len(NAMES)
    assert rows.select(pl.col("mean").is_between("lower", "upper").all()).item()
    assert "'=1+1" in rows["name"]
