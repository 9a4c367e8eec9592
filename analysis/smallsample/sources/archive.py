"""The rows of earlier imports, kept in `data/sources/` so that periods can be recounted."""

import io
from collections.abc import Collection
from pathlib import Path

import polars as pl

from smallsample.errors import SmallSampleError
from smallsample.sources.rows import LINES, PEOPLE, SCHEDULE, TRIPS

_SCHEMAS = {"lines": LINES, "trips": TRIPS, "people": PEOPLE, "schedule": SCHEDULE}


def read(data_dir: Path, name: str, seasons: Collection[str] = ("",)) -> pl.DataFrame:
    """One table, of some seasons or of the whole site. A fresh clone has none."""
    tables = [_SCHEMAS[name].to_frame()]
    for path in (data_dir / "sources" / season / f"{name}.parquet" for season in sorted(seasons)):
        try:
            if path.exists():
                tables.append(pl.read_parquet(path.read_bytes()).match_to_schema(_SCHEMAS[name]))
        except pl.exceptions.PolarsError as error:
            raise SmallSampleError(
                f"{path} is damaged. Delete it and try again: the tallies do not depend on it."
            ) from error
    return pl.concat(tables)


def encode(name: str, rows: pl.DataFrame, seasons: Collection[str] = ("",)) -> dict[str, bytes]:
    """The files that hold a table, by path. A season without rows loses its file."""
    files = {}
    for season in seasons:
        part, content = rows.filter(season=season) if season else rows, io.BytesIO()
        if part.height:
            part.select(*_SCHEMAS[name]).write_parquet(content)
        files[str(Path("sources", season, f"{name}.parquet"))] = content.getvalue()
    return files
