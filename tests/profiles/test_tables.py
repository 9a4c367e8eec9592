"""The players study's tables, each figure reached by a second route."""

import numpy as np
import polars as pl
import pytest


@pytest.fixture(scope="module")
def table(nba_site):
    return lambda name: pl.read_csv(nba_site / f"_site/downloads/players/{name}.csv")


def test_bios(table):
    players = table("players").rows_by_key("player_id", named=True, unique=True)
    james, bryant, doncic = players[2544], players[977], players[1629029]
    assert (james["age"], james["active"], james["cut_short"]) == (41, True, True)
    assert (bryant["age"], bryant["active"], bryant["last_season"]) == (37, False, "2015-16")
    assert (doncic["team"], doncic["cut_short"]) == ("LAL", False)


def test_a_page_opens_with_threes_unless_another_shot_is_far_commoner(table):
    lead = dict(table("players").select("name", "lead_shot").iter_rows())
    assert (lead["Stephen Curry"], lead["LeBron James"]) == ("three", "three")
    assert lead["Rudy Gobert"] == "two"


def test_the_zones_are_in_the_downloads_of_estimates_only(table):
    on_pages = {"three", "free_throw", "two"}
    assert set(table("careers")["shot"]) == on_pages
    for name in ("estimates", "seasons"):
        assert set(table(name)["shot"]) == on_pages | {"rim", "paint", "mid_range"}


def test_seasons_hold_the_counts_and_missing_is_not_zero(table):
    seasons = table("seasons")
    curry = seasons.filter(player_id=201939, season="2015-16", shot="three").row(0, named=True)
    assert (curry["made"], curry["attempts"], curry["change"]) == (402, 886, None)
    assert (seasons["raw"].is_null() == (seasons["attempts"].fill_null(0) == 0)).all()


def test_only_the_active_have_a_forecast(table):
    rows = table("estimates").join(table("players"), on="player_id")
    assert rows.height == 6 * 1554
    assert (rows["forecast_mean"].is_not_null() == rows["active"]).all()


def test_percentiles_count_the_season_s_shooters(table):
    chosen = {"season": "2025-26", "shot": "three"}
    peers = table("seasons").filter(pl.col("attempts") > 0, **chosen)["mean"].to_numpy()
    rows = table("estimates").filter(**chosen)
    assert (rows["league_percentile"].is_null() == (rows["career_attempts"] == 0)).all()
    rated = rows.drop_nulls("league_percentile")
    expected = 100 * (peers <= rated["mean"].to_numpy()[:, None]).mean(axis=1)
    assert np.abs(rated["league_percentile"].to_numpy() - expected.clip(1, 99)).max() < 1


def test_a_change_is_called_only_beyond_ninety_percent(table):
    rows = table("estimates").drop_nulls("p_gain")
    own = rows["usual_change"] / rows["change"] <= 0.5
    assert ((rows["trend"] == "gain") == (own & (rows["p_gain"] > 0.9))).all()
    assert ((rows["trend"] == "loss") == (own & (rows["p_gain"] < 0.1))).all()


def test_a_second_season_is_not_called_a_real_gain_for_being_second(table):
    row = table("estimates").filter(name="Cody Williams", shot="three").row(0, named=True)
    assert row["raw"] < row["previous_raw"]
    assert row["trend"] == "usual_gain"


def test_similar_shooters_are_others_who_shoot_alike(table):
    skill = table("estimates").filter(shot="free_throw").select("player_id", "mean")
    pairs = table("similar").join(skill, on="player_id")
    pairs = pairs.join(skill, left_on="similar_id", right_on="player_id")
    assert (pairs["player_id"] != pairs["similar_id"]).all()
    assert pairs.select(pl.corr("mean", "mean_right")).item() > 0.8
