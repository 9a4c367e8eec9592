import subprocess
import sys
from datetime import date, timedelta
from itertools import permutations

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.sources import made_up
from tests.sources.data_folder import DataFolder

pytestmark = pytest.mark.slow

DAY = pl.col("GAME_DATE")
CUT = date(2024, 11, 6)


def files(season):
    return season.game_log(), season.play_by_play_v2()


def one_more(log, column, row=0):
    return log.with_columns(pl.col(column) + (pl.int_range(pl.len()) == row))


def test_periods_end_at_half_months_cuts_and_the_last_game(site, season):
    periods = site.add(*files(season), cuts=[CUT]).tallies.periods
    assert [(str(end), games) for end, games in periods["period", "games"].rows()] == [
        ("2024-10-31", 5),
        ("2024-11-06", 3),
        ("2024-11-15", 5),
        ("2024-11-29", 7),
    ]
    assert site.tallies.until(CUT).shots["three_attempts"].sum() == season.until(CUT).sums()[1]


def test_the_order_of_files_does_not_matter_even_if_they_disagree(tmp_path, site, season):
    early = one_more(season.until(CUT).game_log(), "FG3A")
    paths = [site.file(table) for table in (*files(season), early)]
    results = [DataFolder(tmp_path / str(n)).add(*p) for n, p in enumerate(permutations(paths))]
    assert all(result.stored() == results[0].stored() for result in results)
    assert results[0].sums() == season.sums()


@settings(derandomize=True, deadline=None, max_examples=12)
@given(st.lists(st.tuples(st.integers(0, 38), st.integers(2, 30), st.booleans()), max_size=4))
def test_overlapping_imports_never_lose_or_double_a_shot(tmp_path_factory, season, steps):
    site, clean = (DataFolder(tmp_path_factory.mktemp("site")) for _ in range(2))
    held = site.add(*files(season.until(date(2024, 10, 24))), cuts=[CUT]).sums()
    for start, length, forget in steps:
        first = date(2024, 10, 20) + timedelta(start)
        part = season.where(DAY.is_between(first, first + timedelta(length)))
        now = (site.as_fresh_clone() if forget else site).add(*files(part)).sums()
        assert all(a <= b <= c for a, b, c in zip(held, now, season.sums(), strict=True))
        assert site.throws_in_order() == now[3]
        held = now
    assert site.add(*files(season)).stored() == clean.add(*files(season), cuts=[CUT]).stored()


def test_importing_twice_changes_nothing(site, season, said):
    both = *files(made_up.season(2023)), *files(season)
    assert site.add(*both).stored() == site.add(*both).stored()
    assert "The tallies are unchanged" in said.text


def test_the_later_import_wins_and_says_so(site, season, said):
    site.add(*files(season)).add(one_more(season.until(CUT).game_log(), "FTA"))
    name, made, attempts = season.box["PLAYER_NAME", "FTM", "FTA"].row(0)
    assert site.sums()[3] == season.sums()[3] + 1
    assert site.throws_in_order() == season.sums()[3]
    assert f"free throws {made}/{attempts} changed to" in said.text
    assert f"{name}, game 0022400001: {made}/{attempts} in play-by-play" in said.text


@pytest.mark.parametrize("fresh", [False, True])
def test_a_corrected_date_moves_the_game(site, season, fresh):
    site.add(*files(season))
    moved = pl.when(GAME_ID="0022400001").then(date(2024, 11, 30)).otherwise(DAY)
    log = season.game_log().with_columns(GAME_DATE=moved)
    (site.as_fresh_clone() if fresh else site).add(log, season.play_by_play_v2())
    assert site.tallies.periods["games"].to_list() == [4, 8, 8]
    assert (site.sums(), site.throws_in_order()) == (season.sums(), season.sums()[3])


