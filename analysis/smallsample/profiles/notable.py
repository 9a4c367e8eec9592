"""The short lists on the home page: the ends of the latest season's boards."""

import polars as pl

from smallsample.profiles.change import LEANING

BEST = 5
EACH_WAY = 3


def notable_lists(boards: pl.DataFrame, season: str, shot: str) -> dict[str, pl.DataFrame]:
    ranked = boards.filter("qualified", season=season, shot=shot)
    above, below = ranked.filter(pl.col("value") > 0), ranked.filter(pl.col("value") < 0).reverse()
    return {
        "best": ranked.filter(board="skill").head(BEST),
        "risers": _likely(above.filter(board="change"), pl.col("p_gain")),
        "fallers": _likely(below.filter(board="change"), 1 - pl.col("p_gain")),
        "hot": above.filter(board="runs").head(EACH_WAY),
        "cold": below.filter(board="runs").head(EACH_WAY),
    }


def _likely(movers: pl.DataFrame, chance: pl.Expr) -> pl.DataFrame:
    """The list stops at the first whose change is not even worth a "maybe"."""
    return movers.filter(chance.cum_min() > LEANING).head(EACH_WAY)
