import re

import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st

from smallsample.sources.names import id_from_name, name_key

LOG = "PLAYER_ID,PLAYER_NAME,GAME_ID,GAME_DATE,FTM,FTA\n"
NAMESAKES = LOG + "1,Leo Paz,0022400001,2024-11-01,1,2\n2,Leo Paz,0022400001,2024-11-01,3,4\n"


def games(*names, day="2024-11-03"):
    return pl.DataFrame({"player": names, "date": day, "ftm": 1, "fta": 2})


@settings(derandomize=True, max_examples=300)
@given(st.text(min_size=1), st.text(min_size=1))
def test_ids_are_safe_and_keep_people_apart(one, another):
    assert re.fullmatch(r"[a-z0-9][a-z0-9-]{0,70}", id_from_name(one))
    assert not id_from_name(one).isdigit()
    assert name_key(one) == name_key(another) or id_from_name(one) != id_from_name(another)


def test_odd_names_stay_text(site):
    names = ["<script>", "{{ 7*7 }}", "$x$", "../x", "=1+1", "x", "23", "...", "王伟", "王薇"]
    assert site.add(games(*names)).names() == sorted(names)
    assert site.add(games(*names)).sums() == (0, 0, 10, 20)


def test_one_person_however_spelled(site):
    site.add(games("ANA NUNEZ")).add(games("Ana Núñez", day="2024-11-05"))
    site.add(games("ana  nunez", day="2024-11-07"))
    assert site.tallies.players.select("player_id", "name").rows() == [("ana-nunez", "Ana Núñez")]
    assert site.sums() == (0, 0, 3, 6)


def test_father_and_son_are_two(site):
    site.add(games("Leo Paz")).add(games("Leo Paz Jr."))
    assert site.names() == ["Leo Paz", "Leo Paz Jr."]


def test_namesakes_with_ids_stay_two_and_their_bare_name_is_refused(site, other):
    site.add(NAMESAKES)
    other.add(games("Leo Paz", "Leo Paz").with_columns(player_id=pl.Series([4, 11])))
    assert other.tallies.players["player_id"].to_list() == ["leo-paz-11", "leo-paz-4"]
    for folder in (site, other):
        assert folder.names() == ["Leo Paz", "Leo Paz"]
        assert "Leo Paz could be either of two players" in folder.refusal(games("Leo Paz"))


def test_an_id_given_once_holds_for_the_name(site, other):
    rows = "player_id,player,date,ftm,fta\n4,Leo Paz,2025-01-04,1,2\n,Leo Paz,2025-01-05,1,2\n"
    assert site.add(rows).names() == ["Leo Paz"]
    assert "row 3, column player" in other.refusal(rows + "5,Leo Paz,2025-01-06,1,2\n")


def test_namesakes_of_different_eras_are_told_by_the_season(site):
    players = (
        "PERSON_ID,DISPLAY_FIRST_LAST,FROM_YEAR,TO_YEAR\n1,Leo Paz,1980,1990\n2,Leo Paz,2020,2025\n"
    )
    assert site.add(players, games("Leo Paz")).tallies.players["player_id"].to_list() == ["2"]


def test_a_named_row_joins_the_league_game_that_it_describes(site):
    site.add(LOG + "7,Iván Šarić III,0022400001,2024-11-03,0,2\n").add(games("Ivan Saric"))
    assert (site.names(), site.sums()) == (["Iván Šarić III"], (0, 0, 1, 2))


def test_strangers_are_refused_in_a_league_site(site):
    message = site.add(NAMESAKES).refusal(games("Ana Núñez"))
    assert "Ana Núñez" in message
    assert "smallsample new DIR --empty" in message


def test_leagues_and_ids_never_mix(site, other):
    site.add(NAMESAKES)
    assert "is WNBA data" in site.refusal(NAMESAKES.replace("00224", "10224"))
    assert "is Liga data" in site.refusal(games("Leo Paz"), league="Liga")
    other.add(games("Leo Paz"), league="Liga")
    assert (other.tallies.league.name, other.tallies.credit.name) == ("Liga", "")
    assert "this site's is Liga" in other.refusal(NAMESAKES)


def test_nba_files_do_not_enter_an_unnamed_team_site(site):
    assert "never mix" in site.add(games("Leo Paz")).refusal(NAMESAKES)


def test_a_player_list_gives_and_corrects_facts(site):
    site.add("PLAYER_ID,PLAYER_NAME,GAME_ID,GAME_DATE,FTM,FTA\n7,L. Paz,22400001,2024-11-03,0,2\n")
    site.add(
        "PERSON_ID,DISPLAY_FIRST_LAST,FROM_YEAR,POSITION,HEIGHT,BIRTHDATE,COUNTRY\n"
        "7,Leo Paz,2019,Guard-Forward,6-7,1999-03-05T00:00:00,Chile\n8,No Games,2020,C,7-0,,\n"
    )
    assert site.tallies.players.write_csv(include_header=False) == (
        "7,Leo Paz,2019,G-F,79,1999-03-05,Chile\n"
    )