def test_throws_given_to_another_player_count_once(site, season):
    game, shooter, thrown = season.box.filter(pl.col("FTA") > 0)["GAME_ID", "PLAYER_ID", "FTA"].row(
        0
    )
    idle = season.box.filter(GAME_ID=game, FTA=0)["PLAYER_ID"][0]
    swapped = pl.col("PLAYER_ID").replace({shooter: idle, idle: shooter})
    corrected = (t.filter(GAME_ID=game).with_columns(swapped) for t in (season.box, season.throws))
    site.add(*files(season)).add(*files(made_up.Season(2024, *corrected)))
    assert thrown > 0
    assert site.throws_in_order() == season.sums()[3]


@pytest.mark.parametrize(
    "less",
    [
        lambda season: files(season.until(CUT)),
        lambda season: files(season.where(TEAM_ABBREVIATION="AAA")),
        lambda season: [season.game_log().slice(1)],
        lambda season: [season.game_log().drop("FG3M", "FG3A")],
        lambda season: [season.game_log()],
        lambda season: [season.play_by_play_v2()],
        lambda season: [season.game_log(), season.play_by_play_v2().slice(1)],
    ],
    ids=["early", "one team", "a row", "no threes", "no throws", "no box", "a throw"],
)
def test_a_fresh_clone_never_shrinks(site, season, less):
    before = site.add(*files(season)).stored()
    assert site.as_fresh_clone().add(*less(season)).stored() == before


def test_a_fresh_clone_adds_new_games_to_a_period_that_has_some(site, other, season):
    site.add(*files(season.until(CUT))).as_fresh_clone().add(*files(season.where(DAY > CUT)))
    assert site.stored() == other.add(*files(season)).stored()


def test_a_dropped_player_does_not_stall_the_unfinished_period(site, season):
    site.add(*files(season.until(CUT))).as_fresh_clone()
    player = season.box.filter(pl.col("FTA") > 0, GAME_DATE=date(2024, 11, 1))["PLAYER_ID"][0]
    site.add(*files(season.where((pl.col("PLAYER_ID") != player) | DAY.ne(date(2024, 11, 1)))))
    assert (site.sums(), site.throws_in_order()) == (season.sums(), season.sums()[3])


def test_play_by_play_joins_the_tallies_of_a_fresh_clone(site, other, season):
    site.add(season.game_log()).as_fresh_clone().add(season.play_by_play_v3())
    assert site.stored() == other.add(*files(season)).stored()


def test_replace_shrinks_only_the_season_named(site, other, season):
    earlier, part = files(made_up.season(2023)), files(season.until(CUT))
    site.add(*earlier, *files(season)).add(*part, replace=True)
    assert site.stored() == other.add(*earlier, *part).stored()


def test_a_cut_alone_recounts_from_the_kept_rows(site, other, season):
    site.add(*files(season)).add(cuts=[CUT])
    assert site.stored() == other.add(*files(season), cuts=[CUT]).stored()


def test_a_fresh_clone_needs_the_games_to_cut_them(site, season):
    site.add(*files(season)).as_fresh_clone()
    assert "Cannot cut at 2024-11-06" in site.refusal(cuts=[CUT])
    assert "play-by-play" in site.refusal(season.game_log(), cuts=[CUT])
    assert site.add(cuts=[date(2024, 10, 30)]).tallies.periods["period"][0] == date(2024, 10, 30)
    assert site.sums() == season.sums()


def test_one_bad_file_stops_the_whole_import(site, season):
    site.add(season.until(CUT).game_log())
    assert "column FTM" in site.refusal(*files(season), season.game_log().with_columns(FTM=99))


def test_a_damaged_archive_says_what_to_do(site, season):
    site.add(*files(season))
    (site.data / "sources" / "2024-25" / "lines.parquet").write_bytes(b"PAR1")
    assert "Delete it" in site.refusal(season.game_log())


def test_imports_at_once_both_count(site, season):
    code = (
        "import sys, pathlib; from smallsample.sources.importing import import_files;"
        "data, file = map(pathlib.Path, sys.argv[1:]); import_files(data, [file])"
    )
    halves = [site.file(season.where(side).game_log()) for side in (DAY <= CUT, DAY > CUT)]
    runs = [subprocess.Popen([sys.executable, "-c", code, site.data, half]) for half in halves]
    assert [run.wait() for run in runs] == [0, 0]
    assert site.sums() == season.sums()
