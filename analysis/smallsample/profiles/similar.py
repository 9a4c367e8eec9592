"""Each player's nearest neighbours in skill and in how often he takes each shot."""

import polars as pl
from scipy.spatial import KDTree

NEIGHBOURS = 4


def similar_table(
    players: pl.DataFrame, seasons: pl.DataFrame, estimates: pl.DataFrame
) -> pl.DataFrame:
    volumes = (
        seasons.drop_nulls("attempts")
        .group_by("player_id", "shot")
        .agg(
            volume=(
                pl.col("attempts").tail(2).sum() / pl.col("games").tail(2).sum().clip(1)
            ).log1p()
        )
    )
    traits = (
        estimates.join(volumes, on=["player_id", "shot"], how="left")
        .sort("player_id", "shot")
        .pivot("shot", index="player_id", values=["logit_mean", "volume"])
    )
    values = pl.exclude("player_id")
    traits = traits.with_columns(((values - values.mean()) / values.std()).fill_nan(0).fill_null(0))
    # A match is worth showing only if he is playing and his own shots stand behind his figures.
    known = estimates.filter(~pl.col("mostly_prior")).join(players.filter("active"), on="player_id")
    candidates = traits.join(known, on="player_id", how="semi", maintain_order="left")
    if candidates.height <= NEIGHBOURS:
        candidates = traits
    ranks = range(1, min(NEIGHBOURS + 1, candidates.height) + 1)
    _, nearest = KDTree(candidates.select(values).to_numpy()).query(
        traits.select(values).to_numpy(), k=list(ranks)
    )
    pairs = pl.DataFrame(
        {
            "player_id": traits["player_id"].to_numpy().repeat(len(ranks)),
            "similar_id": candidates["player_id"].gather(nearest.ravel()),
        },
        schema={"player_id": pl.String, "similar_id": pl.String},
    )
    others = pairs.filter(pl.col("player_id") != pl.col("similar_id"))
    return others.group_by("player_id", maintain_order=True).head(NEIGHBOURS)
