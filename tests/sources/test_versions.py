"""What a coach does to a table between imports, through the command."""

import random
import re
from datetime import date, timedelta

import pytest
from tests.sources.data_folder import DataFolder

from smallsample.errors import SmallSampleError
from smallsample.project.cache import file_hashes

pytestmark = pytest.mark.slow

HEADER = "player,date,3pm,3pa\n"
FIRST, SECOND = "Ana,2025-01-04,2,5", "Ana,2025-01-19,1,6"


def write(site, *rows, name="a.csv", header=HEADER):
    return site.write(name, header + "".join(f"{row}\n" for row in rows))


def put(site, *rows, name="a.csv", header=HEADER, options=()):
    """Save a table and import it. Gives the threes."""
    site.run("import", write(site, *rows, name=name, header=header), *options)
    return site.counts().get("three")


@pytest.mark.parametrize("fresh", [False, True])
@pytest.mark.parametrize(
    ("rows", "threes", "names"),
    [
        ([FIRST, "Ana,2025-01-18,1,6"], "3/11", ["Ana"]),
        ([FIRST, "Anna,2025-01-19,1,6"], "3/11", ["Ana", "Anna"]),
        (["Eva,2025-01-04,2,5", "Eva,2025-01-19,1,6"], "3/11", ["Eva"]),
        ([FIRST], "2/5", ["Ana"]),
        ([SECOND], "1/6", ["Ana"]),
        ([FIRST, "Ana,2025-01-19,DNP,"], "2/5", ["Ana"]),
    ],
    ids=["date", "name", "every name", "last row", "first row", "DNP"],
)
def test_a_corrected_table_counts_as_it_now_stands(site, rows, threes, names, fresh):
    put(site, FIRST, SECOND)
    assert put(site.as_fresh_clone() if fresh else site, *rows) == threes
    assert site.names() == names


def test_an_import_ends_with_what_it_did(site, said):
    put(site, FIRST, SECOND, "Bea,2025-01-19,0,1")
    said.clear()
    rows = "Ana,2025-01-04,3,5,x", "Ana,2025-01-25,DNP,,x", "Cai,2025-01-25,1,2,x"
    put(site, *rows, header="player,date,3pm,3pa,notes\n")
    assert said.messages[-6:-1] == [
        "Added: 1 game(s), 1 player(s), 2 threes.",
        "Changed: 1 stored game(s), 1 stored player(s)' counts.",
        "Removed: 1 game(s), 1 player(s), 7 threes.",
        "Left out: did not play (1).",
        "Columns not used: notes.",
    ]


@pytest.mark.parametrize("year", [2052, 2024])
def test_a_mistyped_year_stops(site, year):
    typed = write(site, FIRST, SECOND.replace("2025", str(year)))
    assert re.search(f"far from every other game: .*{year}-01-19", site.stop("import", typed))
    assert (put(site, FIRST, SECOND), site.tallies.periods["season"].n_unique()) == ("3/11", 1)


def test_a_new_seasons_first_game_is_no_mistake(site):
    put(site, FIRST, SECOND)
    assert put(site, FIRST, SECOND, "Ana,2025-10-11,0,1") == "3/12"
    assert site.tallies.season == "2025-26"


def test_a_file_overwritten_with_each_new_game_adds_up(site):
    weeks = [put(site, row) for row in (FIRST, "Ana,2025-01-11,0,2", SECOND, "Ana,2025-01-19,2,6")]
    assert weeks == ["2/5", "2/7", "3/13", "4/13"]


@pytest.mark.parametrize(("flag", "threes"), [("--add", "4/10"), ("--corrected", "2/5")])
def test_one_row_with_another_date_could_be_either(site, flag, threes):
    put(site, FIRST)
    message = site.stop("import", write(site, "Ana,2025-01-05,2,5"))
    assert flag in message
    assert "1 game(s), 1 row(s)" in message
    assert put(site, "Ana,2025-01-05,2,5", options=[flag]) == threes


def test_a_list_of_the_latest_games_could_be_either(site):
    put(site, FIRST, SECOND)
    assert "latest games" in site.stop("import", write(site, SECOND, "Ana,2025-01-25,0,1"))
    assert put(site, SECOND, "Ana,2025-01-25,0,1", options=["--add"]) == "3/12"
    assert put(site, SECOND, "Ana,2025-01-25,1,1") == "4/12"


