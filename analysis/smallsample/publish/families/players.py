"""A page for each player, the list of them all, and the data behind their charts."""

from typing import TYPE_CHECKING, Any

from smallsample.publish.exports import Exports, Row
from smallsample.publish.families.family import INDEX, Family
from smallsample.publish.parts import Part

if TYPE_CHECKING:
    import polars as pl

CHART_DECIMALS = 4
KEY = ["player_id", "shot"]


def _pages(exports: Exports) -> dict[str, Row]:
    """Each player's row, with his rows of the other tables under it."""
    players: dict[str, Any] = {
        row["player_id"]: row | {"shots": {}, "seasons": {}, "similar": [], "warm_up": None}
        for row in exports.rows("players")
    }
    for row in _shown(exports, "estimates").to_dicts():
        players[row["player_id"]]["shots"][row["shot"]] = row
    for row in _shown(exports, "seasons").to_dicts():
        players[row["player_id"]]["seasons"].setdefault(row["season"], {})[row["shot"]] = row
    for row in exports.rows("similar"):
        players[row["player_id"]]["similar"].append(players[row["similar_id"]])
    for row in exports.rows("warm_ups") if exports.summary["has_warm_up"] else []:
        if row["season"] is None:
            players[row["player_id"]]["warm_up"] = row
    pages = {player_id: {"player": player} for player_id, player in players.items()}
    return pages | {INDEX: {"players": list(players.values())}}


def _shown(exports: Exports, name: str) -> "pl.DataFrame":
    """A table's rows for the shots that pages show. The downloads hold more."""
    table = exports.table(name)
    return table.filter(table["shot"].is_in(exports.summary["shots"]))


def _write_data(part: Part, exports: Exports) -> None:
    """The list that search reads, and each player's chart data and CSV."""
    from smallsample.publish.spreadsheet import safe_csv

    players = exports.table("players").sort("prominence", descending=True, maintain_order=True)
    listed = players.select("player_id", "name", "team", "first_season", "last_season")
    part.write_json("data/players.json", listed.rows())

    careers = _series(exports, "careers", "time", "date", "mean", "lower", "upper")
    points = _series(exports, "seasons", "season", "made", "attempts", "time")
    estimates = _shown(exports, "estimates").select(
        *(*KEY, "season", "made", "attempts", "mean", "lower", "upper"),
        *("logit_mean", "logit_sd", "mostly_prior"),
    )
    now = estimates.rows_by_key(KEY, named=True, unique=True)
    for player_id, name in players.select("player_id", "name").iter_rows():
        shots = {
            shot: now[key] | {"career": careers[key], "seasons": points[key]}
            for shot in exports.summary["shots"]
            for key in [(player_id, shot)]
        }
        details = {"id": player_id, "name": name, "shots": shots}
        part.write_json(f"data/players/{player_id}.json", details)
    seasons = exports.table("seasons").drop("time")
    for (player_id,), rows in seasons.partition_by("player_id", as_dict=True).items():
        part.write(f"downloads/{FAMILY.study}/by-player/{player_id}.csv", safe_csv(rows))


def _series(exports: Exports, table: str, *columns: str) -> dict[tuple[str, str], Row]:
    """For each player and shot, these columns as lists."""
    import polars as pl

    rounded = _shown(exports, table).with_columns(pl.col(pl.Float64).round(CHART_DECIMALS))
    return rounded.group_by(KEY).agg(*columns).rows_by_key(KEY, named=True, unique=True)


FAMILY = Family(
    "players",
    study="players",
    pages=_pages,
    template="player.html",
    index_template="players.html",
    write_data=_write_data,
)
