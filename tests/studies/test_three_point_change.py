from datetime import date

import numpy as np
import pytest
from tests.studies.running import Results, bundled, run_on

from smallsample.errors import MissingDataError
from smallsample.models.posterior import TAILS
from smallsample.models.three_point_change.exact import exact_posterior
from smallsample.models.three_point_change.seasons import two_seasons


@pytest.fixture(scope="module")
def results(nba_site):
    return Results(nba_site, "three-point-change")


def test_the_published_names_come_first_and_last(results):
    players = results.table("players")
    assert players.columns[:4] == ["player_id", "name", "change", "p_improved"]
    assert players.height == 396
    assert (players["name"][0], players["name"][-1]) == ("Jalen Smith", "Luke Kennard")
    assert players["change"].is_sorted(descending=True)


def test_the_featured_player(results):
    james = results.summary["featured"]
    counts = [james[key] for key in ("last_made", "last_attempts", "this_made", "this_attempts")]
    assert counts == [121, 377, 70, 177]
    assert james["change"] == pytest.approx(0.031, abs=0.002)
    assert james["p_improved"] == pytest.approx(0.88, abs=0.02)
    assert results.summary["published"]["player"] == james["player_id"]


def test_sampling_and_quadrature_agree_on_every_player(results):
    players = results.table("players")
    data = two_seasons(players)
    exact = exact_posterior(data.made, data.attempts)
    assert np.abs(exact.change - players["change"].to_numpy()).max() < 0.002
    assert np.abs(exact.p_improved - players["p_improved"].to_numpy()).max() < 0.03
    assert np.abs(exact.quantile(TAILS[0])[:, 1] - players["this_lower"].to_numpy()).max() < 0.004


def test_the_sequel_counts_only_what_came_after(results):
    top = results.table("players").head(10)
    sequel = results.rows("sequel")["improved"]
    assert sequel["rest_raw"] == pytest.approx(
        top["rest_made"].sum() / top["rest_attempts"].sum(), abs=1e-6
    )
    james = results.summary["featured"]
    assert james["this_attempts"] + james["rest_attempts"] == 363


def test_the_model_calls_as_many_changes_where_there_are_none(results):
    called = len(results.summary["gains"] + results.summary["losses"])
    assert 4 <= called <= 8
    assert 5 < results.summary["false_claims"]["mean"] < 10


def test_at_a_season_end_without_the_featured_player(nba_site):
    later = Results(nba_site, "threes-2025")
    assert later.summary["last_season"] == "2023-24"
    assert (
        later.summary["featured"]["this_attempts"] == later.table("players")["this_attempts"].max()
    )
    assert later.summary["published"] is None and not later.summary["has_sequel"]


def test_the_first_season_has_nothing_to_compare_with():
    first = bundled().until(date(2016, 1, 15))
    with pytest.raises(MissingDataError, match="season before"):
        run_on("three_point_change", first, through_season=first)
