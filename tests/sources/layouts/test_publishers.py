"""Made-up rows in the layouts of files that people hold, through the command."""

import io
import json
from datetime import date, timedelta
from itertools import combinations

import pytest
import xlsxwriter
from tests.sources.data_folder import REAL, needs_real_files

SCHEDULE = "GAME_DATE_EST,GAME_ID,HOME_TEAM_ID,SEASON\n2022-10-18,22200001,1,2022\n"
OLD_LOG = "Rk,G,Date,Age,Tm,,Opp,,GS,MP,FG,FGA,3P,3PA,3P%,FT,FTA\n"
NEW_LOG = "Rk,Gcar,Gtm,Date,Team,,Opp,Result,GS,MP,FG,FGA,3P,3PA,3P%,FT,FTA,GmSc\n"
CAREER = ["PLAYER_ID", "SEASON_ID", "LEAGUE_ID", "TEAM_ID", "GP", "FG3M", "FG3A", "FTM", "FTA"]


def web_table(name, *rows):
    head, *body = ("".join(f"<td>{cell}</td>" for cell in row.split(",")) for row in rows)
    groups = '<tr><th colspan="4"></th><th colspan="4">Shooting</th></tr>'
    rest = "".join(f"<tr>{row}</tr>" for row in body)
    return f'<table id="{name}"><thead>{groups}<tr>{head}</tr></thead><tbody>{rest}</tbody></table>'


def v3_side(code, person, name, *counts):
    keys = "threePointersMade", "threePointersAttempted", "freeThrowsMade", "freeThrowsAttempted"
    statistics = dict(zip(keys, counts, strict=True)) | {"minutes": "12:30"}
    player = {"personId": person, "firstName": name, "familyName": "Paz", "statistics": statistics}
    return {"teamTricode": code, "players": [player]}


def career(name, *rows):
    return {"name": name, "headers": CAREER, "rowSet": [[7, s, "00", 1, 9, *c] for s, *c in rows]}


V3 = {"gameId": "0022200001", "homeTeam": v3_side("AAA", 7, "Leo", 1, 3, 2, 2)}
V3 = json.dumps({"boxScoreTraditional": V3 | {"awayTeam": v3_side("BBB", 8, "Teo", 2, 4, 3, 4)}})

