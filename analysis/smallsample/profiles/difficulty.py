"""What may be said of the difficulty of a player's shots, and of his making them."""

import polars as pl

from smallsample.profiles.evidence import RATE_STEP, evidence, qualified, word_for_side
from smallsample.profiles.seasons import raw_rate

POINTS_STEP = 0.1
"""The last digit that pages show of points per 100 shots."""


def difficulty_table(players: pl.DataFrame) -> pl.DataFrame:
    """`players` is the difficulty model's, a row for each player, season and shot."""
    attempts, spots = pl.col("attempts"), ("harder", "usual", "easier")
    return (
        players.filter(attempts > 0)
        .with_columns(raw=raw_rate(), evidence=evidence(attempts))
        .with_columns(
            qualified=qualified(attempts, pl.col("evidence"), "season", "shot"),
            spots=word_for_side("expected", spots, step=RATE_STEP, against="league_expected"),
            maker=word_for_side("making", ("below", "usual", "above"), step=POINTS_STEP),
        )
        .sort("player_id", "season", "shot")
    )
