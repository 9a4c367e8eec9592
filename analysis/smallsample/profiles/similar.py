"""Each player's nearest neighbours in skill and in how often he takes each shot."""

import polars as pl
from scipy.spatial import KDTree

from smallsample.profiles.evidence import ESTIMATE

NEIGHBOURS = 4
# Among fewer, the nearest are simply the others.
FEWEST_CANDIDATES = 20
PAIR = {"player_id": pl.String, "similar_id": pl.String}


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
    # A match means something only where shots stand behind both players' figures.
    known = estimates.filter(evidence=ESTIMATE)
    traits = traits.join(known, on="player_id", how="semi", maintain_order="left")
    playing = players.filter("current").join(known.filter("qualified"), on="player_id")
    candidates = traits.join(playing, on="player_id", how="semi", maintain_order="left")
    if candidates.height < FEWEST_CANDIDATES:
        return pl.DataFrame(schema=PAIR)
    ranks = range(1, NEIGHBOURS + 2)
    _, nearest = KDTree(candidates.select(values).to_numpy()).query(
        traits.select(values).to_numpy(), k=list(ranks)
    )
    pairs = pl.DataFrame(
        {
            "player_id": traits["player_id"].to_numpy().repeat(len(ranks)),
            "similar_id": candidates["player_id"].gather(nearest.ravel()),
        },
        schema=PAIR,
    )
    others = pairs.filter(pl.col("player_id") != pl.col("similar_id"))
    return others.group_by("player_id", maintain_order=True).head(NEIGHBOURS)