def test_a_corrected_copy_under_another_name(site):
    put(site, FIRST, SECOND)
    copy = write(site, FIRST, "Ana,2025-01-18,1,6", name="a (1).csv")
    assert "a correction of a.csv" in site.stop("import", copy)
    site.run("import", copy, "--corrected")
    assert site.counts()["three"] == "3/11"


def test_a_game_sheet_renamed_to_its_right_date(site):
    sheet = site.write("sheets/2025-01-04 Osas.csv", "player,3pm,3pa\nAna,2,5\nBea,0,1\n")
    site.run("import", "sheets")
    sheet.rename(sheet.with_name("2025-01-05 Osas.csv"))
    assert "same counts" in site.stop("import", "sheets")


def test_a_date_must_be_corrected_in_every_table(site):
    put(site, FIRST, SECOND)
    throws = "Ana,2025-01-04,0", "Ana,2025-01-19,1"
    put(site, *throws, name="b.csv", header="player,date,made\n")
    assert "b.csv still has it" in site.stop("import", write(site, FIRST, "Ana,2025-01-18,1,6"))
    write(site, throws[0], "Ana,2025-01-18,1", name="b.csv", header="player,date,made\n")
    site.run("import", "a.csv", "b.csv")
    assert site.counts() == {"three": "3/11", "free_throw": "1/2"}


def test_a_correction_leaves_the_other_teams_table_of_that_day(site, other):
    put(site, FIRST, "Eva,2025-01-04,1,1", SECOND)
    put(site, "Bea,2025-01-04,1,3", name="b.csv")
    other.check_out(site)
    assert put(site, FIRST, SECOND) == "4/14"
    assert "from b.csv" in other.stop("import", site.folder / "a.csv")
    other.run("import", site.folder / "a.csv", site.folder / "b.csv")
    assert other.stored() == site.stored()


@pytest.mark.parametrize("name", ["a.csv", "b.csv"])
def test_a_pulled_correction_stands(site, other, name):
    put(site, "Ana,2025-01-18,1,6")
    put(other.check_out(site), "Ana,2025-01-18,5,6", name=name)
    assert put(site.check_out(other), "Ana,2025-01-25,0,1") == "5/7"


def test_rows_that_git_has_undone_stay_gone(site, other):
    put(site, SECOND)
    other.check_out(site)
    put(site, SECOND, "Bea,2025-01-20,9,9")
    assert put(site.check_out(other), "Ana,2025-01-25,0,1", name="b.csv") == "1/7"
    assert site.names() == ["Ana"]


def test_a_fresh_clone_adds_a_game_to_a_period(site):
    put(site, SECOND)
    assert put(site.as_fresh_clone(), "Ana,2025-01-25,0,1", name="b.csv") == "1/7"


@pytest.mark.parametrize("together", [False, True])
def test_totals_of_different_shots_both_count(site, together):
    files = (
        site.write("a.csv", "player,3pm,3pa\nAna,3,11"),
        site.write("b.csv", "player,ftm,fta\nAna,20,40"),
    )
    for some in [files] if together else zip(files):
        site.run("import", *some, "--season", "2024-25")
    assert site.counts() == {"three": "3/11", "free_throw": "20/40"}


def test_corrected_totals_count_as_they_now_stand(site):
    totals = {"header": "player,3pm,3pa\n", "options": ["--season", "2024-25"]}
    put(site, "Ana,3,50", "Cia,2,3", **totals)
    assert (put(site, "Ana,3,5", "Cai,2,3", **totals), site.names()) == ("5/8", ["Ana", "Cai"])


def test_one_game_does_not_take_the_place_of_others_totals(site):
    put(site, "Ana,3,5", "Cai,2,3", header="player,3pm,3pa\n", options=["--season", "2024-25"])
    assert "fewer for Cai" in site.stop("import", write(site, "Ana,2025-01-04,2,9", name="b.csv"))


@pytest.mark.parametrize(
    ("column", "value"), [("GAME_ID", "0042400101"), ("SEASON_TYPE", "Playoffs"), ("fase", "Final")]
)
def test_playoffs_are_not_regular_season(site, column, value):
    put(site, f"Ana,2025-04-20,2,5,{value}", header=f"player,date,3pm,3pa,{column}\n")
    assert (site.counts(), site.counts("--playoffs")) == ({}, {"three": "2/5"})


