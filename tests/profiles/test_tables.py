"""The players study's tables, each figure reached by a second route."""

import numpy as np
import polars as pl
import pytest

from smallsample.basketball.shots import SHOTS


@pytest.fixture(scope="module")
def table(nba_site):
    folder = nba_site / "_site/downloads/players"
    return lambda name: pl.read_csv(folder / f"{name}.csv", infer_schema_length=None)


def test_bios(table):
    players = table("players").rows_by_key("player_id", named=True, unique=True)
    james, bryant, doncic = players[2544], players[977], players[1629029]
    assert (james["age"], james["active"], james["cut_short"]) == (41, True, True)
    assert (bryant["age"], bryant["active"], bryant["last_season"]) == (37, False, "2015-16")
    assert (doncic["team"], doncic["cut_short"]) == ("LAL", False)
    assert (bryant["team"], bryant["last_team"], players[203954]["cut_short"]) == (
        None,
        "LAL",
        False,
    )


def test_a_page_opens_with_threes_unless_another_shot_is_far_commoner(table):
    lead = dict(table("players").select("name", "lead_shot").iter_rows())
    assert (lead["Stephen Curry"], lead["LeBron James"]) == ("three", "three")
    assert lead["Rudy Gobert"] == "two"


def test_every_shot_has_estimates_and_a_curve(table):
    for name in ("estimates", "seasons", "careers"):
        assert set(table(name)["shot"]) == set(SHOTS)


def test_seasons_hold_the_counts_and_missing_is_not_zero(table):
    seasons = table("seasons")
    curry = seasons.filter(player_id=201939, season="2015-16", shot="three").row(0, named=True)
    assert (curry["made"], curry["attempts"], curry["change"]) == (402, 886, None)
    assert (seasons["raw"].is_null() == (seasons["attempts"].fill_null(0) == 0)).all()


def test_only_the_active_have_a_forecast_and_only_for_shots_that_they_take(table):
    rows = table("estimates").join(table("players"), on="player_id")
    modelled = rows.filter(pl.col("shot").is_in([name for name in SHOTS if SHOTS[name].prior]))
    assert modelled.height == 6 * 1554
    expected = modelled["active"] & (modelled["career_attempts"].fill_null(0) > 0)
    assert (modelled["forecast_mean"].is_not_null() == expected).all()


def test_percentiles_count_the_season_s_regular_shooters(table):
    chosen = {"season": "2025-26", "shot": "three"}
    peers = table("seasons").filter("qualified", **chosen)["mean"].to_numpy()
    rows = table("estimates").filter(**chosen)
    assert (rows["league_percentile"].is_not_null() == rows["qualified"]).all()
    rated = rows.drop_nulls("league_percentile")
    expected = 100 * (peers <= rated["mean"].to_numpy()[:, None]).mean(axis=1)
    assert np.abs(rated["league_percentile"].to_numpy() - expected.clip(1, 99)).max() < 1


def test_a_change_is_called_real_only_where_results_and_interval_bear_it_out(table):
    rows = table("seasons").with_columns(
        league_change=pl.col("league_rate").diff().over("player_id", "shot")
    )
    for trend, sign, nearer_end in [("gain", 1, "change_lower"), ("loss", -1, "change_upper")]:
        called = rows.filter(trend=trend)
        assert called.height > 50 and (sign * called[nearer_end] >= 0.0005).all()
        assert (sign * (called["raw_change"] - called["league_change"]) > 0).all()
        assert (called["usual_change"] / called["change"] <= 0.5).all()


def test_a_second_season_is_not_called_a_gain_for_being_second(table):
    row = table("estimates").filter(name="Cody Williams", shot="three").row(0, named=True)
    assert row["raw"] < row["previous_raw"] and row["change"] > 0
    assert row["trend"] == "steady"


def test_a_traded_season_s_teams_add_up_and_come_in_order(table):
    chosen = {"player_id": 1629029, "season": "2024-25", "shot": "three"}
    teams = table("splits").filter(split="team", **chosen)
    assert teams["team"].to_list() == ["DAL", "LAL"]
    assert teams["made"].sum() == table("seasons").filter(**chosen)["made"].item()


def test_the_playoffs_hold_the_counts(table):
    row = table("splits").filter(player_id=201939, split="playoffs", shot="three")
    assert row.select("made", "attempts").row(0) == (488, 1242)


@pytest.mark.parametrize("split", ["last_month", "team", "playoffs"])
def test_about_one_run_in_ten_at_most_falls_outside_luck(table, split):
    runs = table("splits").filter(pl.col("attempts") >= 30, split=split)
    assert 0.02 < (runs["luck"] != "within").mean() < 0.14


def test_college_counts_for_less_as_a_player_s_own_attempts_come_in(table):
    rows = table("college").join(table("estimates"), on=["player_id", "shot"])
    throws = rows.filter(shot="free_throw").drop_nulls("earlier_share")
    assert (
        throws.select(pl.corr("earlier_share", "career_attempts", method="spearman")).item() < -0.5
    )


def test_similar_shooters_are_others_who_shoot_alike(table):
    skill = table("estimates").filter(shot="free_throw").select("player_id", "mean")
    pairs = table("similar").join(skill, on="player_id")
    pairs = pairs.join(skill, left_on="similar_id", right_on="player_id")
    assert (pairs["player_id"] != pairs["similar_id"]).all()
    assert pairs.select(pl.corr("mean", "mean_right")).item() > 0.8