# Each holds 3/7 threes and 5/6 free throws: its files, options, credit, seasons and players.
LAYOUTS = {
    "a folder of game sheets": (
        {
            "Este_61-50_02-11-2025.csv": "Name,MIN,3PM,3PA,FTM,FTA\nPaz,20:10,1,3,2,2\n",
            "Oeste_44-58_23-11-2025.csv": "Name,MIN,3PM,3PA,FTM,FTA\nPaz,18:00,2,4,3,4\n",
            "README.txt": 'Sheets, as the table official "typed them.\n',
            "logo.png": b"\x89PNG\x81\x8d",
        },
        *([], "", ["2025-26"], ["Paz"]),
    ),
    "Basketball-Reference for R": (
        "seas_id,season,player_id,player,age,lg,tm,g,x3p,x3pa,x3p_percent,ft,fta\n"
        "1,2020,11,Leo Paz,24,NBA,AAA,9,3,7,0.43,5,6\n2,1970,12,Teo Sol,24,ABA,BBB,9,1,1,1,1,1\n",
        *(["--league", "NBA"], "Basketball-Reference", ["2019-20"], ["Leo Paz"]),
    ),
    "namesakes by pid": (
        "player_name,team,conf,GP,FTM,FTA,TPM,TPA,yr,year,pid\n"
        "Eva Paz,Este,A,9,2,2,1,3,So,2025,5\nEva Paz,Oeste,B,9,3,4,2,4,Sr,2025,6\n",
        *(["--season", "2024-25"], "Bart Torvik", ["2024-25"], ["Eva Paz", "Eva Paz"]),
    ),
    "namesakes by age": (
        ",Year,Player,Age,Tm,G,MP,3P,3PA,FT,FTA\n"
        "0,1991,Leo Paz*,22,AAA,9,90,1,3,2,2\n1,,,,,,,,,,\n2,2016,Leo Paz,22,AAA,9,90,2,4,3,4\n",
        *(["--year-is", "end"], "Basketball-Reference", ["1990-91", "2015-16"], ["Leo Paz"] * 2),
    ),
    "a career from nba_api": (
        json.dumps(
            {
                "resultSets": [
                    career(
                        "SeasonTotalsRegularSeason",
                        ("2022-23", 1, 3, 2, 2),
                        ("2023-24", 2, 4, 3, 4),
                    ),
                    career("CareerTotalsRegularSeason", (None, 3, 7, 5, 6)),
                    career("SeasonTotalsPostSeason", ("2022-23", 9, 9, 9, 9)),
                    career("SeasonTotalsAllStarSeason", ("2022-23", 8, 8, 8, 8)),
                ]
            }
        ),
        *(["--player", "Leo Paz"], "NBA.com", ["2022-23", "2023-24"], ["Leo Paz"]),
    ),
    "an old game log": (
        f"{OLD_LOG}1,1,2021-11-02,24-1,AAA,@,BBB,W,1,30:00,4,9,1,3,.333,2,2\n"
        f"2,,2021-11-04,24-3,AAA,,CCC,L,Did Not Dress,,,,,,,,\n{OLD_LOG}"
        f"3,,2021-11-05,24-4,AAA,,CCC,L{',Not With Team' * 9}\n"
        "4,2,2021-11-06,24-5,AAA,,DDD,W,1,28:30,4,9,2,4,.500,3,4\n",
        *(["--player", "Leo Paz"], "Basketball-Reference", ["2021-22"], ["Leo Paz"]),
    ),
    "a new game log": (
        f"{NEW_LOG}1,90,1,2025-11-02,AAA,@,BBB,W 99-90,*,30:00,4,9,3,7,.429,5,6,9.5\n"
        f"2,,2,2025-11-04,AAA,,CCC,L 90-99{',Inactive' * 10}\n"
        ",,,,,,,1-1,1,30,4,9,3,7,.429,5,6,9.5\n",
        *(["--player", "Leo Paz"], "Basketball-Reference", ["2025-26"], ["Leo Paz"]),
    ),
    "a workbook that is a web page": (
        "<html><body>"
        + "".join(
            web_table(
                name, "Rk,Player,Age,Team,3P,3PA,FT,FTA", f"1,Leo Núñez\\nunezle01,24,AAA,{row}"
            )
            for name, row in {"totals_stats": "3,7,5,6", "totals_stats_post": "1,1,1,1"}.items()
        ),
        *(["--season", "2023-24"], "Basketball-Reference", ["2023-24"], ["Leo Núñez"]),
    ),
    "makes and attempts in a cell": (
        "Player,Date,FG-FGA,3P-3PA,FT-FTA\nEva,2023-11-14,5-9,1-3,2-2\nEva,2023-11-21,4-8,2-4,3-4\n",
        *([], "", ["2023-24"], ["Eva"]),
    ),
    "ACB": (
        "id_partido,equipo,dorsal,nombre,T2,T3,T3 %,T1\n31,Osas,4,E. Paz,1/2,1/3,33%,2/2\n"
        "31,Osas,,Equipo,0/0,0/0,0%,0/0\n32,Osas,4,E. Paz,0/1,2/4,50%,3/4\n",
        *(["--season", "2023-24"], "", ["2023-24"], ["E. Paz"]),
    ),
    "Kaggle's two files": (
        {
            "games.csv": SCHEDULE,
            "games_details.csv": "GAME_ID,TEAM_ABBREVIATION,PLAYER_ID,PLAYER_NAME,COMMENT,MIN,FG3M,"
            "FG3A,FTM,FTA\n22200001,AAA,7,Leo Paz,,30:00,3,7,5,6\n"
            "22200001,AAA,8,Teo Sol,DNP,,,,,\n",
            "teams.csv": "TEAM_ID,NICKNAME\n1,Osas\n",
        },
        *([], "NBA.com", ["2022-23"], ["Leo Paz"]),
    ),
    "Kaggle's player statistics": (
        "firstName,lastName,personId,gameId,gameDateTimeEst,gameType,numMinutes,threePointersMade,"
        "threePointersAttempted,freeThrowsMade,freeThrowsAttempted\n"
        "Leo,Paz,7,22400061,2024-10-22 19:30:00,Regular Season,30.5,3.0,7.0,5.0,6.0\n"
        "Leo,Paz,7,12400001,2024-10-04 19:30:00,Preseason,30.5,1.0,1.0,1.0,1.0\n",
        *([], "NBA.com", ["2024-25"], ["Leo Paz"]),
    ),
    "fg3 for makes": (
        "player,team,g,fg3,fg3a,fg3_pct,ft,fta\nEva Paz,AAA,9,3,7,.429,5,6\n",
        *(["--season", "2024"], "", ["2024"], ["Eva Paz"]),
    ),
    "EuroLeague": (
        "Season,Phase,Gamecode,Player_ID,Team,Player,Minutes,FieldGoalsMade3,FieldGoalsAttempted3,"
        'FreeThrowsMade,FreeThrowsAttempted\n2023,RS,5,P007  ,AAA,"PAZ, LEO",20:10,1,3,2,2\n'
        '2024,RS,5,P007  ,AAA,"PAZ, LEO",20:10,2,4,3,4\n'
        '2024,RS,5,P008  ,AAA,"SOL, TEO",DNP,0,0,0,0\n'
        "2024,RS,5,Team,AAA,Team,,0,0,0,0\n2024,RS,5,Total,AAA,Total,200:00,2,4,3,4\n"
        '2024,PI,307,P007  ,AAA,"PAZ, LEO",9:00,1,1,1,1\n'
        '2024,FF,330,P007  ,AAA,"PAZ, LEO",9:00,1,1,1,1\n',
        *([], "EuroLeague", ["2023-24", "2024-25"], ["Leo Paz"]),
    ),
    "a box score and its schedule": (
        {"box.json": V3, "games.csv": SCHEDULE},
        *([], "NBA.com", ["2022-23"], ["Leo Paz", "Teo Paz"]),
    ),
    "a box score alone": (V3, [], "NBA.com", ["2022-23"], ["Leo Paz", "Teo Paz"]),
    "ids and a schedule of one's own": (
        {
            "a.csv": "player,game,3pm,3pa,ftm,fta\nEva,1,3,7,5,6\n",
            "b.csv": "game,date\n1,2025-01-04\n",
        },
        *([], "", ["2024-25"], ["Eva"]),
    ),
    "pbpstats": (
        "EntityId,Name,GamesPlayed,FG3M,FG3A,FtPoints,FTA\n1,Eva Paz,9,3.0,5.0,,1.0\n"
        "2,Isa Sol,9,,2.0,5.0,5.0\n",
        *(["--season", "2024"], "PBP Stats", ["2024"], ["Eva Paz", "Isa Sol"]),
    ),
    "any headers": (
        "quién,cuándo,dentro,fuera de 6.75,ftm,fta\nEva,2025-01-04,3,7,5,6\n",
        [
            f"--column={c}"
            for c in ("player=quién", "date=cuándo", "3pm=dentro", "3pa=fuera de 6.75")
        ],
        *("", ["2024-25"], ["Eva"]),
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout(site, layout):
    files, options, credit, seasons, names = LAYOUTS[layout]
    for name, content in (files if isinstance(files, dict) else {"table.xls": files}).items():
        site.write(f"files/{name}", content)
    site.run("import", "files", *options)
    counts, tallies = site.counts(), site.tallies
    assert (counts["three"], counts["free_throw"]) == ("3/7", "5/6")
    assert (tallies.credit.name, sorted(set(tallies.periods["season"]))) == (credit, seasons)
    assert site.names() == names


def test_a_lone_year_is_asked_about_once(site):
    table = site.write("a.csv", "Season,Player,TPM,TPA\n2016,Leo Paz,3,7\n")
    assert "--year-is end if it means 2015-16" in site.stop("import", table)
    site.run("import", table, "--year-is", "end")
    site.run("import", table)
    assert site.tallies.periods["season"].to_list() == ["2015-16"]


def test_both_teams_rows_are_one_game(site, other):
    rows = "Leo,AAA,{},2023-01-14,1,3\nTeo,BBB,{},2023-01-14,2,4\n"
    header = "PLAYER,TEAM,MATCH UP,GAME DATE,3PM,3PA\n"
    for folder, sides in ((site, ("AAA vs. BBB", "BBB @ AAA")), (other, ("BBB", "AAA"))):
        folder.run("import", folder.write("a.csv", header + rows.format(*sides)))
        assert folder.tallies.periods["games"].sum() == 1
        assert folder.counts("--teams")["three"] == "6/14"


def test_an_import_that_counts_nothing_says_so(site, said):
    site.run("import", site.write("games.csv", SCHEDULE))
    assert "Updated" not in said.text


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("player,date,3PT\nEva,2025-01-04,1-3\nIsa,2025-01-04,5-Feb\n", [], "'5-Feb' is a date"),
        ("player,date,3PT\nEva,2025-01-04,45693\n", [], "'45693' is a date"),
        (OLD_LOG + "1,1,2021-11-02,24-1,AAA,@,BBB,W,1,30:00,4,9,1,3,.333,2,2\n", [], "--player"),
        ("player,date,3pm,3pa\nEva,2025-01-04,1,3\n", ["--column", "ftm=libres"], "'libres'"),
        ("player,date,3pm,3pa\nEva,2025-01-04,1,3\n", ["--column", "dunks=3pm"], "FIELD=HEADER"),
        (
            "player,date,3pm,3pa\nEva,05/24/2024,1,3\nEva,11/6/2024,1,3\nEva,07/19/2024,1,3\n",
            *([], "row 3, column date: '11/6/2024' falls far from the other dates"),
        ),
    ],
)
def test_what_stops_an_import(site, content, options, cause):
    assert cause in site.stop("import", site.write("a.csv", content), *options)


