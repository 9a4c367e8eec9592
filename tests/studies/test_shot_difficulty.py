import runpy

import polars as pl
import pytest
from tests.studies.running import CHECKOUT, Results


@pytest.fixture(scope="module")
def results(nba_site):
    return Results(nba_site, "shot-difficulty")


def test_curry_takes_harder_threes_than_kennard(results):
    curry, kennard = results.summary["pair"]
    assert (curry["made"], curry["attempts"], kennard["made"]) == (190, 484, 117)
    assert curry["expected_upper"] < curry["league_expected"] < kennard["expected_lower"]
    shares = results.table("distances").select(pl.sum("first_share", "second_share"))
    assert shares.row(0) == pytest.approx((1, 1), abs=1e-5)


def test_only_regulars_are_ranked(results):
    for name in ("three", "two", "makers"):
        assert set(results.table(name)["evidence"]) == {"estimate"}
    assert "guess" in results.table("players")["evidence"]


def test_places_add_far_less_to_a_forecast_than_the_record_does(results):
    for row in results.summary["forecasts"].values():
        assert row["saved_upper"] < (row["league_miss"] - row["record_miss"]) / 10


def test_every_lane_shot_is_counted_once_at_home_and_once_away(results):
    arenas = results.table("arenas")
    assert arenas.height == 30
    assert arenas["home_rim"].sum() == arenas["away_rim"].sum()
    assert arenas["home"].std() > 2 * arenas["away"].std()


def test_the_scorers_counts(tmp_path):
    script = runpy.run_path(CHECKOUT / "analysis/studies/scorers/count.py")
    (tmp_path / "shots.csv").write_text(
        "GAME_ID,ACTION_TYPE,SHOT_TYPE,SHOT_MADE_FLAG,LOC_X,LOC_Y,HTM,VTM\n"
        "0029900001,Pullup Jump shot,3PT Field Goal,1,0,250,AAA,BBB\n"
        "0049900001,Pullup Jump shot,3PT Field Goal,0,0,250,AAA,BBB\n"
        "0029900001,Layup Shot,2PT Field Goal,1,0,10,AAA,BBB\n"
        "0029900002,Jump Shot,2PT Field Goal,0,0,60,BBB,AAA\n"
    )
    shots = script["read_shots"](tmp_path / "shots.csv")
    assert script["count_labels"](shots).rows() == [("1999-00", "pull_up", 1, 1)]
    assert script["count_arenas"](shots).filter(team="AAA").rows() == [
        ("1999-00", "AAA", 1, 1, 0, 1)
    ]
