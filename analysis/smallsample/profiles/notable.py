"""The short lists on the home page."""

import polars as pl

from smallsample.profiles.verdicts import is_own_change

BEST = 5
EACH_WAY = 3
SHOWN = [
    *("player_id", "name", "made", "attempts", "raw", "mean", "lower", "upper"),
    *("change", "change_lower", "change_upper", "p_gain", "forecast_mean"),
]


def notable_lists(estimates: pl.DataFrame, season: str, shot: str) -> dict[str, pl.DataFrame]:
    shooting = estimates.filter(pl.col("attempts") > 0, season=season, shot=shot)
    expected = pl.col("forecast_mean")
    # Two makes in two attempts is not a run that anyone believes in.
    regular = pl.col("attempts") >= pl.median("attempts")
    luck = pl.when(regular).then(pl.col("raw") - expected)
    change = pl.when(is_own_change()).then("change")

    def highest(score: pl.Expr, count: int) -> pl.DataFrame:
        ranked = shooting.with_columns(score=score).filter(pl.col("score") > 0)
        return ranked.sort(-pl.col("score"), "player_id").head(count).select(SHOWN)

    return {
        "best": highest(pl.col("mean"), BEST),
        "risers": highest(change, EACH_WAY),
        "fallers": highest(-change, EACH_WAY),
        "hot": highest(luck, EACH_WAY),
        "cold": highest(-luck, EACH_WAY),
    }
