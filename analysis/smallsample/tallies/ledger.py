"""Which tables were counted, for those whose games no publisher has numbered.

Nothing else could tell a corrected date from a new game. It is committed with the counts, so every
clone tells them apart in the same way.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

from smallsample.tallies.manifest import read_json

LEDGER = "tallies/tables.json"


class Mark(NamedTuple):
    """What a table said of one game: how many players, and three hashes. 0 if not known."""

    size: int
    who: str
    counts: str
    """Whoever took them."""
    rows: str


@dataclass(frozen=True)
class Entry:
    name: str
    """Of the file and its sheet, without the folder."""
    kept_as: str
    """The hash that names its rows in `data/sources/tables/`."""
    gives: tuple[str, ...]
    players: tuple[str, ...]
    teams: tuple[str, ...]
    games: dict[str, Mark]
    """By game id or, for totals, by season."""
    seasons_from_dates: bool = False
    year_is: Literal["start", "end", "whole"] | None = None


def read_ledger(data_dir: Path) -> tuple[Entry, ...]:
    """In the order of their imports."""
    if not (data_dir / LEDGER).exists():
        return ()
    with read_json(data_dir / LEDGER) as stored:
        return tuple(map(_entry, stored))


def encode_ledger(entries: Sequence[Entry]) -> bytes:
    stored = [
        asdict(entry)
        | {"games": {g: " ".join(map(str, m)) for g, m in sorted(entry.games.items())}}
        for entry in entries
    ]
    return (json.dumps(stored, indent=1, ensure_ascii=False) + "\n").encode() if stored else b""


def _entry(stored: dict[str, Any]) -> Entry:
    if not re.fullmatch("[0-9a-f]*", stored["kept_as"]):
        raise ValueError("kept_as must be a hash")
    marks = {game: mark.split() for game, mark in stored["games"].items()}
    games = {game: Mark(int(size), *hashes) for game, (size, *hashes) in marks.items()}
    lists = {key: tuple(stored[key]) for key in ("gives", "players", "teams")}
    fields: dict[str, Any] = stored | lists | {"games": games}
    return Entry(**fields)
