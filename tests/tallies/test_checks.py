"""Tallies that a merge or a hand has spoiled are refused, by file and line."""

import re

import pytest
from tests.sources import made_up, made_up_shots
from tests.sources.data_folder import DataFolder

from smallsample.errors import SmallSampleError


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    season = made_up.season(games=6)
    site = DataFolder(tmp_path_factory.mktemp("whole"))
    site.add(*made_up_shots.located(season).files(), made_up_shots.as_playoffs(season).game_log())
    return site.add(season.coach_games().unique("player").drop("date"), earlier=True)


def cell(index, value):
    def edit(line):
        cells = line.split(",")
        cells[index] = value
        return ",".join(cells)

    return edit


@pytest.mark.parametrize(
    ("name", "edit", "line", "cause"),
    [
        ("2024-25/shots.csv", cell(5, "999"), 3, "three_made is more than three_attempts"),
        ("2024-25/shots.csv", cell(3, "-1"), 3, "games is negative"),
        ("2024-25/shots.csv", cell(6, ""), 3, "only one of three_made and three_attempts"),
        ("2024-25/shots.csv", cell(6, "many"), 3, "`many`"),
        ("2024-25/shots.csv", cell(1, "99"), 3, "players.csv does not list the player"),
        ("2024-25/shots.csv", cell(0, "2024-10-30"), 3, "games.csv has no such period"),
        ("2024-25/shots.csv", lambda line: f"{line},1", 3, "more fields"),
        ("2024-25/playoffs/shots.csv", lambda line: f"{line}\n{line}", 4, "an earlier row has"),
        ("2024-25/games.csv", cell(1, "2024-12-01"), 3, "after the end of its period"),
        ("2024-25/games.csv", cell(2, ""), 3, "game_id is empty"),
        ("2024-25/opponents.csv", cell(3, "9999"), 3, "three_made is more than"),
        ("2024-25/trips.csv", cell(3, "12:1"), 3, "patterns is not like"),
        ("2024-25/trips.csv", cell(2, "bonus"), 3, "kind is none of"),
        ("2024-25/places.csv", cell(2, "r0:5/4"), 3, "more makes than attempts"),
        ("2024-25/places.csv", cell(2, "moon:1/4"), 3, "a place is unknown"),
        ("players.csv", lambda line: f"<<<<<<< HEAD\n{line}\n=======", 3, "git conflict"),
        ("players.csv", cell(0, "../x"), 3, "player_id is not in"),
        ("earlier.csv", cell(0, "99"), 3, "players.csv does not list the player"),
        ("manifest.json", lambda line: f"{line}\n=======", 4, "git conflict"),
    ],
)
def test_a_fault_is_named(tmp_path, whole, name, edit, line, cause):
    site = DataFolder(tmp_path).check_out(whole)
    path = site.data / "tallies" / name
    lines = path.read_text().splitlines()
    path.write_text("\n".join([*lines[:2], edit(lines[2]), *lines[3:], ""]))
    expected = f"{name} is damaged at line {line}: .*{re.escape(cause)}"
    with pytest.raises(SmallSampleError, match=expected):
        _ = site.tallies


def test_a_missing_file_and_a_renamed_column_stop_an_import_too(tmp_path, whole):
    site, log = DataFolder(tmp_path).check_out(whole), made_up.season(2023, games=1).game_log()
    (site.data / ".lock").touch()
    (site.data / "tallies/2024-25/places.csv").unlink()
    assert "places.csv is damaged: it is missing" in site.refusal(log)
    shots = site.data / "tallies/2024-25/shots.csv"
    shots.write_text(shots.read_text().replace("rim_made", "ring_made"))
    assert "line 1: the column 'ring_made' is unknown" in site.refusal(log)