def test_a_phase_or_a_league_that_is_unclear_stops(site):
    header = "player,date,3pm,3pa,phase,league\n"
    table = write(
        site, f"{FIRST},Spring,A", f"{SECOND},Friendly,A", "Bea,2025-01-04,1,1,,B", header=header
    )
    assert "several leagues (A, B)" in site.stop("import", table)
    assert "'Spring' is not a known phase" in site.stop("import", table, "--league", "A")
    site.run("import", table, "--league", "A", "--phase", "regular")
    assert site.counts() == {"three": "2/5"}


def test_a_log_without_ids_that_runs_past_the_regular_season(site, said):
    with_ids = "PLAYER_ID,PLAYER_NAME,GAME_ID,GAME_DATE,FG3M,FG3A\n"
    put(site, "7,Leo Paz,0022401230,2025-04-13,2,5", header=with_ids)
    rows = "7,Leo Paz,AAA @ BBB,2025-04-13,2,5", "7,Leo Paz,AAA @ CCC,2025-04-16,1,6"
    log = write(site, *rows, name="b.csv", header=with_ids.replace("GAME_ID", "MATCHUP"))
    assert "from 2025-04-16" in site.stop("import", log)
    put(site, "7,Leo Paz,0042400101,2025-04-20,0,1", name="c.csv", header=with_ids)
    site.run("import", log)
    assert (site.counts(), site.tallies.periods["games"].sum()) == ({"three": "2/5"}, 1)
    assert "not of the stored regular season (1)" in said.text


@pytest.mark.parametrize("step", ["together", "in turn", "on a fresh clone"])
def test_namesakes_on_two_teams_in_a_day_stop(site, step):
    header = "player,date,3pm,3pa,team\n"
    lions = write(site, f"{FIRST},Lions", name="lions.csv", header=header)
    owls = write(site, "Ana,2025-01-04,1,3,Owls", name="owls.csv", header=header)
    if step != "together":
        site.run("import", lions)
    if step == "on a fresh clone":
        site.as_fresh_clone()
    assert "either of two players" in site.stop("import", owls, *[lions] * (step == "together"))


def test_one_id_with_two_spellings_is_one_player(site):
    header = "player,date,3pm,3pa,player_id\n"
    put(site, "Ana Pérez,2025-01-04,2,5,7", "A. Perez,2025-01-11,1,6,7", header=header)
    assert put(site, "Anna Perez,2025-01-18,0,1,7", name="b.csv", header=header) == "3/12"
    assert site.names() == ["Ana Pérez"]


def test_a_log_with_more_games_than_a_season_has_stops(site):
    rows = (f"7,Leo Paz,AAA @ BBB,{date(2024, 10, 22) + timedelta(2 * n)},1,2" for n in range(83))
    log = write(site, *rows, header="PLAYER_ID,PLAYER_NAME,MATCHUP,GAME_DATE,FG3M,FG3A\n")
    assert "1 day(s) of games from 2025-04-04" in site.stop("import", log)


def test_rows_of_sums_are_no_players(site):
    sums = (f"{name},2025-01-04,2,5" for name in ("TEAM", "Equipo", "Subtotal", "Total general"))
    assert (put(site, FIRST, *sums), site.names()) == ("2/5", ["Ana"])


def test_a_date_with_a_short_year(site, other):
    assert "--date-order ymd" in site.stop("import", write(site, "Ana,25-01-18,1,6"))
    put(site, "Ana,25-01-18,1,6", options=["--date-order", "ymd"])
    put(other, "Ana,25-01-04,1,6", "Ana,25-01-18,1,6")
    assert site.tallies.as_of == other.tallies.as_of == date(2025, 1, 18)


@pytest.mark.parametrize(("first", "weekly"), [((3, 8), False), ((3, 8), True), ((5, 10), True)])
def test_a_season_ends_at_a_long_gap(site, first, weekly):
    rows = [f"Ana,{date(2025, *first) + timedelta(28 * n)},1,{n + 1}" for n in range(7)]
    for part in zip(rows) if weekly else [rows]:
        threes = put(site, *part)
    assert (threes, set(site.tallies.periods["season"])) == ("7/28", {"2025"})


