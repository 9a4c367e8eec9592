"""What may be said of a player's change against the league since the season before."""

import polars as pl

from smallsample.profiles.evidence import (
    GUESS,
    RATE_STEP,
    evidence_of_change,
    side_of_zero,
    where_attempted,
)

LEANING = 0.8
"""The chance from which a change that is not proven is worth a "maybe"."""
MOSTLY = 0.5
ESTIMATED = ["change", "change_lower", "change_upper", "p_gain", "usual_change"]
CHANGE = ["previous_season", "raw_change", *ESTIMATED, "own_change", "change_evidence", "trend"]


def with_change(seasons: pl.DataFrame) -> pl.DataFrame:
    """`seasons` is in order of time, with the skill model's changes."""

    def before(value: pl.Expr) -> pl.Expr:
        return value.shift().over("player_id", "shot")

    attempts, raw, change = pl.col("attempts"), pl.col("raw"), pl.col("change")
    above_league = raw - pl.col("league_rate")
    # Not his own where his stage of career or his other shots account for it, not these results.
    shown_by_results = (above_league - before(above_league)) * change > 0
    compared = pl.when(change.is_not_null()).then(attempts)
    return (
        seasons.with_columns(
            previous_season=before(pl.col("season")),
            raw_change=raw - before(raw),
            own_change=shown_by_results & (pl.col("usual_change") / change <= MOSTLY),
            change_evidence=evidence_of_change(compared, before(attempts)),
        )
        .with_columns(where_attempted("change_evidence", *ESTIMATED, "own_change"))
        .with_columns(trend=_trend())
    )


def _trend() -> pl.Expr:
    side = side_of_zero("change_lower", "change_upper", step=RATE_STEP)
    chance, own = pl.col("p_gain"), pl.col("own_change")
    cases = {
        "too_few": pl.col("change_evidence") == GUESS,
        "gain": own & (side > 0),
        "loss": own & (side < 0),
        "usual_gain": side > 0,
        "usual_loss": side < 0,
        "maybe_gain": own & (chance > LEANING),
        "maybe_loss": own & (chance < 1 - LEANING),
        "steady": chance.is_not_null(),
    }
    return pl.coalesce(pl.when(holds).then(pl.lit(name)) for name, holds in cases.items())
