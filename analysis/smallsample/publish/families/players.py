"""A page for each player, and the list of them all."""

from collections.abc import Iterator
from typing import Any

from smallsample.publish.cards.card import Card, Figure
from smallsample.publish.exports import Exports, Row
from smallsample.publish.families.courts import court_titles
from smallsample.publish.families.family import INDEX, Family
from smallsample.publish.families.player_data import write_player_data
from smallsample.publish.text.catalogue import Catalogue

SEASON = ["player_id", "season"]


def _pages(exports: Exports) -> Iterator[tuple[str, Row]]:
    """Each player's row, with his rows of the other tables under it."""
    players: dict[str, Any] = {
        row["player_id"]: row
        | {"shots": {}, "seasons": {}, "splits": {}, "traded": {}, "difficulty": {}}
        | {"college": [], "similar": [], "warm_up": None, "court": None}
        for row in exports.rows("players")
    }
    for row in exports.rows("estimates"):
        players[row["player_id"]]["shots"][row["shot"]] = row
    seasons = exports.table("seasons")
    for row in seasons.filter(seasons["shot"].is_in(exports.summary["shots"])).to_dicts():
        players[row["player_id"]]["seasons"].setdefault(row["shot"], []).append(row)
    # Luck's range goes by his skill, so a run can be judged only where that is known.
    for row in exports.table("splits").filter(evidence="estimate").to_dicts():
        under, key = ("traded", row["season"]) if row["team"] else ("splits", row["split"])
        players[row["player_id"]][under].setdefault(key, []).append(row)
    for row in exports.optional_rows("college"):
        players[row["player_id"]]["college"].append(row)
    for row in exports.rows("similar"):
        players[row["player_id"]]["similar"].append(players[row["similar_id"]])
    if "warm_ups" in exports.columns:
        warm_ups = exports.table("warm_ups")
        for row in warm_ups.filter(warm_ups["season"].is_null(), warm_ups["trips"] > 0).to_dicts():
            players[row["player_id"]]["warm_up"] = row
    for player_id, titles in court_titles(exports, "top_zones", "player_id").items():
        players[player_id]["court"] = titles
    if "difficulty" in exports.columns:
        charted = exports.table("top_zones").unique("player_id", keep="first")
        for row in exports.table("difficulty").join(charted, SEASON, how="semi").to_dicts():
            players[row["player_id"]]["difficulty"][row["shot"]] = row
    playoffs = {row["shot"]: row for row in exports.optional_rows("playoffs")}
    for key, player in players.items():
        yield key, {"player": player, "playoffs": playoffs}
    yield INDEX, {"players": list(players.values())}


def _card(values: Row, words: Catalogue) -> Card | None:
    player = values.get("player")
    if not (player and player["active"]):
        return None
    now, write = player["shots"][player["lead_shot"]], words.formats.named
    if now["evidence"] == "none":
        return Card(player["name"], words.text("card.none"))
    count = words.text("made_of", **now) if now["attempts"] else words.text("no_attempts")
    estimate = Figure(
        words.text(f"card.{now['evidence']}"),
        write["pct"](now["mean"]),
        words.text("card.interval", **now),
    )
    return Card(
        player["name"],
        words.text("card.subject", **now),
        estimate,
        Figure(words.text("key.raw"), write["pct"](now["raw"]), count),
        {name: now[name] for name in ("mean", "lower", "upper", "raw")},
    )


FAMILY = Family(
    "players",
    study="players",
    side_studies=("player_warm_ups",),
    pages=_pages,
    template="player.html",
    index_template="players.html",
    write_data=write_player_data,
    card=_card,
)
