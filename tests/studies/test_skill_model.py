"""The post on the skill model, and the data that it and the warm-up post refuse."""

from dataclasses import replace

import polars as pl
import pytest
from tests.studies.running import bundled, run_on
from tests.support.sites import page, text_of

from smallsample.errors import MissingDataError


@pytest.mark.parametrize("study", ["skill_model", "warm_up"])
def test_many_seasons_of_one_team_are_not_a_league(study):
    league = bundled()
    shots = league.shots.filter(team="BOS")
    trips = league.trips.join(shots, on=["player_id", "period"], how="semi")
    with pytest.raises(MissingDataError, match="needs a league"):
        run_on(study, replace(league, shots=shots, trips=trips))


def test_a_few_seasons_cannot_show_how_skill_moves():
    with pytest.raises(MissingDataError, match="4 seasons"):
        run_on("skill_model", bundled().last_seasons(3))


def download(site, name):
    path = site / f"_site/downloads/skill-model/{name}.csv"
    return pl.read_csv(path, infer_schema_length=None)


def test_the_typical_move_is_one_figure_in_the_answer_and_the_table(nba_site):
    threes = download(nba_site, "skills").row(by_predicate=pl.col("shot") == "three", named=True)
    assert threes["typical_change"] == pytest.approx(0.6745 * threes["yearly_change"], rel=1e-3)
    figure = f"{100 * threes['typical_change']:.1f}"
    assert f"moves about {figure} " in text_of(nba_site, "en/posts/skill-model", ".answer")
    assert f" {figure} " in page(nba_site, "en/posts/skill-model").css_first("tbody tr").text(
        separator=" "
    )


def test_only_changes_whose_intervals_clear_zero_are_listed(nba_site):
    links = page(nba_site, "en/posts/skill-model").css("tbody a[href*='players/']")
    listed = {link.text() for link in links}
    clear = download(nba_site, "changes").filter(
        pl.col("change_lower") * pl.col("change_upper") > 0, change_evidence="estimate"
    )
    assert listed and listed <= set(clear["name"])
