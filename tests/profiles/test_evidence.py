"""The rule of evidence, and the range that luck allows."""

import numpy as np
import polars as pl

from smallsample.models.luck import with_luck
from smallsample.profiles.evidence import evidence, evidence_of_change, qualified, side_of_zero


def graded(rule, *columns):
    return pl.select(rule(*(pl.lit(pl.Series(values)) for values in columns))).to_series().to_list()


def test_nothing_without_attempts_and_a_guess_with_few_on_record():
    assert graded(evidence, [None, 0, 1, 49, 50]) == ["none", "none", "guess", "guess", "estimate"]
    assert graded(evidence, [0, 3, 3], [900, 900, 20]) == ["none", "estimate", "guess"]


def test_a_change_needs_attempts_on_both_sides():
    found = graded(evidence_of_change, [300, 300, 300, 0, 300], [None, 0, 10, 300, 300])
    assert found == ["none", "none", "guess", "none", "estimate"]


def test_the_bar_for_a_rank_follows_the_season_s_pace():
    rows = pl.DataFrame({"week": [1] * 3 + [20] * 3, "attempts": [30, 10, 2, 600, 200, 40]})
    found = rows.select(qualified(pl.col("attempts"), pl.lit("estimate"), "week")).to_series()
    assert found.to_list() == [True, True, False] * 2


def test_an_end_that_is_printed_as_zero_does_not_clear_it():
    rows = pl.DataFrame(
        {"low": [0.0004, 0.0006, -0.03, -0.03], "high": [0.03, 0.03, -0.0004, -0.01]}
    )
    assert rows.select(side_of_zero("low", "high", step=0.001)).to_series().to_list() == [
        0,
        1,
        0,
        -1,
    ]


def test_luck_s_range_holds_nine_runs_in_ten_and_says_nothing_of_no_attempts():
    made = np.random.default_rng(0).binomial(400, 0.36, 4000)
    runs = with_luck(pl.DataFrame({"made": made, "attempts": 400, "expected": 0.36}))
    assert 0.89 < (runs["luck"] == "within").mean() < 0.93
    empty = with_luck(pl.DataFrame({"made": [0], "attempts": [0], "expected": [0.36]}))
    assert empty.select("luck", "luck_lower").row(0) == (None, None)
