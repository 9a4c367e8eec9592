import re

import pytest
from tests.sources.data_folder import ROOT

HEADER = "player,date,3pm,3pa,ftm,fta\n"
ANA = "Ana,2025-01-04,2,5,3,4\n"


def test_the_examples_in_the_docs(site):
    games, throws = re.findall(
        r"```csv\n(.*?)```", (ROOT / "docs/data.md").read_text("utf-8"), re.S
    )
    site.add(games, throws)
    assert site.sums() == (3, 12, 4, 6)
    assert site.patterns() == {"regular 01": 2, "regular 11": 1}


@pytest.mark.parametrize(
    "header",
    [
        "Jugadora,Fecha,T3A,T3I,TLA,TLI",
        "jugador,fecha,3PA,3PI,TLC,TLI",
        "Nombre,Día,Triples anotados,Triples intentados,Libres anotados,Libres intentados",
        "Name,Game Date,3PT Made,3PT Attempts,FT Made,FT Attempts",
    ],
)
def test_headers_in_both_languages(site, header):
    assert site.add(f"{header}\n{ANA}").sums() == (2, 5, 3, 4)


def test_files_with_one_shot_each_add_up(site):
    assert site.add("player,date,ftm,fta\nAna,2025-01-04,3,4\n").sums() == (0, 0, 3, 4)
    assert site.add("player,date,3pm,3pa\nAna,2025-01-04,2,5\n").sums() == (2, 5, 3, 4)
    assert site.tallies.shots.select("games", "minutes").rows() == [(1, None)]


def test_positions_as_coaches_write_them(site):
    stored = {"G/F": "G-F", "Wing": "G-F", "Post": "C", "PG/SG": "G", "Ala-pívot": "F"}
    stored |= {"Base/Escolta": "G", "Alero-Pívot": "F-C", "Point guard": "G", "4/5": "F-C"}
    rows = "".join(f"P{n},{text},2025-01-04,1,2\n" for n, text in enumerate(stored))
    players = site.add("player,pos,date,ftm,fta\n" + rows).tallies.players
    assert players["position"].to_list() == list(stored.values())


def test_blanks_and_absences(site, said):
    rows = "Bea,2025-01-04,,,1,2\nEva,2025-01-04,,0,,0\nIsa,2025-01-04,DNP,,-,\n"
    assert site.add(HEADER + ANA + rows).sums() == (2, 5, 4, 6)
    assert site.names() == ["Ana", "Bea", "Eva"]
    assert "did not play (1)" in said.text


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ("Bea,2025-01-04,6,5,0,0", "3pm: '6' is more makes than the 5 attempts"),
        ("Bea,2025-01-04,0,0,0,-1", "fta: '-1' is negative"),
        ("Bea,2025-01-04,1.5,2,0,0", "3pm: '1.5' is not a whole number"),
        ("Bea,2025-01-04,1,1.000,0,0", "3pa: '1.000' is a fraction or has a thousands separator"),
        ("Bea,2025-01-04,two,2,0,0", "3pm: 'two' is not a number"),
        ("Bea,2025-01-04,1,1e30,0,0", "3pa: '1e30' is above the limit"),
        ("Bea,2025-01-04,,2,0,0", "3pm: the cell is empty"),
        (",2025-01-04,1,2,0,0", "player: the cell is empty"),
        ("Bea,,1,2,0,0", "date: the cell is empty"),
        ("ANA,2025-01-04,2,5,3,4", "player: 'ANA' already has a row for 2025-01-04"),
    ],
)
def test_a_bad_cell_is_named(site, row, complaint):
    assert f"file00.csv, row 3, column {complaint}" in site.refusal(HEADER + ANA + row)


