from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from tests.models.difficulty.simulated import average, held, simulate
from tests.studies.running import bundled

from smallsample.errors import MissingDataError
from smallsample.models.difficulty import fit_difficulty

KEYS = ["player_id", "season"]
IS_THREE = pl.col("zone").str.ends_with("three")


@pytest.fixture(scope="module")
def league():
    return simulate()


@pytest.fixture(scope="module")
def fit(league):
    return fit_difficulty(league.tallies)


def with_truth(league, fit, shot):
    kinds = {"three": IS_THREE, "two": ~IS_THREE, "field_goal": pl.lit(True)}
    extra = 100 * (2 + IS_THREE) * (pl.col("rate") - pl.col("average"))
    truth = (
        league.truth.filter(kinds[shot])
        .with_columns(extra=extra)
        .group_by(KEYS)
        .agg(average("average"), truth=average("extra"))
    )
    return fit.players.filter(shot=shot).join(truth, on=KEYS)


@pytest.mark.parametrize("shot", ["three", "two", "field_goal"])
def test_shot_making_is_recovered_with_honest_intervals(league, fit, shot):
    rows = with_truth(league, fit, shot)
    assert held(rows, "making") == pytest.approx(0.9, abs=0.04)
    assert np.polyfit(rows["making"], rows["truth"], 1)[0] == pytest.approx(1, abs=0.1)
    assert (rows["making"] - rows["truth"]).std() < 0.7 * (rows["raw_making"] - rows["truth"]).std()


def test_deep_shots_do_not_look_easy_because_good_shooters_take_them(league, fit):
    deep = pl.col("place").str.contains("^a(27|30)")
    truth, raw = league.truth.filter(deep).select(average("average"), average("rate")).row(0)
    found = fit.league_places.filter(deep).select(average("expected")).item()
    assert raw - truth > 0.012
    assert found == pytest.approx(truth, abs=0.006)


def test_the_intervals_of_difficulty_are_honest():
    # One league's players share their errors, so it takes several to count them.
    leagues = [simulate(players=60, seasons=1, seed=seed) for seed in range(20)]
    fits = [(league, fit_difficulty(league.tallies)) for league in leagues]
    rows = pl.concat(with_truth(*pair, shot) for pair in fits for shot in ("three", "two"))
    assert held(rows, "expected", "average") == pytest.approx(0.9, abs=0.06)


def test_an_average_shooter_matches_the_league(fit):
    raw = pl.sum("made") / pl.sum("attempts")
    rows = fit.players.group_by("season", "shot").agg(
        average("expected"), pl.first("league_expected"), raw=raw
    )
    assert rows["expected"].to_numpy() == pytest.approx(rows["raw"], abs=1e-4)
    assert rows["league_expected"].to_numpy() == pytest.approx(rows["raw"], abs=1e-4)


@pytest.mark.parametrize("shooter", ["player_id", "team"])
def test_edges_have_honest_intervals(league, fit, shooter):
    keys = [shooter, "season", "place"]
    places = fit.player_places if shooter == "player_id" else fit.team_places
    edges = league.truth.with_columns(truth=pl.col("rate") - average("rate").over(keys[1:]))
    rows = places.join(edges.group_by(keys).agg(average("truth")), on=keys)
    assert places["attempts"].sum() == league.truth["attempts"].sum()
    assert held(rows, "edge") == pytest.approx(0.9, abs=0.05)


def test_two_of_two_follows_the_rest_of_the_zone(league):
    counts = [("lucky", "m12c", 2, 2), ("poor", "m12c", 2, 2), ("poor", "m16c", 50, 200)]
    extra = pl.DataFrame(counts, ["player_id", "place", "made", "attempts"], orient="row")
    extra = extra.with_columns(season=pl.lit("2000"), team=pl.lit("0"))
    places = pl.concat([league.tallies.places, extra], how="diagonal")
    rows = fit_difficulty(replace(league.tallies, places=places)).player_places
    edges = dict(rows.filter(place="m12c", season="2000").select("player_id", "edge").rows())
    assert 0 < edges["lucky"] < 0.02
    assert edges["poor"] < -0.05


@pytest.mark.parametrize(
    "change",
    [
        {"team": pl.lit("")},
        {"made": pl.lit(0)},
        {"made": pl.col("attempts")},
        {"attempts": pl.col("attempts") * pl.col("place").str.starts_with("r")},
    ],
    ids=["no teams", "no makes", "no misses", "only the rim"],
)
def test_odd_small_leagues_give_rates(change):
    tallies = simulate(players=10, seasons=1, shots=200).tallies
    fit = fit_difficulty(replace(tallies, places=tallies.places.with_columns(**change)))
    assert fit.players["expected"].is_between(0, 1).all()
    assert fit.players["making_upper"].is_finite().all()
    rates = fit.player_places.select(pl.col("edge_lower", "edge_upper") + pl.col("league_rate"))
    assert np.abs(rates.to_numpy() - 0.5).max() <= 0.5 + 1e-9


def test_too_few_locations_are_refused(league):
    for places in (league.tallies.places.clear(), league.tallies.places.filter(player_id="0")):
        with pytest.raises(MissingDataError, match="locations"):
            fit_difficulty(replace(league.tallies, places=places))


def test_heaves_are_judged_as_their_own_season_scored_them():
    heaves = fit_difficulty(bundled().last_seasons(2)).league_places.filter(place="heave")
    assert heaves["expected"].to_numpy() == pytest.approx(
        heaves["made"] / heaves["attempts"], abs=0.03
    )
