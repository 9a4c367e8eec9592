"""A static page for each season and ranking. Scripts only sort and filter their rows."""

from dataclasses import dataclass

from smallsample.publish.exports import Exports, Row
from smallsample.publish.families.family import INDEX, Family


@dataclass(frozen=True)
class Board:
    kind: str
    shot: str

    def key(self, season: str) -> str:
        slug = self.kind if self.kind == "warm_up" else f"{self.kind}-{self.shot}"
        return f"{season}/{slug.replace('_', '-')}"

    def path(self, season: str) -> str:
        return FAMILY.path(self.key(season))


def _pages(exports: Exports) -> dict[str, Row]:
    shots, seasons = exports.summary["shots"], exports.summary["seasons"]
    boards = [Board(kind, shot) for kind in ("skill", "change") for shot in shots]
    boards += [Board("warm_up", "free_throw")] * exports.summary["has_warm_up"]
    pages = {}
    for board in boards:
        ranked = _ranked(exports, board)
        for season in seasons:
            rows = ranked.get(season, [])
            pages[board.key(season)] = {
                "board": board,
                "boards": boards,
                "season": season,
                "rows": rows,
            }
    return pages | {INDEX: pages[boards[0].key(seasons[-1])]}


def _ranked(exports: Exports, board: Board) -> dict[str, list[Row]]:
    """Each season's rows, best first, with the ranked figure as `value`, `low` and `high`."""
    import polars as pl

    rows = exports.table("seasons").filter(shot=board.shot).drop_nulls("attempts")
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


FAMILY = Family("leaderboards", study="players", pages=_pages, template="leaderboard.html")
