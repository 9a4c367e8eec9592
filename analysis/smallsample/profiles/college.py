"""What young players shot before this league."""

import polars as pl

from smallsample.profiles.seasons import KEY, count_by_shot, raw_rate, shot_order
from smallsample.tallies import Tallies

YOUNG_SEASONS = 4


def college_table(tallies: Tallies, estimates: pl.DataFrame, shots: list[str]) -> pl.DataFrame:
    since = tallies.periods["year"][-1] - YOUNG_SEASONS
    young = tallies.rookie_years().filter(pl.col("rookie_year") > since)
    return (
        count_by_shot(tallies.earlier.join(young, on="player_id"), ["player_id"], shots)
        .filter(pl.col("attempts") > 0)
        .with_columns(raw=raw_rate())
        .join(estimates.select(*KEY, "earlier_share"), on=KEY)
        .sort("player_id", shot_order())
    )
