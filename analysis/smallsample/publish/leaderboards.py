"""A static page for each season and ranking. Scripts only sort and filter their rows."""

from dataclasses import dataclass
from pathlib import Path

from smallsample.publish.edition import Edition
from smallsample.publish.exports import Exports, Row
from smallsample.publish.frame import Frame
from smallsample.publish.parts import Part, cached_part


@dataclass(frozen=True)
class Board:
    kind: str
    shot: str

    @property
    def slug(self) -> str:
        return "warm-up" if self.kind == "warm_up" else f"{self.kind}-{self.shot}".replace("_", "-")

    def path(self, season: str) -> str:
        return f"leaderboards/{season}/{self.slug}/"


def boards_of(exports: Exports) -> list[Board]:
    boards = [
        Board(kind, shot) for kind in ("skill", "change") for shot in exports.summary["shots"]
    ]
    return boards + [Board("warm_up", "free_throw")] * exports.summary["has_warm_up"]


def leaderboard_part(edition: Edition, frame: Frame) -> Path:
    exports = edition.players

    def fill(part: Part) -> None:
        boards, seasons = boards_of(exports), exports.summary["seasons"]
        for board in boards:
            ranked = _ranked(exports, board)
            for season in seasons:
                paths = [board.path(season)]
                paths += ["leaderboards/"] * ((board, season) == (boards[0], seasons[-1]))
                values = {"board": board, "boards": boards, "season": season}
                for path in paths:
                    rows = ranked.get(season, [])
                    edition.write_page(part, frame, path, "leaderboard.html", rows=rows, **values)

    name = f"leaderboards-{edition.language}"
    return cached_part(edition.project.site, name, [edition.inputs, frame.pieces], fill)


def _ranked(exports: Exports, board: Board) -> dict[str, list[Row]]:
    """Each season's rows, best first, with the ranked figure as `value`, `low` and `high`."""
    import polars as pl

    rows = exports.table("seasons").filter(shot=board.shot)
    if board.kind == "warm_up":
        rows = rows.join(exports.table("warm_ups"), on=["player_id", "season"], suffix="_warm_up")
    value, low, high, raw, chance = {
        "skill": ("mean", "lower", "upper", "raw", "p_gain"),
        "change": ("change", "change_lower", "change_upper", "raw_change", "p_gain"),
        "warm_up": ("gain", "gain_lower", "gain_upper", "raw_gain", "p_gain_warm_up"),
    }[board.kind]
    ranked = (
        rows.with_columns(value=value, low=low, high=high, raw=raw, chance=chance)
        .drop_nulls("value")
        .join(exports.table("players").select("player_id", "position"), on="player_id")
        .sort(pl.col("value").neg(), "player_id")
    )
    return dict(ranked.rows_by_key("season", named=True))
