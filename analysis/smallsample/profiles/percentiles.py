"""Where a qualified shooter's estimate, and its interval's ends, fall among his season's others."""

import polars as pl

from smallsample.profiles.seasons import BOUNDS, KEY

# Among fewer, one place is several percentiles, and a bar from 1 to 99 says nothing.
FEWEST_PEERS = 20


def with_percentiles(
    estimates: pl.DataFrame, seasons: pl.DataFrame, players: pl.DataFrame
) -> pl.DataFrame:
    roles = players.select("player_id", role=pl.col("position").str.head(1))
    peers = seasons.filter("qualified").join(roles, on="player_id")
    rated = estimates.filter("qualified").join(roles, on="player_id")
    for name, among in {"league": [], "position": ["role"]}.items():
        found = _percentiles(rated, peers, ["season", "shot", *among], f"{name}_percentile")
        estimates = estimates.join(found, on=KEY, how="left")
    return estimates


def _percentiles(
    rated: pl.DataFrame, peers: pl.DataFrame, among: list[str], name: str
) -> pl.DataFrame:
    ranked = peers.filter(pl.len().over(among) >= FEWEST_PEERS).select(
        *among, peer="mean", below=pl.col("mean").rank("max").over(among) / pl.len().over(among)
    )
    table = rated.join(ranked, on=among, how="semi").select(*KEY, "season", "role", *BOUNDS)
    percentile = (100 * pl.col("below").fill_null(0)).round().clip(1, 99).cast(pl.Int64)
    for bound in BOUNDS:
        found = table.sort(bound).join_asof(
            ranked.sort("peer"), left_on=bound, right_on="peer", by=among, check_sortedness=False
        )
        column = name if bound == "mean" else f"{name}_{bound}"
        table = found.with_columns(percentile.alias(column)).drop("peer", "below")
    return table.drop("season", "role", *BOUNDS)
