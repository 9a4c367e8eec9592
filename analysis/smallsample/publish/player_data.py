"""What the languages share about players: the search list, chart data and each one's CSV."""

from pathlib import Path

from smallsample.project.posts import PLAYERS
from smallsample.publish.exports import Exports
from smallsample.publish.parts import Part, cached_part
from smallsample.publish.project import Project

CHART_DECIMALS = 4


def player_data_part(project: Project) -> Path:
    exports = Exports(project.exports[PLAYERS])
    return cached_part(project.site, "player-data", exports.folder, lambda p: _fill(p, exports))


def _fill(part: Part, exports: Exports) -> None:
    import polars as pl

    from smallsample.publish.spreadsheet import safe_csv

    players = exports.table("players").sort("prominence", descending=True, maintain_order=True)
    listed = players.select("player_id", "name", "team", "first_season", "last_season")
    part.write_json("data/players.json", listed.rows())

    def series(table: pl.DataFrame, *columns: str) -> pl.DataFrame:
        rounded = table.with_columns(pl.col(pl.Float64).round(CHART_DECIMALS))
        return rounded.group_by("player_id", "shot").agg(*columns)

    seasons = exports.table("seasons")
    curve, raw = ["time", "date", "mean", "lower", "upper"], ["season", "made", "attempts", "time"]
    careers = series(exports.table("careers"), *curve).rows_by_key(
        ["player_id", "shot"], named=True, unique=True
    )
    points = series(seasons, *raw).rows_by_key(["player_id", "shot"], named=True, unique=True)
    estimates = exports.table("estimates").select(
        *("player_id", "shot", "season", "made", "attempts", "mean", "lower", "upper"),
        *("logit_mean", "logit_sd", "mostly_prior"),
    )
    now = estimates.rows_by_key(["player_id", "shot"], named=True, unique=True)
    for player_id, name in players.select("player_id", "name").iter_rows():
        shots = {
            shot: now[key] | {"career": careers[key], "seasons": points[key]}
            for shot in exports.summary["shots"]
            for key in [(player_id, shot)]
        }
        details = {"id": player_id, "name": name, "shots": shots}
        part.write_json(f"data/players/{player_id}.json", details)
    for (player_id,), rows in seasons.drop("time").partition_by("player_id", as_dict=True).items():
        part.write(f"downloads/{PLAYERS}/by-player/{player_id}.csv", safe_csv(rows))
