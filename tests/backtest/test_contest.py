from dataclasses import replace
from datetime import date

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal
from scipy.special import expit, logit
from tests.models.skill.simulated import COUNTS, Truth, at_mode, simulate_league

from smallsample.backtest.baselines import baseline_forecasts, tune_baselines
from smallsample.backtest.contest import Contest, Round, make_rounds
from smallsample.backtest.forecasts import contest_forecasts
from smallsample.backtest.scores import coverage, gain
from smallsample.basketball.leagues import league_named
from smallsample.models.skill import forecast
from smallsample.models.skill.data.panel import make_panel
from smallsample.models.skill.fitting.fit import modelled_skills

pytestmark = pytest.mark.slow

CUT = date(2019, 12, 15)
OUTCOME = ["made", "attempts"]


def contest_of(tallies, rounds):
    return Contest(make_panel(tallies, modelled_skills(tallies)), rounds)


@pytest.fixture(scope="module")
def tallies():
    truth = Truth(effects={"three_volume": 0.2, "size": -0.15, "playoffs": -0.1})
    return simulate_league(300, seasons=5, truth=truth, college=100).tallies


@pytest.fixture(scope="module")
def tuning(tallies):
    return tune_baselines(contest_of(tallies, make_rounds(tallies, [2017, 2018])))


def test_cuts_follow_the_league_s_calendar(tallies):
    def cuts(tallies, league):
        return [
            one.cut for one in make_rounds(replace(tallies, league=league_named(league)), [2019])
        ]

    months = [date(2019, 11, 15), CUT, date(2020, 1, 15), date(2020, 2, 15)]
    assert cuts(tallies, "NBA") == [date(2019, 10, 31), *months]
    late = replace(tallies, periods=tallies.periods.filter(pl.col("first_game") > CUT))
    assert cuts(late, "NBA") == [CUT, *months[2:]]
    in_summer = pl.col("first_game", "last_game").dt.offset_by("-170d")
    summer = replace(tallies, periods=tallies.periods.with_columns(in_summer))
    assert cuts(summer, "WNBA") == [date(2019, 5, 14), date(2019, 6, 15), date(2019, 7, 15)]


def test_baselines_follow_their_formulas(tallies, tuning):
    contest = contest_of(tallies, [Round(2019, CUT, before_season=False)])
    player_id = tallies.shots["player_id"].mode().min()
    row = contest.panel.players["player_id"].index_of(player_id)
    known, recipes = tallies.until(CUT).shots, tuning["three"]
    days = (CUT - pl.col("period")).dt.total_days()

    def weighted(rows, weight):
        return rows.select((pl.col("three_made", "three_attempts") * weight).sum()).row(0)

    league = np.divide(*weighted(known, 0.5 ** (days / 200)))
    assert contest.league_rate[0, row, 0] == pytest.approx(league)
    assert recipes["padding"].padding == pytest.approx(242)
    weights = {
        "padding": pl.col("year") == 2019,
        "marcel": pl.col("year").replace_strict({2019: 6, 2018: 5, 2017: 4, 2016: 3}, default=0)
        / 5,
        "decay": 0.5 ** (days / recipes["decay"].half_life),
    }
    found = baseline_forecasts(contest, tuning)
    for name, weight in weights.items():
        (made, attempts), recipe = (
            weighted(known.filter(player_id=player_id), weight),
            recipes[name],
        )
        expected = (made + recipe.padding * (league + recipe.offset)) / (attempts + recipe.padding)
        assert found[name][0, row, 0] == pytest.approx(expected)
    this_season = weighted(known.filter(player_id=player_id), weights["padding"])
    assert found["raw"][0, row, 0] == pytest.approx(np.divide(*this_season))
    rest = tallies.shots.filter(pl.col("period") > CUT, player_id=player_id)
    assert (contest.made[0, row, 0], contest.attempts[0, row, 0]) == weighted(rest, 1)


def tuned_on(truth):
    tallies = simulate_league(1000, seasons=4, truth=truth).tallies
    return tune_baselines(contest_of(tallies, make_rounds(tallies, [2017, 2018, 2019])))["three"]


def test_tuning_finds_the_padding_of_a_league_that_never_changes():
    recipes = tuned_on(Truth(permanent=0.2, slow=1e-4, form=0, effects={}))
    assert recipes["tuned_padding"].padding == pytest.approx(1 / (0.2**2 * 0.36 * 0.64), rel=0.2)
    assert recipes["decay"].half_life > 1500
    assert recipes["decay"].offset == pytest.approx(0, abs=0.005)


def test_tuning_finds_that_newcomers_are_below_average():
    recipes = tuned_on(Truth(permanent=0.2, slow=1e-4, form=0, effects={"rookie": -0.2}))
    assert expit(logit(0.36) - 0.2) - 0.36 < recipes["decay"].offset < -0.005


def test_the_skill_model_wins_on_its_own_league_with_the_commands_forecasts(tallies, tuning):
    contest = contest_of(tallies, make_rounds(tallies, [2019])[1:])
    forecasts = contest_forecasts(tallies, contest, tuning, at_mode)
    for rival in ("raw", "padding", "two_seasons", "marcel", "decay"):
        assert gain(forecasts, "mean", rival, ["shot"])["score"].min() > 0
    assert coverage(forecasts, ["shot"])["held"].to_list() == pytest.approx([0.9, 0.9], abs=0.04)

    known = tallies.until(CUT)
    printed = forecast(known, at_mode(known), CUT)
    scored = forecasts.filter(as_of=CUT).select(printed.columns)
    assert scored.equals(printed.join(scored, "player_id", "semi", maintain_order="left"))


def with_other_shots(tallies, rows):
    """In both phases: twice the attempts and minutes, and no more makes."""
    busier = pl.col("minutes", *COUNTS[1::2]) * pl.when(rows).then(2).otherwise(1)
    playoffs = replace(tallies.playoffs, shots=tallies.playoffs.shots.with_columns(busier))
    return replace(tallies, shots=tallies.shots.with_columns(busier), playoffs=playoffs)


def with_other_newcomers(tallies, ids):
    """Players who are listed, and have college totals, long before their first game."""
    theirs = pl.col("player_id").is_in(ids)
    return replace(
        tallies,
        players=tallies.players.with_columns(pl.col("height") + 10 * theirs),
        earlier=tallies.earlier.with_columns(pl.col("three_made") * ~theirs),
    )


@pytest.mark.parametrize(
    "one", [Round(2018, date(2018, 10, 31), True), Round(2018, date(2019, 1, 15), False)]
)
def test_no_method_looks_ahead(tallies, tuning, one):
    def entries(tallies):
        """The contest is handed everything, so the altered rows are there to be misused."""
        return contest_forecasts(tallies, contest_of(tallies, [one]), tuning, at_mode)

    expected = entries(tallies)
    newcomers = tallies.players.filter(listed_season=2019)["player_id"].to_list()
    later = with_other_shots(with_other_newcomers(tallies, newcomers), pl.col("period") > one.cut)
    found = entries(later)
    assert newcomers
    assert (found["attempts"] == 2 * expected["attempts"]).all()
    assert_frame_equal(found.drop(OUTCOME), expected.drop(OUTCOME), check_exact=True)

    # The same change, to the last games before the cut, reaches the model.
    last = pl.col("period") == tallies.until(one.cut).as_of
    assert (entries(with_other_shots(tallies, last))["mean"] != expected["mean"]).mean() > 0.5
