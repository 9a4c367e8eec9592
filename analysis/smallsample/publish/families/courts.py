"""What a shot chart is drawn from, for players and teams alike."""

from typing import TYPE_CHECKING

from smallsample.publish.exports import Exports, Row

if TYPE_CHECKING:
    import polars as pl

DECIMALS = 3
DRAWN = ["place", "made", "attempts", "share", "league_rate", "edge", "edge_lower", "edge_upper"]


def court_titles(exports: Exports, table: str, owner: str) -> dict[str, list[Row]]:
    """For each owner's seasons, the latest first: the zone most shot from, and its count."""
    if table not in exports.columns:
        return {}
    return dict(_titles(exports.table(table), owner).rows_by_key(owner, named=True))


def courts(exports: Exports, table: str, owner: str) -> dict[str, Row]:
    """For each owner: where places are drawn, and each season's figures as lists."""
    import polars as pl

    if table not in exports.columns:
        return {}
    places = exports.table(table).with_columns(pl.col(pl.Float64).round(DECIMALS))
    # The largest circles go first, so that they hide no others.
    lists = (
        places.sort("attempts", descending=True, maintain_order=True)
        .group_by(owner, "season")
        .agg(*DRAWN, "league_share")
    )
    titles = _titles(places, owner).select(owner, "season", title=pl.struct(pl.exclude(owner)))
    seasons = titles.join(lists, on=[owner, "season"], maintain_order="left")
    by_owner = seasons.rows_by_key(owner, named=True)
    return {key: exports.summary["court"] | {"seasons": rows} for key, rows in by_owner.items()}


def _titles(places: "pl.DataFrame", owner: str) -> "pl.DataFrame":
    import polars as pl

    return (
        places.group_by(owner, "season", shot="zone")
        .agg(pl.sum("attempts"))
        .with_columns(n=pl.sum("attempts").over(owner, "season"))
        .sort(owner, "season", "attempts", "shot", descending=True)
        .unique([owner, "season"], keep="first", maintain_order=True)
    )
