from dataclasses import replace
from datetime import date

import numpy as np
import polars as pl
import pytest
from tests.models.skill.simulated import TRUTH, simulate_league

from smallsample.backtest.baselines import baseline_forecasts, tune_baselines
from smallsample.backtest.contest import Round, cuts_of, make_rounds
from smallsample.backtest.forecasts import contest_forecasts
from smallsample.backtest.scores import coverage, gain
from smallsample.inference.sampler import Sampler
from smallsample.models.skill import fit_skill, forecast
from smallsample.models.skill.panel import make_panel

CUT = date(2019, 12, 15)


@pytest.fixture(scope="module")
def tallies():
    return simulate_league(300, seasons=5).tallies


@pytest.fixture(scope="module")
def tuning(tallies):
    return tune_baselines(make_rounds(tallies, make_panel(tallies), [2017, 2018]))


def test_cuts_fall_before_and_within_the_season(tallies):
    months = [date(2019, 11, 15), CUT, date(2020, 1, 15), date(2020, 2, 15)]
    assert cuts_of(tallies, 2019) == [date(2019, 10, 31), *months]
    late = tallies.periods.filter(pl.col("first_game") > CUT)
    assert cuts_of(replace(tallies, periods=late), 2019) == [CUT, *months[2:]]


def test_baselines_follow_their_formulas(tallies, tuning):
    panel = make_panel(tallies)
    one, player_id = Round(panel, 2019, CUT), tallies.shots["player_id"].mode().min()
    row = panel.players["player_id"].index_of(player_id)
    known = tallies.until(CUT).shots
    days = (CUT - pl.col("period")).dt.total_days()

    def weighted(rows, weight):
        return rows.select((pl.col("three_made", "three_attempts") * weight).sum()).row(0)

    league = np.divide(*weighted(known, 0.5 ** (days / 200)))
    assert one.league_rate[0] == pytest.approx(league)
    marcel = pl.col("year").replace_strict({2019: 6, 2018: 5, 2017: 4, 2016: 3}, default=0) / 5
    recipes = {
        "raw": (pl.col("year") == 2019, 0),
        "padding": (pl.col("year") == 2019, 242),
        "marcel": (marcel, tuning.marcel_padding[0]),
        "decay": (0.5 ** (days / tuning.half_life[0]), tuning.decay_padding[0]),
    }
    found = baseline_forecasts(one, tuning)
    for name, (weight, padding) in recipes.items():
        made, attempts = weighted(known.filter(player_id=player_id), weight)
        assert found[name][row, 0] == pytest.approx(
            (made + padding * league) / (attempts + padding)
        )
    rest = tallies.shots.filter(pl.col("period") > CUT, player_id=player_id)
    assert (one.made[row, 0], one.attempts[row, 0]) == weighted(rest, 1)


def test_tuning_finds_the_padding_of_a_league_that_never_changes():
    still = replace(
        TRUTH, spread=np.array([[0.2, 0.3], [1e-4] * 2, [1e-4] * 2]), effect=0 * TRUTH.effect
    )
    tallies = simulate_league(1000, seasons=4, population=still).tallies
    tuning = tune_baselines(make_rounds(tallies, make_panel(tallies), [2017, 2018, 2019]))
    best = 1 / (np.array([0.2, 0.3]) ** 2 * [0.36 * 0.64, 0.76 * 0.24])
    assert tuning.season_padding == pytest.approx(best, rel=0.2)
    assert tuning.half_life.min() > 1500


def test_the_skill_model_wins_on_its_own_league_with_the_commands_forecasts(tallies, tuning):
    sampler = Sampler(None, seed=1)
    rounds = make_rounds(tallies, make_panel(tallies), [2019])[1:]
    forecasts = contest_forecasts(tallies, rounds, tuning, sampler)
    assert [fit.name for fit in sampler.fits] == ["skill 2015-16…2018-19"]
    for rival in ("raw", "padding", "two_seasons", "marcel", "decay"):
        assert gain(forecasts, "mean", rival, ["shot"])["score"].min() > 0
    assert coverage(forecasts, ["shot"])["held"].to_list() == pytest.approx([0.9, 0.9], abs=0.04)

    known = tallies.until(CUT)
    printed = forecast(known, fit_skill(known, sampler), CUT)
    scored = forecasts.filter(as_of=CUT).select(printed.columns)
    assert scored.equals(printed.join(scored, "player_id", "semi", maintain_order="left"))
