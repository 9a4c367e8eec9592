"""Git moves the tallies and not `data/sources/`, whose rows must never override them."""

import polars as pl
import pytest

from smallsample.sources.fingerprints import fingerprints
from smallsample.sources.rows import FIELD_GOAL_EVENTS, LINES, TRIPS, GameRows, conform

pytestmark = pytest.mark.slow

HEADER = "player,date,3pm,3pa\n"


def test_a_pulled_correction_is_not_undone(site, other):
    site.add(HEADER + "Ana,2025-01-18,1,6\n")
    other.check_out(site).add(HEADER + "Ana,2025-01-18,5,6\n")
    assert site.check_out(other).add(HEADER + "Ana,2025-01-25,0,1\n").totals() == {"three": (5, 7)}


@pytest.mark.parametrize("bad", ["Ana,2025-01-19,9,9", "Ana,2025-01-18,9,9", "Bea,2025-01-18,9,9"])
def test_rows_that_git_has_undone_stay_gone(site, other, bad):
    other.check_out(site.add(HEADER + "Ana,2025-01-18,1,6\n"))
    site.add(HEADER + bad).check_out(other).add(HEADER + "Ana,2025-01-25,0,1\n")
    assert (site.totals(), site.names()) == ({"three": (1, 7)}, ["Ana"])


def test_pulled_throws_and_shots_are_not_undone(site, other, located):
    early, last = (
        located.where(side)
        for side in (pl.col("GAME_ID") < "0022400020", pl.col("GAME_ID") == "0022400020")
    )
    missed = early.throws().with_columns(pl.col("^.*DESCRIPTION$").str.replace(r" \(7 PTS\)", ""))
    site.add(early.game_log(), missed, early.shot_chart().with_columns(SHOT_MADE_FLAG=0))
    other.check_out(site).add(*early.files())
    site.check_out(other).add(*last.files())
    assert site.stored() == other.add(*located.files()).stored()


def test_fingerprints_never_change():
    """Stored tallies hold them, so these values are part of the format."""
    who = {"game_id": "1", "player_id": ["7", "ana-núñez"], "team": "BOS"}
    shot = {"made": [True, False], "points": 3, "x": -230, "y": 5, "seconds_left": [2, None]}
    rows = GameRows(
        conform(
            pl.DataFrame(who | {"minutes": 7.5, "three_made": [0, 2]}).cast({"three_made": int}),
            LINES,
        ),
        conform(pl.DataFrame(who | {"kind": "regular", "pattern": "01"}), TRIPS),
        conform(
            pl.DataFrame(who | shot).cast({pl.selectors.integer(): pl.Int16}), FIELD_GOAL_EVENTS
        ),
    )
    for order in (rows, rows.map(pl.DataFrame.reverse)):
        assert fingerprints(order, pl.Series("game_id", [], pl.String)).row(0) == (
            "1",
            "e3c3da84a3",
            "bad31618f0",
            "1918baef1b",
        )
