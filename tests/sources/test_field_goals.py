"""Twos, zones, places and opponents, from files that come in any order and in parts."""

from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest
from tests.sources import made_up, made_up_shots
from tests.sources.data_folder import DataFolder

from smallsample.basketball.court import PLACES

pytestmark = pytest.mark.slow

DAY = pl.col("GAME_DATE")
CUT = date(2024, 11, 6)


@pytest.fixture(scope="module")
def whole(tmp_path_factory, located):
    return DataFolder(tmp_path_factory.mktemp("whole")).add(*located.files())


def zones_by_place(tallies):
    zone = pl.col("place").replace_strict({name: place.zone for name, place in PLACES.items()})
    sums = tallies.places.group_by("player_id", shot=zone).agg(pl.sum("made", "attempts"))
    return set(sums.rows())


def zones_by_period(tallies):
    counts = tallies.season_counts().filter(pl.col("shot").is_in([*made_up_shots.SPOTS]))
    return set(
        counts.filter(pl.col("attempts") > 0)["player_id", "shot", "made", "attempts"].rows()
    )


def test_every_shot_is_counted_and_places_add_up_to_zones(whole, located):
    assert whole.totals() == located.totals()
    assert zones_by_place(whole.tallies) == zones_by_period(whole.tallies)


def test_play_by_play_gives_what_a_shot_chart_does(site, whole, located):
    assert site.add(located.game_log(), located.play_by_play()).stored() == whole.stored()


def test_shot_files_alone_start_a_site(site, whole, located):
    tallies = site.add(located.shot_chart()).tallies
    assert site.totals() == {k: v for k, v in located.totals().items() if k != "free_throw"}
    assert tallies.shots["free_throw_attempts"].null_count() == tallies.shots.height
    assert tallies.team_counts().equals(whole.tallies.team_counts().remove(shot="free_throw"))
    assert tallies.periods.equals(whole.tallies.periods)
    assert (site.names(), tallies.league.name) == (whole.names(), "NBA")


def test_teams_are_told_from_their_games_where_names_do_not_spell_the_codes(site):
    league = made_up_shots.located(made_up.season(teams=4, games=6))
    chart = league.shot_chart().with_columns(TEAM_NAME="Team " + pl.col("TEAM_NAME").str.head(1))
    threes = site.add(chart).tallies.team_counts().filter(side="for", shot="three")
    expected = league.season.box.group_by("TEAM_ABBREVIATION").agg(pl.sum("FG3A"))
    assert set(threes["team", "attempts"].rows()) == set(expected.rows())


def test_the_box_score_keeps_the_totals_and_shots_give_twos_where_it_has_none(site, located, said):
    chart = located.shot_chart()
    site.add(located.game_log().drop("FGM", "FGA"), chart.slice(0, chart.height - 1))
    totals, right = site.totals(), located.totals()
    assert (totals["three"], totals["two"]) == (right["three"], right["two"])
    assert totals["corner_three"][1] + totals["above_break_three"][1] == right["three"][1] - 1
    assert "Field goals differ from the box score in 1 player-game(s)" in said.text


def test_coordinates_are_read_or_named(site, located, said):
    chart = located.shot_chart().with_columns(pl.col("LOC_X").cast(str).str.replace("-", "−"))
    chart[0, "LOC_X"] = "(5)"
    assert "row 2, column LOC_X: '(5)' is not a number" in site.refusal(chart)
    chart[0, "LOC_X"] = ""
    assert site.add(chart).tallies.places["attempts"].sum() == chart.height - 1
    assert site.totals()["two"] == located.totals()["two"]
    assert "1 shot(s) have no location" in said.text


def test_a_team_without_locations_has_no_zones_for_it_or_against_its_opponents(site, located):
    site.add(located.game_log(), located.where(TEAM_ABBREVIATION="AAA").shot_chart())
    counts = site.tallies.team_counts()
    assert counts.filter(shot="rim")["team", "side"].rows() == [("AAA", "for"), ("BAA", "against")]
    assert counts.filter(shot="two").height == 4


def test_against_is_unknown_unless_all_the_opponents_rows_are_here(site, other, located):
    log = located.game_log()
    one_game_short = log.remove(TEAM_ABBREVIATION="BAA", GAME_ID="0022400001")
    against = site.add(one_game_short).tallies.team_counts().filter(side="against")
    assert set(against["team"]) == {"BAA"}
    two_players = log.filter(pl.col("PLAYER_ID") == pl.col("PLAYER_ID").min().over("MATCHUP"))
    assert set(other.add(two_players).tallies.team_counts()["side"]) == {"for"}


