from dataclasses import replace

import polars as pl
import pytest
from tests.studies.running import Results, bundled

from smallsample.models.warm_up.trips import player_seasons
from smallsample.profiles.evidence import FEW_ATTEMPTS


@pytest.fixture(scope="module")
def results(nba_site):
    return Results(nba_site, "warm-up")


def test_the_league_figures(results):
    summary = results.summary
    assert summary["warm_up"]["mean"] == pytest.approx(0.28, abs=0.01)
    assert summary["spread"]["mean"] == pytest.approx(0.07, abs=0.02)
    assert results.rows("hot_hand")["same_season"]["odds_ratio"] == pytest.approx(1.09, abs=0.01)


def test_large_groups_are_estimated_near_their_raw_gain(results):
    totals = results.summary["totals"]
    raw = (totals["second_made"] - totals["first_made"]) / totals["trips"]
    assert results.rows("situations")["second_of_two"]["gain"] == pytest.approx(raw, abs=5e-4)
    for row in results.rows("experience").values():
        assert row["gain"] == pytest.approx(row["raw_gain"], abs=1e-3)
    assert results.table("skill")["trips"].sum() == results.table("seasons")["trips"].sum()


def test_mixing_shooters_gives_the_plain_difference_after_a_make(results):
    totals = results.summary["totals"]
    after_miss = totals["01"] / (totals["01"] + totals["00"])
    plain = totals["11"] / totals["first_made"] - after_miss
    assert results.rows("hot_hand")["all_shooters"]["gain"] == pytest.approx(plain, abs=2e-4)


def test_players_add_up_to_the_league(results):
    players = results.table("players")
    estimated = (players["gain"] * players["trips"]).sum()
    assert estimated == pytest.approx(
        (players["second_made"] - players["first_made"]).sum(), rel=0.02
    )


def test_a_direction_is_given_only_where_the_interval_clears_zero(results):
    directions = {name: row["direction"] for name, row in results.rows("situations").items()}
    assert directions == {
        **{"second_of_two": 1, "second_of_three": 1},
        **{"third_of_three": 0, "and_one": 0, "technical": -1},
    }


def test_players_are_shown_by_their_trips_and_few_trips_are_marked(results):
    players = results.table("players")
    shown = [row["trips"] for row in results.summary["busiest"]]
    assert shown == players["trips"].top_k(len(shown)).sort(descending=True).to_list()
    assert ((players["evidence"] == "guess") == (players["trips"] < FEW_ATTEMPTS)).all()


def test_nobody_is_taken_for_a_rookie_just_because_the_data_starts():
    tallies = bundled().last_seasons(2)
    unlisted = tallies.players.with_columns(listed_season=pl.lit(None, pl.Int64))
    counts = player_seasons(replace(tallies, players=unlisted))
    assert counts.filter(pl.col("season") != tallies.season)["rookie"].is_null().all()
    assert set(counts.filter(season=tallies.season)["rookie"]) == {True, False}