def test_columns_that_are_missing_doubled_or_unread(site, said):
    assert "Name one 3pa" in site.refusal("player,date,3pm,tries,ftm,fta\n" + ANA)
    assert "two columns are named ftm" in site.refusal("player,date,ftm,fta,ftm,fta\n" + ANA)
    assert "no layout" in site.refusal("player,date,made,attempts\nAna,2025-01-04,1,2\n")
    site.add("player,date,long ones,tries,ftm,fta\n" + ANA)
    assert "Columns not used: long ones, tries" in said.text


def test_two_games_in_a_day(site, said):
    header = "player,date,opponent,ftm,fta\n"
    site.add(header + "Ana,2025-01-04,Osas,1,2\n").add(header + "Ana,2025-01-04,Lobas,1,2\n")
    assert site.tallies.shots.select("games", "free_throw_attempts").rows() == [(2, 4)]
    assert "a day's second game" in said.text
    assert "either of a day's two games" in site.refusal("player,date,made\nAna,2025-01-04,1\n")


def test_one_name_on_two_teams_in_a_day_is_refused(site):
    rows = "player,date,team,made\nAna,2025-01-04,Osas,1\nAna,2025-01-04,Lobas,1\n"
    assert "'Ana' could be either of two players" in site.refusal(rows)


def test_teams_are_one_however_spelled_and_stand_in_order(site):
    teams = enumerate(["Osas", "osas.", "Lobas", "Osas", "Águilas"], start=1)
    site.add(
        "player,date,team,ftm,fta\n" + "".join(f"Ana,2025-01-0{d},{t},1,2\n" for d, t in teams)
    )
    assert site.tallies.shots.select("team", "games").rows() == [
        ("Lobas", 1),
        ("Osas", 3),
        ("Águilas", 1),
    ]


def test_identical_throws_are_different_shots(site):
    site.add("jugadora,fecha,anotado\n" + "Ana,2025-01-04,sí\n" * 3 + "Ana,2025-01-04,NO\n")
    assert (site.sums(), site.patterns()) == ((0, 0, 3, 4), {})


def test_bare_places_form_trips(site):
    throws = zip("1211231", "1011011", strict=True)
    site.add("player,date,attempt,made\n" + "".join(f"Ana,2025-01-04,{n},{m}\n" for n, m in throws))
    assert site.patterns() == {"regular 10": 1, "regular 1": 2, "regular 101": 1}


@pytest.mark.parametrize("label", ["3 of 2", "4", "12", "-1", "layup", "1.2"])
def test_an_unknown_label(site, label):
    message = site.refusal(f"player,date,attempt,made\nAna,2025-01-04,{label},1\n")
    assert f"row 2, column attempt: '{label}' is an unknown free-throw label" in message


def test_both_shapes_of_one_season_agree(site, other, season, said):
    site.add(season.coach_games(), season.coach_throws())
    other.add(season.coach_throws())
    assert site.sums() == season.where(TEAM_ABBREVIATION="AAA").sums()
    assert site.sums()[2:] == other.sums()[2:]
    assert site.patterns() == other.patterns() != {}
    assert "differ" not in said.text


@pytest.mark.parametrize(
    ("days", "seasons"),
    [
        (["2024-10-05"], ["2024-25"]),
        (["2024-03-05", "2024-09-20", "2024-12-01", "2025-06-01"], ["2023-24", "2024-25"]),
        (["2024-05-20", "2024-07-10", "2024-09-01"], ["2024"]),
    ],
)
def test_seasons_follow_the_dates(site, days, seasons):
    site.add(HEADER + "".join(f"Ana,{day},1,2,1,2\n" for day in days))
    assert site.tallies.periods["season"].unique().sort().to_list() == seasons


def test_naming_the_season_afterwards_moves_the_games(site):
    site.add(HEADER + ANA).add(HEADER + ANA, season="2025")
    assert (site.tallies.periods["season"].to_list(), site.sums()) == (["2025"], (2, 5, 3, 4))
    assert not any("2024-25" in name for name in site.stored())
    assert site.add(HEADER + ANA).tallies.season == "2025"
    assert "is outside season 2019-20" in site.refusal(HEADER + ANA, season="2019-20")
