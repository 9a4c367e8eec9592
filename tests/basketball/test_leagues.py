import polars as pl

from smallsample.basketball.leagues import League, league_named
from smallsample.basketball.seasons import YEAR, parse_season, season_label, season_labels


def test_a_league_is_found_in_any_case_or_has_only_its_name():
    assert league_named("wnba").name == "WNBA"
    assert not league_named("wnba").calendar.spans_new_year
    assert league_named("Liga del Valle") == League("Liga del Valle", calendar=None)


def test_season_labels_read_back():
    years = pl.DataFrame({"year": range(1946, 2099)})
    seasons = years.with_columns(season=season_labels(pl.col("year")))
    assert seasons.select(pl.col("year") == YEAR).to_series().all()
    assert all(parse_season(label) == label for label in seasons["season"])
    assert (season_label(1999), season_label(2024, spans_new_year=False)) == ("1999-00", "2024")
