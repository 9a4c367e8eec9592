"""The rows of earlier imports, kept in `data/sources/` so that periods can be recounted.

Git moves the tallies and not these rows, so a game's rows are used only while their fingerprint is
the one in the tallies, and a table's only while the ledger lists their hash.
"""

import io
from collections.abc import Collection, Mapping
from pathlib import Path

import polars as pl

from smallsample.errors import SmallSampleError
from smallsample.sources.fingerprints import fingerprints
from smallsample.sources.rows import (
    FIELD_GOAL_EVENTS,
    LINES,
    PEOPLE,
    SCHEDULE,
    TRIPS,
    GameRows,
    Rows,
    among,
    conform,
)
from smallsample.tallies.ledger import Entry
from smallsample.tallies.store import folder
from smallsample.tallies.tables import FINGERPRINTS, Counted

_GAME_ROWS = {"lines": LINES, "trips": TRIPS, "field_goals": FIELD_GOAL_EVENTS}
_SCHEMAS = _GAME_ROWS | {
    "people": PEOPLE,
    "schedule": SCHEDULE,
    "playoffs": pl.Schema({"game_id": str}),
}


def read(data_dir: Path, name: str, folders: Collection[str] = ("",)) -> pl.DataFrame:
    """One table, from some seasons' folders or of the whole site. A fresh clone has none."""
    tables = [_SCHEMAS[name].to_frame()]
    for path in (data_dir / _path(name, one) for one in sorted(folders)):
        try:
            if path.exists():
                tables.append(conform(pl.read_parquet(path.read_bytes()), _SCHEMAS[name]))
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
            raise SmallSampleError(
                f"{path} is damaged. Delete it and try again: the tallies do not depend on it."
            ) from error
    return pl.concat(tables)


def read_table(data_dir: Path, entry: Entry) -> Rows | None:
    """The rows of a table in the ledger, if this clone has seen it, without their seasons."""
    place = [f"tables/{entry.kept_as}"]
    games = GameRows(*(read(data_dir, name, place) for name in _GAME_ROWS))
    if not (entry.kept_as and games):
        return None
    games = games.map(lambda rows: rows.with_columns(season=pl.lit(None, pl.String)))
    playoffs = frozenset(read(data_dir, "playoffs", place)["game_id"])
    return Rows(entry.name, "", games=games, playoff_games=playoffs)


def encode_table(kept_as: str, table: Rows) -> dict[str, bytes]:
    playoffs = pl.DataFrame([sorted(table.playoff_games)], _SCHEMAS["playoffs"], orient="col")
    parts = dict(zip(_GAME_ROWS, table.games, strict=True)) | {"playoffs": playoffs}
    files = (encode(name, rows, f"tables/{kept_as}") for name, rows in parts.items() if rows.height)
    return {path: content for file in files for path, content in file.items()}


def read_games(
    data_dir: Path, old: Counted, playoffs: bool, renamed: Mapping[str, str] | None = None
) -> GameRows:
    """The kept rows of these tallies' games, with the tallies' dates and seasons."""
    kept_under = {new: was for was, new in (renamed or {}).items()}
    folders = [folder(kept_under.get(season, season), playoffs) for season in old.seasons]
    return _dated(GameRows(*(read(data_dir, name, folders) for name in _GAME_ROWS)), old.games)


def read_counted(
    data_dir: Path, old: Counted, playoffs: bool, renamed: Mapping[str, str] | None = None
) -> GameRows:
    """Those of them that the tallies were counted from."""
    if not (kept := read_games(data_dir, old, playoffs, renamed)):
        return kept
    held = fingerprints(kept, old.games.drop_nulls("box_rows")["game_id"])
    return _matching(kept, held, old.games)


def still_counted(
    rows: GameRows, hashed: pl.DataFrame, kept: GameRows, before: pl.DataFrame, games: pl.DataFrame
) -> GameRows:
    """For each game, the version that is now counted: the merged rows, or those kept before."""
    merged = _matching(rows, hashed, games)
    pairs = zip(_matching(kept, before, games), merged, strict=True)
    earlier = GameRows(*(old.remove(among(new["game_id"])) for old, new in pairs))
    return GameRows.concat([merged, _dated(earlier, games)])


def encode(name: str, rows: pl.DataFrame, folder: str = "") -> dict[str, bytes]:
    """The file that holds a table, by path. One without rows is deleted."""
    content = io.BytesIO()
    if rows.height:
        rows.select(*_SCHEMAS[name]).write_parquet(content, compression_level=1, statistics=False)
    return {_path(name, folder): content.getvalue()}


def encode_games(rows: GameRows, seasons: Collection[str], playoffs: bool) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for name, kind in zip(_GAME_ROWS, rows, strict=True):
        for season in seasons:
            files |= encode(name, kind.filter(season=season), folder(season, playoffs))
    return files


def _path(name: str, folder: str) -> str:
    return Path("sources", folder, f"{name}.parquet").as_posix()


def _dated(rows: GameRows, games: pl.DataFrame) -> GameRows:
    when = games.select(*SCHEDULE)
    return rows.map(
        lambda kind: kind.drop("season", "date").join(when, on="game_id", maintain_order="left")
    )


def _matching(rows: GameRows, hashed: pl.DataFrame, games: pl.DataFrame) -> GameRows:
    return GameRows(
        *(
            kind.filter(among(hashed.join(games, on=["game_id", column], how="semi")["game_id"]))
            for kind, column in zip(rows, FINGERPRINTS, strict=True)
        )
    )