def test_games_without_dates_add_up_and_take_their_dates_later(site):
    undated = {"header": "player,game,3pm,3pa\n", "options": ["--season", "2024-25"]}
    put(site, "Ana,1,2,5", **undated)
    assert put(site.as_fresh_clone(), "Ana,2,1,6", name="b.csv", **undated) == "3/11"
    assert site.tallies.periods.select("games", "dated").rows() == [(2, False)]
    assert "games without" in site.stop("import", write(site, FIRST, name="c.csv"))
    assert put(site, f"{FIRST},1", f"{SECOND},2", header="player,date,3pm,3pa,game\n") == "3/11"
    assert site.tallies.periods["dated"].all()


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text.replace(",2,5", ",42,31"),
        lambda text: text + text.splitlines()[1] + "\n",
        lambda text: text.replace("\n", "\n<<<<<<< HEAD\n", 1),
    ],
    ids=["42 of 31", "doubled", "conflict"],
)
def test_every_command_stops_at_damaged_tallies(site, edit):
    put(site, FIRST)
    shots = site.data / "tallies/2024-25/shots.csv"
    shots.write_text(edit(shots.read_text()))
    for command in (["counts"], ["import", "a.csv"]):
        assert "shots.csv is damaged at line" in site.stop(*command)


def test_a_table_of_ones_own_keeps_a_site_private(site, other):
    public = site.write("p.csv", "Rk,Player,Age,Team,G,3P,3PA\n1,Leo Paz,25,CHI,5,3,10\n")
    own = site.write("o.csv", "player,3pm,3pa\nAna,3,11\n")
    for folder, files, credits in (
        (site, (public, own), ["Basketball-Reference", ""]),
        (other, (own, public), ["", ""]),
    ):
        for file, credit in zip(files, credits, strict=True):
            folder.run("import", file, "--season", "2024-25")
            assert folder.tallies.credit.name == credit


def edited(rows, rng):
    """One row added, corrected or removed. The first stays, to tell the table from a new one."""
    rows = dict(rows)
    key = rng.choice(["Ana", "Bea", "Cai"]), date(2025, 1, 10) + timedelta(3 * rng.randrange(9))
    counts = (made := rng.randrange(4)), made + rng.randrange(5)
    old = rng.choice(list(rows)[1:] or [None])
    match rng.choice(["add", "add", "count", "date", "name", "remove"]) if old else "add":
        case "add":
            rows[key] = counts
        case "count":
            rows[old] = counts
        case "date":
            rows[old[0], key[1]] = rows.pop(old)
        case "name":
            rows[key[0], old[1]] = rows.pop(old)
        case "remove":
            del rows[old]
    return rows


@pytest.mark.parametrize("seed", range(6))
def test_any_history_ends_as_one_import_of_the_final_tables(tmp_path, site, other, seed):
    """Two teams' tables share their days. Git holds the tallies and knows what they came from."""
    rng = random.Random(seed)
    tables = {name: {("Zoe", date(2025, 1, 16)): (1, 2)} for name in ("a", "b")[: 1 + seed % 2]}
    counted, commits = {}, []

    def save(folder, name, rows):
        lines = (f"{who} {name},{day},{made},{taken}" for (who, day), (made, taken) in rows.items())
        return write(folder, *lines, name=f"{name}.csv")

    for step in range(10):
        name = rng.choice(list(tables))
        for _ in range(rng.randrange(1, 4)):
            tables[name] = edited(tables[name], rng)
        if rng.random() < 0.3:
            site.as_fresh_clone()
        if commits and rng.random() < 0.2:
            commit, counted = rng.choice(commits)
            site.check_out(commit)
        before = file_hashes(site.data)
        try:
            site.run("import", save(site, name, tables[name]))
        except SmallSampleError:
            assert file_hashes(site.data) == before
            continue
        counted = counted | {name: tables[name]}
        commits.append((DataFolder(tmp_path / str(step)).check_out(site), counted))
        made, taken = map(sum, zip(*(c for t in counted.values() for c in t.values()), strict=True))
        assert site.counts()["three"] == f"{made}/{taken}"
    other.run("import", *(save(other, name, rows) for name, rows in counted.items()))
    assert len(commits) >= 3
    assert site.stored() == other.stored()
