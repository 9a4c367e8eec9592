"""The counts of trips that the warm-up model reads."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from smallsample.tallies import Tallies

SHOOTER = ("player_id", "season")
PAIRS = ("11", "10", "01", "00")

_kind, _pattern = pl.col("kind"), pl.col("pattern")
_regular = _kind == "regular"
_whole_three = _regular & _pattern.str.contains("^[01]{3}$")
# A flagrant foul's single shot is only ever labelled so when it goes in, so it joins the and-ones.
_and_one = _kind.is_in(["regular", "flagrant"])

_COUNTED = {
    **{pair: _regular & (_pattern == pair) for pair in PAIRS},
    "and_one_made": _and_one & (_pattern == "1"),
    "and_one_missed": _and_one & (_pattern == "0"),
    "technical_made": (_kind == "technical") & (_pattern == "1"),
    "technical_missed": (_kind == "technical") & (_pattern == "0"),
    "threes": _whole_three,
    **{
        f"three_{place}_{pair}": _whole_three & (_pattern.str.slice(start, 2) == pair)
        for start, place in enumerate(("second", "third"))
        for pair in PAIRS
    },
}


def count_trips(trips: pl.DataFrame, by: Sequence[str] = SHOOTER) -> pl.DataFrame:
    """Complete trips by outcome. `10` counts two-shot trips with the first made and the second
    missed; `three_third_10` counts three-shot trips with the second made and the third missed."""
    counts = {name: pl.col("trips").filter(test).sum() for name, test in _COUNTED.items()}
    return (
        trips.with_columns(pl.col("trips").cast(pl.Int64))
        .group_by(by)
        .agg(**counts)
        .with_columns(
            trips=pl.sum_horizontal(PAIRS),
            splits=pl.col("10") + pl.col("01"),
            first_made=pl.col("11") + pl.col("10"),
            second_made=pl.col("11") + pl.col("01"),
        )
        .sort(by)
    )


def player_seasons(tallies: Tallies) -> pl.DataFrame:
    """`count_trips` for everyone who played in a season that has trips, and whether as a rookie.

    That is null in the data's first season for a player with no listing, who may be a veteran.
    """
    counts = count_trips(tallies.trips)
    known = pl.col("listed_season").is_not_null() | (pl.col("year") > tallies.periods["year"].min())
    return (
        tallies.shots.select(*SHOOTER, "year")
        .unique()
        .join(counts.filter(pl.col("trips") > 0), on="season", how="semi")
        .join(tallies.rookie_years(), on="player_id")
        .join(tallies.players.select("player_id", "listed_season"), on="player_id")
        .select(*SHOOTER, rookie=pl.when(known).then(pl.col("year") == pl.col("rookie_year")))
        .join(counts, on=SHOOTER, how="left")
        .with_columns(pl.exclude(*SHOOTER, "rookie").fill_null(0))
        .sort(SHOOTER)
    )


def matched_tables(counts: pl.DataFrame) -> dict[str, np.ndarray]:
    """For each contrast, the 2 × 2 tables that `log_odds_ratio` takes.

    And-ones and technicals stand against the first of two in the same row of counts, and the
    hot hand is the second of two after a make against after a miss. In a three-shot trip, a
    throw and the one before it make a table of their own.
    """
    first = [pl.col("first_made"), pl.col("trips") - pl.col("first_made")]

    def within_three(place: str) -> np.ndarray:
        splits = [counts[f"three_{place}_{pair}"].sum() for pair in ("01", "10")]
        return np.repeat([[1, 0, 0, 1], [0, 1, 1, 0]], np.array(splits), axis=0)

    return {
        "second_of_three": within_three("second"),
        "third_of_three": within_three("third"),
        "and_one": counts.select("and_one_made", "and_one_missed", *first).to_numpy(),
        "technical": counts.select("technical_made", "technical_missed", *first).to_numpy(),
        "hot_hand": counts.select(PAIRS).to_numpy(),
    }
