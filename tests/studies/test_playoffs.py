import pytest
from tests.studies.running import Results


@pytest.fixture(scope="module")
def results(nba_site):
    return Results(nba_site, "playoffs")


def test_the_drop_is_the_plain_difference_and_the_seasons_add_up_to_it(results):
    threes, seasons = results.rows("shots")["three"], results.table("seasons")
    assert threes["drop"] == pytest.approx(threes["raw"] - threes["regular"], abs=1e-4)
    assert seasons["margin"].dot(seasons["attempts"]) / threes["attempts"] == pytest.approx(
        threes["drop"], abs=1e-4
    )


def test_a_players_playoffs_are_all_counted(results):
    curry = results.table("players").filter(player_id="201939", shot="three")
    assert curry["made", "attempts"].row(0) == (488, 1242)


def test_luck_would_put_a_little_under_one_in_ten_outside_its_range(results):
    for row in results.rows("shooters").values():
        assert 0.07 < row["by_chance"] / row["judged"] < 0.1


def test_a_hot_record_does_not_last(results):
    hot, cold = results.table("next_time").to_dicts()
    assert hot["before"] > 0.02 and cold["before"] < -0.02
    assert hot["margin_lower"] < cold["margin_upper"]