def test_one_players_chart_says_nothing_of_his_team_mates(site, located):
    player = located.shots["PLAYER_ID"][0]
    site.add(located.game_log(), located.where(PLAYER_ID=player).shot_chart())
    assert site.tallies.shots.filter(pl.col("rim_attempts") > 0)["player_id"].n_unique() == 1
    others = site.tallies.shots.remove(player_id=str(player))
    assert others["rim_attempts"].null_count() > others.height * 0.8


@pytest.mark.parametrize("first", [0, 2], ids=["box scores first", "shots first"])
def test_the_other_file_joins_the_tallies_of_a_fresh_clone(site, whole, located, first):
    files = list(located.files())
    site.add(files.pop(first)).as_fresh_clone().add(*files)
    assert site.tallies.digest() == whole.tallies.digest()


@pytest.mark.parametrize(
    "less",
    [
        lambda located: [located.game_log().drop("FGM", "FGA")],
        lambda located: [located.shot_chart().slice(1)],
        lambda located: [located.where(DAY < CUT).shot_chart()],
        lambda located: [located.where(TEAM_ABBREVIATION="AAA").shot_chart()],
    ],
    ids=["no twos", "a shot", "early", "one team"],
)
def test_a_fresh_clone_keeps_what_its_files_lack(site, whole, located, less):
    assert site.check_out(whole).add(*less(located)).stored() == whole.stored()


def test_the_same_shots_again_leave_the_zeros_of_those_who_took_none(site, located):
    idle = pl.col("PLAYER_ID") == located.shots["PLAYER_ID"][0]
    log = located.game_log().with_columns(pl.col("^FG.*$") * ~idle)
    before = site.add(log, chart := located.shot_chart().remove(idle)).stored()
    assert site.tallies.shots["rim_attempts"].null_count() == 0
    assert site.as_fresh_clone().add(chart).stored() == before


def test_a_log_without_twos_corrects_threes_and_leaves_the_rest(site, whole, located):
    log = located.game_log().drop("FGM", "FGA").with_columns(pl.col("FG3M") * 0)
    right = located.totals()
    assert site.check_out(whole).add(log).totals() == right | {"three": (0, right["three"][1])}


@pytest.mark.parametrize("fresh", [False, True])
def test_a_corrected_location_moves_its_zone_and_its_place(site, located, fresh):
    chart = located.shot_chart()
    site.add(chart)
    at_rim = pl.when(pl.col("SHOT_TYPE").str.starts_with("3")).then(pl.col("LOC_X", "LOC_Y"))
    (site.as_fresh_clone() if fresh else site).add(chart.with_columns(at_rim.otherwise(0)))
    assert site.totals()["rim"] == located.totals()["two"]
    assert zones_by_place(site.tallies) == zones_by_period(site.tallies)


def test_a_cut_needs_the_files_of_every_shot(site, whole, located):
    site.check_out(whole)
    assert "Cannot cut at 2024-11-06" in site.refusal(*located.files()[:2], cuts=[CUT])
    early = site.add(*located.files(), cuts=[CUT]).tallies.until(CUT).shots
    assert early["rim_attempts"].sum() == located.where(DAY <= CUT).totals()["rim"][1]


@pytest.mark.parametrize("seed", range(8))
def test_imports_in_any_parts_never_lose_or_double_a_shot(site, whole, located, seed):
    rng, right, held = np.random.default_rng(seed), located.totals(), {}
    for _ in range(6):
        first = date(2024, 10, 18) + timedelta(int(rng.integers(30)))
        part = located.where(DAY.is_between(first, first + timedelta(int(rng.integers(6, 40)))))
        if rng.random() < 0.25:
            part = part.where(TEAM_ABBREVIATION=rng.choice(["AAA", "BAA"]))
        log = part.game_log().drop(["FGM", "FGA"][: rng.choice([0, 2])])
        files = [[log], [log, part.throws()], [part.shot_chart()], [log, part.play_by_play()]]
        (site.as_fresh_clone() if rng.random() < 0.5 else site).add(*files[rng.integers(4)])
        now, tallies = site.totals(), site.tallies
        assert all(held.get(shot, (0, 0)) <= now.get(shot, (0, 0)) <= right[shot] for shot in right)
        assert zones_by_place(tallies) == zones_by_period(tallies)
        against = tallies.teams.filter(side="against").drop_nulls("rim_attempts")
        own = (
            tallies.teams.filter(side="for")
            .join(against, on="period")
            .remove(pl.col("team") == pl.col("team_right"))
        )
        assert own.filter(pl.col("rim_attempts") < pl.col("rim_attempts_right")).is_empty()
        held = now
    assert site.add(*located.files()).stored() == whole.stored()
