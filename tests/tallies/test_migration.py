"""`format_1/` holds made-up sites as version 0.1.0 wrote them, and what its `counts` printed.

`league` is `made_up.season(2024, games=7)`. `coach` has games, throws with and without their
order, and a season of free-throw totals.
"""

import shutil
from datetime import date
from pathlib import Path

import polars as pl
import pytest
from tests.sources import made_up, made_up_shots
from tests.sources.data_folder import DataFolder

from smallsample.project.cache import file_hashes

pytestmark = pytest.mark.slow

FORMAT_1 = Path(__file__).with_name("format_1")
HEADER = "player,date,team,3pm,3pa,ftm,fta\n"


def opened(folder, name):
    site = DataFolder(folder)
    shutil.copytree(FORMAT_1 / name, site.data)
    return site


@pytest.fixture
def site(tmp_path):
    return DataFolder(tmp_path)


@pytest.fixture
def coach(tmp_path):
    return opened(tmp_path, "coach")


@pytest.mark.parametrize("name", ["coach", "league"])
def test_it_opens_whole_and_is_rewritten_only_by_an_import(tmp_path, name):
    site = opened(tmp_path, name)
    printed = pl.read_csv(site.data / "counts.csv", schema_overrides={"player_id": pl.String})
    recorded = printed.filter(pl.sum("attempts").over("season", "shot") > 0)
    assert site.tallies.season_counts().equals(recorded)
    assert site.stored() == file_hashes(FORMAT_1 / name / "tallies")
    assert site.add().tallies.season_counts().equals(recorded)
    assert '"format": 2' in (site.data / "tallies/manifest.json").read_text()


def test_the_old_kept_rows_still_correct_and_cut_a_period(coach):
    coach.add(HEADER + "Ana Núñez,2025-01-11,Osas,4,6,0,0\n")
    assert (coach.tallies.league.name, coach.sums()) == ("Liga del Valle", (9, 16, 32, 57))
    tallies = coach.add(cuts=[date(2025, 1, 5), date(2025, 1, 20)]).tallies
    assert tallies.until(date(2025, 1, 5)).shots["three_attempts"].sum() == 6
    assert (coach.sums(), coach.patterns()) == ((9, 16, 32, 57), {"regular 01": 1, "regular 11": 1})


@pytest.mark.parametrize("fresh", [False, True])
def test_a_date_corrected_after_the_upgrade_is_no_new_game(site, fresh):
    rows = HEADER + "Ana,2025-01-04,Osas,2,5,0,0\nAna,2025-01-{},Osas,1,6,0,0\n"
    (site.add(rows.format(19)).data / "tallies/tables.json").unlink()
    assert "--corrected" in (site.as_fresh_clone() if fresh else site).refusal(rows.format(18))
    assert site.add(rows.format(18), intent="corrected").sums()[:2] == (3, 11)


def test_old_kept_rows_that_the_tallies_have_left_behind_are_not_used(coach):
    shots = coach.data / "tallies/2024-25/shots.csv"
    shots.write_text(shots.read_text().replace("Osas,2,,3,11,", "Osas,2,,7,11,"))
    assert coach.add(HEADER + "Ana Núñez,2025-01-12,Osas,0,1,0,0\n").sums()[:2] == (10, 17)


@pytest.mark.parametrize("fresh", [False, True])
def test_a_league_becomes_what_one_import_would_give(tmp_path, fresh):
    site, season = opened(tmp_path / "old", "league"), made_up.season(2024, games=7)
    located = made_up_shots.located(season)
    (site.as_fresh_clone() if fresh else site).add(located.shot_chart())
    assert site.totals() == located.totals()
    clean = DataFolder(tmp_path / "new").add(*located.files(), season.player_list())
    assert site.add(*located.files()).stored() == clean.stored()


@pytest.mark.parametrize("fresh", [False, True])
def test_play_by_play_that_format_1_counted_alone_can_be_corrected(site, fresh):
    season = made_up.season(2024, games=7)
    throws, days = season.play_by_play_v2(), season.game_log().select("GAME_ID", "GAME_DATE")
    site.add(throws, days.unique())
    # As 0.2.0 wrote such games down after opening format 1.
    games = site.data / "tallies/2024-25/games.csv"
    unknown = dict.fromkeys(["box_rows", "throw_rows"], pl.lit("?"))
    pl.read_csv(games, infer_schema=False).with_columns(
        box_shots=pl.lit("free_throw"), event_shots=None, **unknown
    ).write_csv(games)
    missed = throws.with_columns(pl.col("^.*DESCRIPTION$").str.replace(r" \(\d+ PTS\)", ""))
    (site.as_fresh_clone() if fresh else site).add(missed, days.unique())
    assert site.sums()[2:] == (0, season.sums()[3])
