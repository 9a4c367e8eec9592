"""The files behind the players' pages that all languages share: for scripts, and to download."""

import polars as pl

from smallsample.publish.exports import Exports
from smallsample.publish.families.courts import courts
from smallsample.publish.output.parts import Part, write_objects
from smallsample.publish.output.spreadsheet import write_each

CHART_DECIMALS = 4
KEY = ["player_id", "shot"]
CURVE = ["time", "date", "mean", "lower", "upper"]
POINTS = ["season", "made", "attempts", "time"]


def write_player_data(part: Part, exports: Exports) -> None:
    players = exports.table("players").sort("prominence", descending=True, maintain_order=True)
    listed = players.select("player_id", "name", "team", "first_season", "last_season")
    part.write_json("data/players.json", listed.rows())
    teams = [[row["key"], row["name"], row["team"]] for row in exports.optional_rows("teams")]
    part.write_json("data/teams.json", teams)

    details = players.select("player_id", "name", "current", "last_season").join(
        _shots(exports), on="player_id"
    )
    folder = "downloads/players/by-player"
    write_each(part, exports.table("seasons").drop("time"), "player_id", folder + "/{}.csv")
    if "places" in exports.columns:
        write_each(part, exports.table("places"), "player_id", folder + "/places/{}.csv")
        charts = courts(exports, "places", "top_zones", "player_id")
        details = details.join(charts, on="player_id", how="left")
    write_objects(part, details.rename({"player_id": "id"}), "data/players/{}.json")


def _shots(exports: Exports) -> pl.DataFrame:
    """For each player, `shots`: by shot, his headline figures and the lists behind its chart."""
    rows = exports.table("estimates").select(
        *(*KEY, "evidence", "season", "made", "attempts", "career_made", "career_attempts"),
        *("mean", "lower", "upper", "logit_mean", "logit_sd", "own_share"),
    )
    for name, table, columns in [("career", "careers", CURVE), ("seasons", "seasons", POINTS)]:
        points = exports.table(table).drop_nulls("time").select(*KEY, *columns)
        lists = (
            rows.select(KEY)
            .join(points, on=KEY, how="left", maintain_order="left_right")
            .with_columns(pl.col(pl.Float64).round(CHART_DECIMALS))
            .group_by(KEY)
            .agg(pl.col(columns).filter(pl.col("time").is_not_null()))
        )
        rows = rows.join(lists.select(*KEY, pl.struct(columns).alias(name)), on=KEY)
    figures, shots = pl.struct(pl.exclude(KEY)), exports.summary["all_shots"]
    by_shot = rows.select(*KEY, figures=figures).pivot("shot", index="player_id")
    return by_shot.select("player_id", shots=pl.struct(shots))
