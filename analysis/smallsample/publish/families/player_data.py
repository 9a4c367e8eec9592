"""The files behind the players' pages that all languages share: for scripts, and to download."""

from typing import TYPE_CHECKING

from smallsample.publish.exports import Exports, Row
from smallsample.publish.families.courts import courts
from smallsample.publish.parts import Part

if TYPE_CHECKING:
    import polars as pl

CHART_DECIMALS = 4
KEY = ["player_id", "shot"]
CURVE = ["time", "date", "mean", "lower", "upper"]
POINTS = ["season", "made", "attempts", "time"]


def write_player_data(part: Part, exports: Exports) -> None:
    from smallsample.publish.spreadsheet import write_each

    players = exports.table("players").sort("prominence", descending=True, maintain_order=True)
    listed = players.select("player_id", "name", "team", "first_season", "last_season")
    part.write_json("data/players.json", listed.rows())
    teams = [[row["key"], row["name"], row["team"]] for row in exports.optional_rows("teams")]
    part.write_json("data/teams.json", teams)

    careers = _series(exports.table("careers"), CURVE)
    points = _series(exports.table("seasons").drop_nulls("time"), POINTS)
    estimates = exports.table("estimates").select(
        *(*KEY, "evidence", "season", "made", "attempts", "career_made", "career_attempts"),
        *("mean", "lower", "upper", "logit_mean", "logit_sd", "own_share"),
    )
    now = estimates.rows_by_key(KEY, named=True, unique=True)
    no_curve, no_points = dict.fromkeys(CURVE, ()), dict.fromkeys(POINTS, ())
    charts = courts(exports, "places", "player_id")
    for player in players.select("name", "current", "last_season", id="player_id").to_dicts():
        shots = {
            shot: now[key]
            | {"career": careers.get(key, no_curve), "seasons": points.get(key, no_points)}
            for shot in exports.summary["all_shots"]
            for key in [(player["id"], shot)]
        }
        details = player | {"shots": shots, "court": charts.get(player["id"])}
        part.write_json(f"data/players/{player['id']}.json", details)
    folder = "downloads/players/by-player"
    write_each(part, exports.table("seasons").drop("time"), ["player_id"], folder + "/{}.csv")
    if charts:
        write_each(part, exports.table("places"), ["player_id"], folder + "/places/{}.csv")


def _series(table: "pl.DataFrame", columns: list[str]) -> dict[tuple[str, str], Row]:
    """For each player and shot, these columns as lists."""
    import polars as pl

    rounded = table.with_columns(
        pl.col(pl.Float64).round(CHART_DECIMALS), pl.col(pl.Date).cast(str)
    )
    return rounded.group_by(KEY).agg(*columns).rows_by_key(KEY, named=True, unique=True)
