"""One page for each player, and the list of them all, filled into Quarto's frame."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from smallsample.publish.edition import Edition
from smallsample.publish.exports import Exports, Row
from smallsample.publish.frame import Frame
from smallsample.publish.parts import Part, cached_part
from smallsample.publish.post_text import PostText


def player_part(edition: Edition, frame: Frame, posts: list[PostText]) -> Path:
    mentions = _mentions(posts)

    def fill(part: Part) -> None:
        players = _profiles(edition.players)
        for player_id, player in players.items():
            path, said = f"players/{player_id}/", mentions.get(player_id, [])
            edition.write_page(part, frame, path, "player.html", player=player, mentions=said)
        edition.write_page(part, frame, "players/", "players.html", players=list(players.values()))

    inputs = [edition.inputs, frame.pieces, mentions]
    return cached_part(edition.project.site, f"players-{edition.language}", inputs, fill)


def _mentions(posts: list[PostText]) -> dict[str, list[Row]]:
    """For each player, the posts that name him or have a note on him."""
    mentions = defaultdict(list)
    for post in posts:
        notes = {
            str(row["player_id"]): post.words.text("note", **row) for row in post.exports.notes
        }
        for player_id in notes.keys() | post.named_players:
            mention = {"slug": post.slug, "title": post.title, "note": notes.get(player_id)}
            mentions[player_id].append(mention)
    return dict(mentions)


def _profiles(exports: Exports) -> dict[str, Row]:
    """Each player's row, with his rows of the other tables under it."""
    players: dict[str, Any] = {
        row["player_id"]: row | {"shots": {}, "seasons": {}, "similar": [], "warm_up": None}
        for row in exports.rows("players")
    }
    for row in exports.rows("estimates"):
        players[row["player_id"]]["shots"][row["shot"]] = row
    for row in exports.rows("seasons"):
        players[row["player_id"]]["seasons"].setdefault(row["season"], {})[row["shot"]] = row
    for row in exports.rows("similar"):
        players[row["player_id"]]["similar"].append(players[row["similar_id"]])
    for row in exports.rows("warm_ups") if exports.summary["has_warm_up"] else []:
        if row["season"] is None:
            players[row["player_id"]]["warm_up"] = row
    return players
