import json
import re

import polars as pl
import pytest
from tests.sources import made_up

SCHEDULE = "game_id,game_date\n0022400001,2024-11-01\n"
V2 = "GAME_ID,EVENTNUM,EVENTMSGTYPE,PERIOD,PCTIMESTRING,HOMEDESCRIPTION,PLAYER1_ID,PLAYER1_NAME\n"


def events(*rows):
    """Rows of (event number, clock, text), all by one player."""
    return V2 + "".join(f"22400001,{n},3,1,{clock},{text},7,Leo Paz\n" for n, clock, text in rows)


def test_every_layout_of_a_season_gives_the_same_tallies(site, other, season):
    box, schedule, throws, _ = season.release().values()
    camel_case = throws.rename(lambda name: name.title().replace("_", ""))
    site.add(season.game_log(), season.play_by_play_v2())
    other.add(box, schedule, camel_case)
    assert site.stored() == other.stored()
    assert site.sums() == season.sums()
    assert site.throws_in_order() == season.throws.height


def test_the_game_id_gives_kind_and_season(site, said):
    ids = {"0029600001": "1997-01-05", "21900900.0": "2020-08-10", "0022000001": "2020-12-22"}
    ids |= {f"00{kind}2000001": "2021-05-20" for kind in "13456"}
    rows = "".join(f"7,Leo Paz,{game_id},{day},1,2\n" for game_id, day in ids.items())
    site.add("PLAYER_ID,PLAYER_NAME,GAME_ID,GAME_DATE,FTM,FTA\n" + rows)
    assert site.tallies.periods["season"].to_list() == ["1996-97", "2019-20", "2020-21"]
    assert "pre-season (1), All-Star (1), play-in (1), Cup final (1)" in said.text
    assert site.tallies.playoffs.periods.select("season", "games").rows() == [("2020-21", 1)]


def test_games_of_neither_phase_are_refused(site, season):
    play_in = season.game_log().with_columns(pl.col("GAME_ID").str.replace("002", "005"))
    assert "no regular-season or playoff rows" in site.refusal(play_in)


def test_a_log_without_game_ids_goes_by_matchup(site, season):
    log = season.game_log()
    playoffs = log.with_columns(
        pl.col("GAME_DATE").dt.offset_by("6mo"), SEASON_TYPE=pl.lit("Playoffs")
    )
    site.add(pl.concat([log, playoffs], how="diagonal").drop("GAME_ID"))
    assert (site.sums(), site.tallies.periods["games"].sum()) == (season.sums(), 20)
    assert site.as_fresh_clone().add(log).sums() == season.sums()


def test_play_by_play_needs_dates_and_names(site, season):
    assert "game logs or schedule" in site.refusal(season.play_by_play_v2())
    schedule = season.box.select("GAME_ID", "GAME_DATE").unique()
    assert "player list" in site.refusal(season.play_by_play_v3(), schedule)
    site.add(schedule, season.player_list()).add(season.play_by_play_v3())
    assert site.sums() == (0, 0, *season.sums()[2:])


def test_what_real_feeds_do(site, said):
    site.add(
        SCHEDULE,
        events(
            (2, "9:00", "Paz Free Throw 2 of 2 (1 PTS)"),
            (3, "9:00", "Paz Free Throw Technical (2 PTS)"),
            (1, "9:00", "Paz Free Throw 1 of 2"),
            (1, "9:00", "Paz Free Throw 1 of 2"),
            (4, "8:00", "Paz Free Throw 1 of 2 (3 PTS)"),
            (5, "7:00", "MISS Paz Free Throw 2 of 2"),
            (6, "6:00", "Paz Free Throw Flagrant 3 of 3 (4 PTS)"),
            (7, "5:00", "Paz Free Throw Clear Path (5 PTS)"),
            (8, "4:00", "MISS Paz Free Throw Technical"),
            (9, "4:00", "MISS Paz Free Throw Technical"),
        ),
    )
    assert site.patterns() == {
        "regular 01": 1,
        "regular 1-": 1,
        "regular -0": 1,
        "flagrant --1": 1,
        "clear_path 1": 1,
        "technical 1": 1,
        "technical 0": 2,
    }
    assert "repeated events (1)" in said.text


def test_the_g_leagues_one_throw_for_each_trip(site):
    texts = "Paz Free Throw 1PT (1 PTS)", "MISS Paz Free Throw 2PT", "Paz Free Throw 3PT (4 PTS)"
    log = events(*((n, f"{n}:00", text) for n, text in enumerate(texts)))
    site.add(*(re.sub("(00)?22400001", "2022400001", text) for text in (SCHEDULE, log)))
    assert site.patterns() == {"regular 1": 2, "regular 0": 1}
    assert (site.tallies.league.name, site.tallies.credit.name) == ("G League", "NBA G League")


def test_an_unknown_label_is_named(site):
    message = site.refusal(SCHEDULE, events((1, "9:00", "Paz Free Throw Bonus 1 of 2 (1 PTS)")))
    assert "row 2, column HOMEDESCRIPTION: 'Free Throw Bonus 1 of 2' is an unknown" in message


def test_the_live_feed(site):
    throw = {"actionType": "freethrow", "personId": 7, "playerNameI": "L. Paz", "period": 1}
    actions = [
        {"actionType": "timeout", "personId": 0},
        throw | {"subType": "1 of 1", "descriptor": "technical", "shotResult": "Made"},
        throw | {"subType": "1 of 2", "shotResult": "Missed"},
        throw | {"subType": "2 of 2", "shotResult": "Made"},
    ]
    actions = [action | {"clock": "PT05M43.00S", "description": "x"} for action in actions]
    site.add(SCHEDULE, json.dumps({"game": {"gameId": "0022400001", "actions": actions}}))
    assert site.patterns() == {"technical 1": 1, "regular 01": 1}
    site.add("PLAYER_ID,PLAYER_NAME,GAME_ID,FTM,FTA\n7,Leo Paz,22400001,2,3\n")
    assert site.names() == ["Leo Paz"]


@pytest.mark.parametrize(("league", "label"), [("wnba", "2024"), ("nba", "2023-24")])
def test_espn_box_scores(site, league, label, said):
    box = (
        "game_id,season,season_type,game_date,athlete_id,athlete_display_name,team_display_name,"
        "did_not_play,free_throws_made,free_throws_attempted,team_logo\n"
        f"401,2024,2,2024-05-20,7,Eva Paz,Lobas,FALSE,3,4,https://example.org/{league}/a.png\n"
        "401,2024,2,2024-05-20,8,Isa Sol,Lobas,TRUE,NA,NA,\n"
        "402,2024,2,2024-07-20,7,Eva Paz,Team North,FALSE,1,2,\n"
        "403,2024,3,2024-09-25,7,Eva Paz,Lobas,FALSE,1,2,\n"
    )
    tallies = site.add(box).tallies
    assert (tallies.league.name, tallies.season, site.sums()) == (
        league.upper(),
        label,
        (0, 0, 3, 4),
    )
    assert tallies.playoffs.shots["free_throw_attempts"].to_list() == [2]
    assert "did not play (1), All-Star (1)" in said.text
    assert "a site of its own" in site.refusal(made_up.season().game_log())