def test_a_sheet_without_a_date_stops_its_folder(site):
    for name in ("2025-01-04.csv", "last game.csv"):
        site.write(f"sheets/{name}", "player,3pm,3pa\nEva,1,3\n")
    assert "last game.csv" in site.stop("import", "sheets")


def test_a_far_cell_is_refused_before_it_is_loaded(site):
    with xlsxwriter.Workbook(content := io.BytesIO()) as book:
        book.add_worksheet().write_row(0, 0, ["player", "date", "ftm", "fta"])
        book.worksheets()[0].write("XFD1048576", "x")
    assert "XFD1048576" in site.stop("import", site.write("a.xlsx", content.getvalue()))


def espn_box(*more):
    """Four teams meet four times, two games a day, and each takes one free throw a game."""
    pairs = [
        pair for one in list(combinations("ABCD", 2))[:3] for pair in (one, {*"ABCD"} - {*one})
    ]
    games = [
        (100 + n, date(2031, 5, 20) + timedelta(n // 2 * 7), p) for n, p in enumerate(pairs * 4)
    ]
    rows = (
        f"{game},2031,2,{day},{ord(team[0])},Eva {team[0]},{team},1,1,https://example.org/wnba/\n"
        for game, day, teams in [*games, *more]
        for team in sorted(teams)
    )
    return (
        "game_id,season,season_type,game_date,athlete_id,athlete_display_name,team_abbreviation,"
        "free_throws_made,free_throws_attempted,team_logo\n" + "".join(rows)
    )


@pytest.mark.parametrize(
    ("extra", "what"),
    [
        ((900, date(2031, 7, 19), ["ARCTIC", "BALTIC"]), "All-Star"),
        ((900, date(2031, 5, 20), "AB"), "games filed twice"),
        ((900, date(2031, 6, 26), "AB"), "Cup final"),
    ],
)
def test_games_that_espn_counts_and_the_league_does_not(site, said, extra, what):
    site.run("import", site.write("a.csv", espn_box(extra)))
    assert site.counts() == {"free_throw": "48/48"}
    assert f"Left out: {what} (2)." in said.text


def test_a_stored_game_under_another_id_counts_once(site):
    site.run("import", site.write("a.csv", espn_box()))
    header, *rows = espn_box((900, date(2031, 5, 20), "AB")).splitlines(keepends=True)
    site.run("import", site.write("b.csv", header + "".join(rows[-2:])))
    assert site.counts() == {"free_throw": "48/48"}


def test_a_game_that_may_be_the_cup_final_stops(site):
    both = (900, date(2031, 6, 26), "AB"), (901, date(2031, 8, 20), "AC")
    assert "900 of 2031-06-26" in site.stop("import", site.write("a.csv", espn_box(*both)))


CASES = {
    "01": ("", "7/18", "6/9"),
    "02": ("", "115/310", "190/270"),
    "03": ("--season 2024-25", "59/210", "70/105"),
    "04": ("--year-is end", "115/310", "190/270"),
    "05": ("", "6/16", "10/14"),
    "06": ("--player Vale", "110/290", "130/170"),
    "07": ("--player Vale", "3/9", "5/6"),
    "08": ("", "3/9", "5/6"),
    "09": ("--season 2023-24", "115/310", "190/270"),
    "10": ("", "3/10", "6/8"),
    "11": ("--season 2023-24", "4/13", "6/8"),
    "12": ("", "3/8", "4/6"),
    "13": ("--year-is end", "115/310", "190/270"),
    "14": ("--season 2024", "59/210", "70/105"),
    "15": ("", "3/9", "5/6"),
    "16": ("games.csv", "3/9", "4/6"),
    "17": ("--season 2024 --column ftm=FtPoints", "45/154", "70/105"),
}


@needs_real_files
@pytest.mark.slow
@pytest.mark.parametrize("case", [*CASES, "18", "19"])
def test_the_sample_of_each_layout(site, case):
    (path,) = (REAL / "cases").glob(f"{case}-*")
    if case not in CASES:
        assert path.name in site.stop("import", path)
        return
    options, threes, throws = CASES[case]
    site.write("games.csv", SCHEDULE)
    site.run("import", path, *options.split())
    assert site.counts().items() >= {"three": threes, "free_throw": throws}.items()
