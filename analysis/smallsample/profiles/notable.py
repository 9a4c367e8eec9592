"""The short lists on the home page: the ends of the latest season's boards."""

import polars as pl

BEST = 5
EACH_WAY = 3


def notable_lists(boards: pl.DataFrame, season: str, shot: str) -> dict[str, pl.DataFrame]:
    ranked = boards.filter("qualified", season=season, shot=shot)
    above, below = ranked.filter(pl.col("value") > 0), ranked.filter(pl.col("value") < 0).reverse()
    return {
        "best": ranked.filter(board="skill").head(BEST),
        "risers": above.filter(board="change").head(EACH_WAY),
        "fallers": below.filter(board="change").head(EACH_WAY),
        "hot": above.filter(board="runs").head(EACH_WAY),
        "cold": below.filter(board="runs").head(EACH_WAY),
    }
