"""The short lists on the home page."""

import polars as pl

BEST = 5
EACH_WAY = 3
SHOWN = [
    *("player_id", "name", "made", "attempts", "raw", "mean", "lower", "upper"),
    *("change", "change_lower", "change_upper", "p_gain", "forecast_mean"),
]


def notable_lists(estimates: pl.DataFrame, season: str, shot: str) -> dict[str, pl.DataFrame]:
    shooting = estimates.filter(pl.col("attempts") > 0, season=season, shot=shot)
    expected = pl.col("forecast_mean")
    # In standard errors, so that two makes in two attempts is not the hottest run.
    luck = (pl.col("raw") - expected) / (expected * (1 - expected) / pl.col("attempts")).sqrt()

    def highest(score: pl.Expr, count: int) -> pl.DataFrame:
        ranked = shooting.filter(score > 0).sort(-score, "player_id")
        return ranked.head(count).select(SHOWN)

    return {
        "best": highest(pl.col("mean"), BEST),
        "risers": highest(pl.col("change"), EACH_WAY),
        "fallers": highest(-pl.col("change"), EACH_WAY),
        "hot": highest(luck, EACH_WAY),
        "cold": highest(-luck, EACH_WAY),
    }
