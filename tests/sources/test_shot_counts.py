import subprocess
import sys

import numpy as np
import polars as pl
import pytest

from smallsample.basketball.shots import FIELD_GOALS, THREE, TWO
from smallsample.sources.layouts import read_file
from smallsample.sources.options import Options


def read(site, header, cells):
    (rows,) = read_file(site.file(f"player,date,{header}\nAna,2025-01-04,{cells}\n"), Options())
    return rows.games.lines.select(TWO.made, TWO.attempts, THREE.made, THREE.attempts).row(0)


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("2pm,2pa,3pm,3pa", "3,7,2,5"),
        ("T2A,T2I,T3A,T3I", "3,7,2,5"),
        ("2PA,2PI,3PA,3PI", "3,7,2,5"),
        ("Dobles anotados,Dobles intentados,Triples anotados,Triples intentados", "3,7,2,5"),
        ("fgm,fga,3pm,3pa", "5,12,2,5"),
        ("TCA,TCI,T3A,T3I", "5,12,2,5"),
        ("FG,FGA,3P,3PA,2P,2PA", "5,12,2,5,3,7"),
        ("fieldGoalsMade,fieldGoalsAttempted,threePointersMade,threePointersAttempted", "5,12,2,5"),
    ],
)
def test_twos_by_their_headers(site, header, cells):
    assert read(site, header, cells) == (3, 7, 2, 5)


def test_any_pair_of_known_headers_gives_twos(site):
    rng = np.random.default_rng(0)
    for shot in (TWO, FIELD_GOALS) * 5:
        made, attempts = (
            rng.choice([name for name in names.split() if name != "2pa"])
            for names in (shot.made_headers, shot.attempt_headers)
        )
        twos, threes = np.sort(rng.integers(0, 9, (2, 2)))
        cells = [*(twos + threes * (shot == FIELD_GOALS)), *threes]
        assert read(site, f"{made},{attempts},3pm,3pa", ",".join(map(str, cells))) == (
            *twos,
            *threes,
        )


@pytest.mark.parametrize(
    ("header", "cells", "cause"),
    [
        ("fgm,fga,3pm,3pa", "1,4,2,5", "'1' of 4 field goals cannot include 2 of 5 threes"),
        ("2pm,2pa", "6,5", "row 2, column 2pm: '6' is more makes than the 5 attempts"),
        ("FG,FGA,3pm,3pa", "5-12,,2,5", "'5-12' is not a number"),
    ],
)
def test_twos_that_cannot_be_right_stop_the_import(site, header, cells, cause):
    assert cause in site.refusal(f"player,date,ftm,fta,{header}\nAna,2025-01-04,1,2,{cells}\n")


@pytest.mark.parametrize(
    ("header", "cells", "unused"),
    [("fgm,fga", "5,12", "fgm, fga"), ("fga,3pm,3pa", "12,2,5", "fga")],
)
def test_field_goals_that_cannot_give_twos_are_named_as_unused(site, said, header, cells, unused):
    site.add(f"player,date,ftm,fta,{header}\nAna,2025-01-04,1,2,{cells}\n")
    assert "two" not in site.totals()
    assert f"Columns not used: {unused}." in said.text


def test_one_impossible_row_stops_a_long_log(site, located):
    log = located.game_log().sort("FG3A", descending=True)
    log[0, "FGM"] = log[0, "FGA"] = 0
    path = site.file(log)
    assert "--column fgm=" in site.stop("import", path)
    site.run("import", path, "--column", "fgm=")
    assert site.totals() == {shot: located.totals()[shot] for shot in ("three", "free_throw")}


def test_a_table_with_nothing_else_is_refused_for_them(site):
    table = "player,date,{}\nAna,2025-01-04,6,5\n"
    assert "without threes cannot give twos" in site.refusal(table.format("fgm,fga"))
    assert "more makes than the 5 attempts" in site.refusal(table.format("2pm,2pa"))


def test_a_blank_pair_of_threes_leaves_that_rows_twos_unknown(site):
    assert read(site, "fgm,fga,3pm,3pa,ftm,fta", "5,12,,,1,2") == (None, None, None, None)


def test_totals_of_one_shot_each_add_up(site):
    site.add("player,3pm,3pa\nAna,3,11\n", season="2024-25")
    site.add("player,2pm,2pa\nAna,20,40\n", season="2024-25")
    assert site.totals() == {"three": (3, 11), "two": (20, 40)}


def test_a_coachs_teams_are_opponents_only_if_the_table_says_so(site, other):
    rows = "Ana,2025-01-04,Osas,{},1,2\nBea,2025-01-04,Lobas,{},3,4\n"
    site.add("player,date,team,opponent,ftm,fta\n" + rows.format("lobas", "Osas"))
    other.add("player,date,team,opponent,ftm,fta\n" + rows.format("Linces", "Linces"))
    against = site.tallies.team_counts().filter(side="against")
    assert against["team", "made"].rows() == [("Lobas", 1), ("Osas", 3)]
    assert set(other.tallies.team_counts()["side"]) == {"for"}


WITH_NEW_SHOTS = """
import sys
from smallsample.basketball.shots import SHOTS, Shot
for shot in (
    Shot("half_court", made_headers="hcm", attempt_headers="hca"),
    Shot("dunk", "two", made_headers="dunks", attempt_headers="dunkstried"),
    Shot("elbow", "two", where=lambda x, y: x > 100),
):
    SHOTS[shot.name] = shot
from smallsample.cli import commands
commands(["counts"], standalone_mode=False)
commands(["import", *sys.argv[1:]], standalone_mode=False)
commands(["counts"])
"""


@pytest.mark.slow
def test_a_row_of_the_table_is_all_that_a_shot_needs(site, located):
    site.add(*located.files())
    (site.folder / "_quarto.yml").touch()
    log = located.game_log().with_columns(
        hcm=0, hca=1, dunks=0, dunks_tried=pl.col("FGA") - pl.col("FG3A")
    )
    command = [sys.executable, "-c", WITH_NEW_SHOTS, site.file(log)]
    _, before, after = subprocess.check_output(command, cwd=site.folder, text=True).split(
        "player_id,"
    )
    counts = pl.read_csv(f"player_id,{after}".encode())
    attempts = dict(counts.group_by("shot").agg(pl.sum("attempts")).rows())
    right = located.totals()
    assert not any(f",{shot}," in before for shot in ("half_court", "dunk", "elbow"))
    assert (attempts["half_court"], attempts["dunk"]) == (log.height, right["two"][1])
    assert (attempts["elbow"], attempts["mid_range"]) == (right["mid_range"][1], 0)
