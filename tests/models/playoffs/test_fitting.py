from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from scipy.special import expit
from tests.models.difficulty.simulated import average, held
from tests.studies.running import bundled

from smallsample.errors import MissingDataError
from smallsample.models.playoffs import fit_playoff_shots
from smallsample.tallies import League, Phase, Tallies

DROP = -0.06


def simulate(own_sd=0.0, run_sd=0.0, level=-0.6, skill_sd=0.15, players=250, seed=0):
    """Tallies of threes, and each playoff run's true rates. Those who miss go home early."""
    rng = np.random.default_rng(seed)
    shape = players, 6
    volume = rng.gamma(1.5, 150, (players, 1)) * np.ones(shape)
    skill = level + rng.normal(0, skill_sd, (players, 1)) + rng.normal(0, skill_sd / 3, shape)
    own = rng.normal(0, own_sd, (players, 1))
    rate = expit(skill + DROP + own + rng.normal(0, run_sd, shape))
    made, attempts = np.zeros((2, *shape), int)
    alive = rng.random(shape) < 0.6
    for _ in range(4):
        tried = rng.poisson(volume / 8) * alive
        hits = rng.binomial(tried, rate)
        made, attempts = made + hits, attempts + tried
        alive &= rng.random(shape) < np.where(hits > tried * rate, 0.65, 0.45)

    player, year = (index.ravel() for index in np.indices(shape))
    keys = pl.DataFrame({"player_id": player.astype(str), "season": year.astype(str)})

    def shots(made, attempts):
        return keys.with_columns(three_made=made.ravel(), three_attempts=attempts.ravel())

    tried = rng.poisson(volume)
    regular = shots(rng.binomial(tried, expit(skill)), tried)
    empty = pl.DataFrame()
    tallies = Tallies(
        League(), empty, empty, regular, Phase().trips, playoffs=Phase(shots=shots(made, attempts))
    )
    truth = keys.with_columns(
        attempts=attempts.ravel(),
        drop=(rate - expit(skill)).ravel(),
        truth=(expit(skill + DROP + own) - expit(skill + DROP)).ravel(),
    )
    return tallies, truth.filter(pl.col("attempts") > 0)


def fit(tallies):
    return fit_playoff_shots(tallies, ["three"])


def claims(players):
    return players.filter((pl.col("own_lower") > 0) | (pl.col("own_upper") < 0)).height


@pytest.mark.parametrize(
    "league",
    [{}, {"run_sd": 0.15}, {"level": 1.2, "skill_sd": 0.5}],
    ids=["threes", "hot and cold runs", "as varied as free throws"],
)
def test_no_playoff_shooter_is_found_where_there_is_none(league):
    fits = [fit(simulate(**league, seed=seed)[0]) for seed in range(10)]
    assert sum(claims(one.players) for one in fits) <= 1
    assert np.mean([one.league["spread"][0] for one in fits]) < 0.012


def test_playoff_shooters_are_found_where_there_are_some():
    players, leagues = [], []
    for seed in range(10):
        tallies, truth = simulate(own_sd=0.15, seed=seed)
        found = fit(tallies)
        own = truth.group_by("player_id").agg(average("truth"))
        players.append(found.players.join(own, on="player_id"))
        leagues.append(found.league.with_columns(truth=own["truth"].std()))
    players, leagues = pl.concat(players), pl.concat(leagues)
    assert held(players, "own") == pytest.approx(0.9, abs=0.03)
    assert np.polyfit(players["own"], players["truth"], 1)[0] == pytest.approx(1, abs=0.15)
    assert claims(players) > 50
    assert leagues["spread"].mean() == pytest.approx(leagues["truth"].mean(), rel=0.12)
    assert held(leagues, "spread") >= 0.7


@pytest.mark.parametrize("players", [12, 100])
def test_the_drop_is_unbiased_and_its_interval_honest(players):
    leagues = []
    for seed in range(40):
        tallies, truth = simulate(players=players, seed=seed)
        leagues.append(fit(tallies).league.with_columns(truth=truth.select(average("drop")).item()))
    rows = pl.concat(leagues)
    errors = rows["drop"] - rows["truth"]
    assert abs(errors.mean()) < 2.5 * errors.std() / len(errors) ** 0.5
    assert held(rows, "drop") >= 0.82


def test_playoff_shots_do_not_move_regular_season_skill():
    tallies, _ = simulate(players=30)
    perfect = Phase(shots=tallies.playoffs.shots.with_columns(three_made="three_attempts"))
    before, after = fit(tallies), fit(replace(tallies, playoffs=perfect))
    assert after.players["regular"].equals(before.players["regular"])
    assert after.league["drop"][0] > 0.5


def test_a_player_seen_only_in_the_playoffs_keeps_his_shots():
    tallies, truth = simulate(players=30)
    regular = tallies.shots.filter(pl.col("player_id") != "3", pl.col("season") != "5")
    players = fit(replace(tallies, shots=regular)).players
    assert players["attempts"].sum() == truth["attempts"].sum()
    assert players["regular"].is_between(0.2, 0.5).all()


def test_data_without_playoffs_is_refused():
    with pytest.raises(MissingDataError, match="playoff shots"):
        fit(replace(simulate(players=30)[0], playoffs=Phase()))


def test_the_nba_loses_about_a_point_from_three_and_has_no_playoff_shooter():
    found = fit(bundled().before_season(2025))
    assert found.league["regular"][0] == pytest.approx(0.367, abs=0.002)
    assert found.league["drop"][0] == pytest.approx(-0.012, abs=0.002)
    assert claims(found.players) == 0


def test_a_handful_of_shots_still_gives_ordered_intervals():
    rng = np.random.default_rng(0)
    for _ in range(25):
        tallies, _ = simulate(players=8, level=rng.uniform(-3, 3), seed=rng.integers(1000))
        most = int(rng.choice([1, 3, 1000]))
        few = pl.col("three_made", "three_attempts").clip(upper_bound=most)
        playoffs = Phase(shots=tallies.playoffs.shots.with_columns(few))
        found = fit(replace(tallies, shots=tallies.shots.with_columns(few), playoffs=playoffs))
        for rows, name in [
            (found.players, "own"),
            (found.league, "drop"),
            (found.league, "spread"),
        ]:
            assert np.isfinite(rows[f"{name}_upper"].to_numpy()).all()
            assert held(rows, name, truth=name) == 1
        assert found.players["expected"].is_between(0, 1).all()
