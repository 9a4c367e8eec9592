from datetime import date

import polars as pl

HEADER = "Rk,Player,Age,Team,G,3P,3PA,FT,FTA\n"
TRADED = "1,Leo Paz,25,2TM,9,5,15,7,9\n1,Leo Paz,25,CHI,5,3,10,4,5\n1,Leo Paz,25,SAC,4,2,5,3,4\n"


def totals_of(season):
    return (
        season.box.group_by(Player="PLAYER_NAME", Team="TEAM_ABBREVIATION")
        .agg(pl.sum("FG3M", "FG3A", "FTM", "FTA"), G=pl.len(), Age=25)
        .with_row_index("Rk")
    )


def test_totals_alone_make_one_undated_period(site):
    assert "--season" in site.refusal(HEADER + TRADED)
    tallies = site.add(HEADER + TRADED + ",League Average,,,,1.1,3.2,,\n", season="2024-25").tallies
    assert tallies.shots.select("team", "games").rows() == [("CHI", 5), ("SAC", 4)]
    assert tallies.periods.select("period", "dated").rows() == [(date(2025, 4, 15), False)]
    assert (tallies.league.name, tallies.credit.name) == ("NBA", "Basketball-Reference")
    assert "written as one year" in site.refusal(HEADER + TRADED, season="2024")


def test_a_file_cut_off_among_a_players_teams_uses_his_total(site):
    site.add(HEADER + "".join(TRADED.splitlines(keepends=True)[:2]), season="2024-25")
    assert site.sums() == (5, 15, 7, 9)


def test_namesakes_stay_two(site):
    site.add(HEADER + TRADED + "2,Leo Paz,31,BOS,3,1,2,1,2\n", season="2024-25")
    assert (site.names(), site.sums()) == (["Leo Paz", "Leo Paz"], (6, 17, 8, 11))


def test_totals_grow_and_shrink_only_when_asked(site, season):
    early = season.until(date(2024, 11, 5))
    for totals in (early, season, early, season):
        site.add(totals_of(totals), season="2024-25")
    assert site.add(totals_of(early), season="2024-25").sums() == season.sums()
    assert site.add(totals_of(early), season="2024-25", replace=True).sums() == early.sums()


def test_totals_never_replace_dated_counts(site, season, said):
    before = site.add(season.until(date(2024, 11, 5)).game_log()).stored()
    assert site.add(totals_of(season), season="2024-25").stored() == before
    assert "kept the dated counts" in said.text


def test_games_replace_totals_once_they_hold_as_much(site, other, season):
    site.add(totals_of(season), season="2024-25").add(totals_of(season), season="2023-24")
    site.add(season.until(date(2024, 11, 5)).game_log())
    assert not site.tallies.periods["dated"].any()
    site.add(season.game_log())
    other.add(season.game_log()).add(totals_of(season), season="2023-24")
    assert site.stored() == other.stored()
    assert site.tallies.players.height == 22
