"""For each player and shot, everything that his page's verdict states."""

import polars as pl

from smallsample.inference.thresholds import CLAIM
from smallsample.models.skill import Estimates
from smallsample.profiles.seasons import (
    CHANGE,
    KEY,
    league_rates,
    raw_rate,
    recorded_sum,
    shot_order,
)

LEANING = 0.70
MOSTLY = 0.5
# With fewer peers than this a percentile says nothing.
FEWEST_PEERS = 5
BOUNDS = ("mean", "lower", "upper")


def estimate_table(
    players: pl.DataFrame, seasons: pl.DataFrame, estimates: Estimates, forecasts: pl.DataFrame
) -> pl.DataFrame:
    placed = seasons.join(
        players.select("player_id", role=pl.col("position").str.head(1)),
        on="player_id",
        maintain_order="left",
    )
    compared = ["season", "made", "attempts", "raw", *BOUNDS]
    recorded_mean = pl.when(pl.col("attempts").is_not_null()).then("mean")
    latest = placed.group_by(KEY).agg(
        pl.last("name", "role", "season", "made", "attempts", "raw"),
        pl.last(*BOUNDS).name.prefix("season_"),
        pl.col(compared).shift().last().name.prefix("previous_"),
        pl.last(*CHANGE),
        career_made=recorded_sum("made"),
        career_attempts=recorded_sum("attempts"),
        best_season=pl.col("season").get(recorded_mean.arg_max()),
        best_mean=recorded_mean.max(),
    )
    ahead = forecasts.join(players.filter("active"), on="player_id", how="semi")
    table = (
        latest.join(estimates.now, on=KEY)
        .join(league_rates(seasons), on=["season", "shot"])
        .join(ahead.select(*KEY, pl.col(BOUNDS).name.prefix("forecast_")), on=KEY, how="left")
        .with_columns(
            career_raw=raw_rate("career_made", "career_attempts"),
            mostly_prior=pl.col("prior_share") > MOSTLY,
            trend=_trend(),
        )
    )
    peers = placed.filter(pl.col("attempts") > 0)
    table = _with_percentiles(table, peers, ["season", "shot"], "league")
    table = _with_percentiles(table, peers, ["season", "shot", "role"], "position")
    first = ["player_id", "name", "shot", "season", "made", "attempts", "raw", *BOUNDS]
    return table.select(*first, pl.exclude(*first, "role")).sort("player_id", shot_order())


def is_own_change() -> pl.Expr:
    """False where it is mostly what any player is expected to do at that stage of a career."""
    return pl.col("usual_change") / pl.col("change") <= MOSTLY


def _trend() -> pl.Expr:
    chance = pl.col("p_gain")
    cases = {
        "usual_gain": (chance > LEANING) & ~is_own_change(),
        "usual_loss": (chance < 1 - LEANING) & ~is_own_change(),
        "gain": chance > CLAIM,
        "loss": chance < 1 - CLAIM,
        "maybe_gain": chance > LEANING,
        "maybe_loss": chance < 1 - LEANING,
        "steady": chance.is_not_null(),
    }
    return pl.coalesce(pl.when(holds).then(pl.lit(name)) for name, holds in cases.items())


def _with_percentiles(
    table: pl.DataFrame, peers: pl.DataFrame, among: list[str], name: str
) -> pl.DataFrame:
    """Where the estimate and its interval's ends fall among the shooters of his last season."""
    ranked = peers.filter(pl.len().over(among) >= FEWEST_PEERS).select(
        *among,
        peer="mean",
        below=pl.col("mean").rank("max").over(among) / pl.len().over(among),
    )
    rated = table.filter(pl.col("career_attempts") > 0).join(ranked, on=among, how="semi")
    for bound in BOUNDS:
        column = f"{name}_percentile" + ("" if bound == "mean" else f"_{bound}")
        found = rated.sort(bound).join_asof(
            ranked.sort("peer"), left_on=bound, right_on="peer", by=among, check_sortedness=False
        )
        percentile = (100 * pl.col("below").fill_null(0)).round().clip(1, 99).cast(pl.Int64)
        table = table.join(found.select(*KEY, percentile.alias(column)), on=KEY, how="left")
    return table
