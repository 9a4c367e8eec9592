"""What a shot chart is drawn from, for players and teams alike."""

import polars as pl

from smallsample.publish.exports import Exports, Row

DECIMALS = 3
DRAWN = ["place", "made", "attempts", "share", "league_rate", "edge", "edge_lower", "edge_upper"]


def court_titles(exports: Exports, table: str, owner: str) -> dict[str, list[Row]]:
    """By owner, for each season, the latest first."""
    found = table in exports.columns
    return dict(exports.table(table).rows_by_key(owner, named=True)) if found else {}


def courts(exports: Exports, table: str, title_table: str, owner: str) -> pl.DataFrame:
    """For each owner, a `court`: its plan, and each season's figures as lists."""
    places = exports.table(table).with_columns(pl.col(pl.Float64).round(DECIMALS))
    # The largest circles go first, so that they hide no others.
    largest_first = places.sort("attempts", descending=True, maintain_order=True)
    lists = largest_first.group_by(owner, "season").agg(*DRAWN, "league_share")
    titles = exports.table(title_table).select(owner, "season", title=pl.struct(pl.exclude(owner)))
    return (
        titles.join(lists, on=[owner, "season"], maintain_order="left")
        .group_by(owner)
        .agg(seasons=pl.struct(pl.exclude(owner)))
        .join(pl.DataFrame([exports.summary["court"]]), how="cross")
        .select(owner, court=pl.struct(pl.exclude(owner)))
    )
