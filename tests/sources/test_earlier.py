import pytest

LOG = "PLAYER_ID,PLAYER_NAME,GAME_ID,GAME_DATE,FTM,FTA\n7,Leo Paz,22400001,2024-11-01,1,2\n"
COLLEGE = (
    "player_id,player,league,team,season,2pm,2pa,ftm,fta\n"
    "7,Leonardo Paz,NCAA,North,2021-22,10,20,5,8\n"
    "7,Leo Paz,NCAA,South,2022-23,20,30,6,9\n"
    "8,Max Sol,NCAA,South,2022-23,1,3,1,2\n"
)
GAMES = "player,date,ftm,fta\nAna Núñez,2025-01-04,1,2\n"
JUNIORS = "jugadora,temporada,tla,tli\nANA NUNEZ,2022-23,3,9\nAna Nunez,2023-24,4,6\n"


def careers(site):
    columns = "player_id", "two_attempts", "three_attempts", "free_throw_attempts"
    return site.tallies.earlier.select(columns).rows()


@pytest.mark.parametrize(
    ("games", "earlier", "expected"),
    [(LOG, COLLEGE, [("7", 50, None, 17)]), (GAMES, JUNIORS, [("ana-nunez", None, None, 15)])],
    ids=["ids", "names"],
)
def test_careers_are_summed_once_whichever_comes_first(site, other, games, earlier, expected):
    site.add(games).add(earlier, earlier, earlier=True).add(earlier, earlier=True)
    other.add(earlier, earlier=True).as_fresh_clone().add(games)
    assert (careers(site), site.sums()) == (expected, (0, 0, 1, 2))
    assert site.stored() == other.stored()
    assert "2022" not in (site.data / "tallies/earlier.csv").read_text()


def test_a_career_waits_for_its_player_and_not_for_his_namesake(site, said):
    site.add(LOG + "9,Max Sol,22400001,2024-11-01,0,0\n").add(COLLEGE, earlier=True)
    assert "not players here yet, and count once they are: Max Sol" in said.text
    site.add(LOG + "8,Max Sol,22400002,2024-11-02,0,0\n")
    assert careers(site) == [("7", 50, None, 17), ("8", 3, None, 2)]


def test_a_career_shrinks_only_when_asked(site, said):
    last = "player,ftm,fta\nAna Núñez,4,6\n"
    site.add(GAMES).add(JUNIORS, earlier=True).add(last, earlier=True)
    assert careers(site)[0][-1] == 15
    assert "Kept the stored totals of 1 player(s)" in said.text
    assert careers(site.add(last, earlier=True, replace=True))[0][-1] == 6


def test_what_cannot_be_told_apart_is_refused(site):
    site.add(LOG + "8,Leo Paz,22400001,2024-11-01,0,0\n")
    one = "player,ftm,fta\nLeo Paz,4,6\n"
    assert "Leo Paz could be either of two players (7, 8)" in site.refusal(one, earlier=True)
    assert "row 3, column player" in site.refusal(one + "Leo Paz,4,6\n", earlier=True)
    assert "no totals" in site.refusal("player,ftm,fta\n", earlier=True)
    assert "disagree" in site.refusal(JUNIORS, JUNIORS.replace("3,9", "4,9"), earlier=True)


def test_two_waiting_careers_for_one_name_never_stop_an_import(site, said):
    site.add("player_id,player,ftm,fta\n4,Ana Núñez,1,2\n5,Ana Núñez,3,4\n", earlier=True).add(
        GAMES
    )
    assert careers(site) == []
    assert "both match player ana-nunez" in said.text
