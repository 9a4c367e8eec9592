"""Does knowing where a player shoots from help to forecast his next season?"""

import numpy as np
import polars as pl

from smallsample.models.skill.data.panel import Floats

YEARLY_WEIGHT = 0.7
PADDINGS = (50, 150, 450)
"""Of attempts at the league's rate. The regression chooses among them, so none is tuned."""
FEWEST_SEASONS = 3
"""Two to forecast, so that each can be forecast by a rule fitted to another."""


def next_season_forecasts(players: pl.DataFrame) -> pl.DataFrame:
    """One shot's rows of `Difficulty.players` that have an earlier one, with three forecasts.

    `league` is the league's rate in the season itself, and the other two are measured from it.
    `record` adds his earlier makes and misses, and `places` also where he took those shots.
    `last_ease` is how much easier than the league's they were in his previous season.
    """
    rows = players.with_columns(turn=pl.col("season").rank("dense").cast(int))
    attempts, league = pl.col("attempts"), pl.col("league_expected")
    past = rows.select(
        "player_id",
        before="turn",
        tried=attempts,
        surplus=pl.col("made") - attempts * league,
        ease=pl.col("expected") - league,
    )
    weight = YEARLY_WEIGHT ** (pl.col("turn") - pl.col("before") - 1)
    pairs = (
        rows.join(past, on="player_id")
        .filter(pl.col("before") < pl.col("turn"))
        .group_by(rows.columns)
        .agg(
            tried=weight.dot("tried"),
            surplus=weight.dot("surplus"),
            eased=weight.dot(pl.col("tried") * pl.col("ease")),
            last_ease=pl.col("ease").sort_by("before").last(),
            last_tried=pl.col("tried").sort_by("before").last(),
        )
        .sort("player_id", "season")
    )

    def padded(total: pl.Expr, tried: str = "tried") -> list[pl.Expr]:
        return [total / (pl.col(tried) + padding) for padding in PADDINGS]

    record = [pl.lit(1.0), *padded(pl.col("surplus")), *padded(pl.col("tried"))]
    places = padded(pl.col("eased"))
    places += padded(pl.col("last_ease") * pl.col("last_tried"), "last_tried")
    return pairs.select(
        *players.columns,
        "last_ease",
        league=league,
        record=(league + _held_out(pairs, record)).clip(0, 1),
        places=(league + _held_out(pairs, record + places)).clip(0, 1),
    )


def _held_out(pairs: pl.DataFrame, terms: list[pl.Expr]) -> Floats:
    """Each season's rates above the league's, from a regression on the other seasons."""
    design = pairs.select(term.alias(str(index)) for index, term in enumerate(terms)).to_numpy()
    made, attempts, league, turn = pairs["made", "attempts", "league_expected", "turn"].to_numpy().T
    forecast = np.empty(len(pairs))
    for season in np.unique(turn):
        weight = np.sqrt(attempts) * (turn != season)
        slopes = np.linalg.lstsq(design * weight[:, None], (made / attempts - league) * weight)[0]
        forecast[turn == season] = design[turn == season] @ slopes
    return forecast
