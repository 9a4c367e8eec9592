"""What may be said of the difficulty of a player's shots, and of his making them."""

import polars as pl

from smallsample.profiles.evidence import RATE_STEP, evidence, qualified, side_of_zero
from smallsample.profiles.seasons import raw_rate

POINTS_STEP = 0.1
"""The last digit that pages show of points per 100 shots."""


def difficulty_table(players: pl.DataFrame) -> pl.DataFrame:
    """`players` is the difficulty model's, a row for each player, season and shot."""
    attempts, league = pl.col("attempts"), pl.col("league_expected")
    return (
        players.filter(attempts > 0)
        .with_columns(
            raw=raw_rate(),
            evidence=evidence(attempts),
            least=pl.col("expected_lower") - league,
            most=pl.col("expected_upper") - league,
        )
        .with_columns(
            qualified=qualified(attempts, pl.col("evidence"), "season", "shot"),
            spots=_named(side_of_zero("least", "most", step=RATE_STEP), "easier", "harder"),
            maker=_named(
                side_of_zero("making_lower", "making_upper", step=POINTS_STEP), "above", "below"
            ),
        )
        .drop("least", "most")
        .sort("player_id", "season", "shot")
    )


def _named(side: pl.Expr, above: str, below: str) -> pl.Expr:
    return side.replace_strict({1: above, 0: "usual", -1: below})
