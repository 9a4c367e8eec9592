"""A static page and a download for each board. Scripts only sort and filter their rows."""

from collections.abc import Iterator
from typing import NamedTuple

from smallsample.publish.exports import Exports, Row
from smallsample.publish.families.family import INDEX, Family
from smallsample.publish.output.parts import Part
from smallsample.publish.output.spreadsheet import safe_csv

KINDS = ["skill", "runs", "last_month", "change", "making", "difficulty"]
BOARD = ["board", "shot", "season"]


class Board(NamedTuple):
    kind: str
    shot: str
    season: str

    @property
    def key(self) -> str:
        return f"{self.season}/" + f"{self.kind}-{self.shot}".replace("_", "-")

    @property
    def path(self) -> str:
        return FAMILY.path(self.key)


def _pages(exports: Exports) -> Iterator[tuple[str, Row]]:
    summary = exports.summary
    ranked = exports.table("boards").partition_by(BOARD, as_dict=True)
    boards = [
        Board(kind, shot, season)
        for kind in KINDS
        for season in reversed(summary["seasons"])
        for shot in ["field_goal", *summary["all_shots"]]
        # Each season has a board of skill for the main shots, even an empty one.
        if (kind, shot, season) in ranked or (kind == "skill" and shot in summary["shots"])
    ]
    for key, board in [(INDEX, boards[0]), *((board.key, board) for board in boards)]:
        rows = ranked[board].to_dicts() if board in ranked else []
        yield key, {"board": board, "rows": rows, **_neighbours(board, boards)}


def _neighbours(board: Board, boards: list[Board]) -> dict[str, list[Board]]:
    """The boards that each of a page's three menus leads to."""

    def likeness(other: Board) -> tuple[bool, bool]:
        return other.season == board.season, other.shot == board.shot

    by_kind = ([other for other in boards if other.kind == kind] for kind in KINDS)
    alike = [other for other in boards if other.kind == board.kind]
    return {
        "by_kind": [max(found, key=likeness) for found in by_kind if found],
        "by_shot": [other for other in alike if other.season == board.season],
        "by_season": [other for other in alike if other.shot == board.shot],
    }


def _write_data(part: Part, exports: Exports) -> None:
    for key, rows in exports.table("boards").partition_by(BOARD, as_dict=True).items():
        filled = [column.name for column in rows if column.null_count() < rows.height]
        table = rows.select(dict.fromkeys(["player_id", "name", *filled]).keys())
        part.write(f"downloads/players/boards/{Board(*key).key}.csv", safe_csv(table))


FAMILY = Family(
    "leaderboards",
    study="players",
    pages=_pages,
    template="leaderboard.html",
    write_data=_write_data,
    names={"board_of": Board},
)
