"""One stored CSV file, read and written. A shot that it has no columns for is not recorded."""

from bisect import bisect_left
from collections.abc import Mapping
from pathlib import Path

import polars as pl

from smallsample.errors import SmallSampleError
from smallsample.tallies.checks import check_rows, damaged, refuse_conflict_marks
from smallsample.tallies.tables import COUNTS, Form


def read_files(paths: Mapping[str, Path], form: Form) -> pl.DataFrame:
    """Each season's file as one checked table, with every row's `season`, `file` and `line`."""
    parts = {season: _read(path, form) for season, path in paths.items()}
    heights = pl.DataFrame(
        [(season, str(paths[season]), part.height) for season, part in parts.items()],
        schema={"season": pl.String, "file": pl.Enum(map(str, paths.values())), "rows": pl.Int64},
        orient="row",
    )
    origins = heights.filter(pl.col("rows") > 0).select(
        "season", "file", line=pl.int_ranges(2, pl.col("rows") + 2)
    )
    rows = (
        pl.concat([form.columns.to_frame(), *parts.values()], how="diagonal", rechunk=True)
        .hstack(origins.explode("line"))
        .remove(pl.all_horizontal(pl.col(form.columns.names()).is_null()))
    )
    if "team" in form.columns:
        rows = rows.with_columns(pl.col("team").fill_null(""))
    check_rows(rows, form)
    return rows


def write(rows: pl.DataFrame, form: Form) -> bytes:
    unrecorded = {c for c in COUNTS if c in form.columns and rows[c].null_count() == rows.height}
    return rows.select(c for c in form.columns if c not in unrecorded).write_csv().encode()


def _read(path: Path, form: Form) -> pl.DataFrame:
    try:
        content = path.read_bytes()
    except FileNotFoundError as error:
        raise damaged(path, "it is missing") from error
    refuse_conflict_marks(path, content)
    header = content.partition(b"\n")[0].decode("utf-8-sig", "replace").strip().split(",")
    for column in header:
        if column not in form.columns or header.count(column) > 1:
            raise damaged(path, f"the column {column[:40]!r} is unknown or repeated", line=1)
    schema = {column: form.columns[column] for column in header}
    try:
        return pl.read_csv(content, schema=schema)
    except pl.exceptions.PolarsError as error:
        raise _find_fault(path, content, schema, error) from error


def _find_fault(
    path: Path, content: bytes, schema: Mapping[str, pl.DataType], error: Exception
) -> SmallSampleError:
    """Polars does not say where it stopped, so halve the lines until the first bad one is left."""
    lines = content.splitlines(keepends=True)

    def is_unreadable(count: int) -> bool:
        try:
            pl.read_csv(b"".join(lines[:count]), schema=schema)
        except pl.exceptions.PolarsError:
            return True
        return False

    line = bisect_left(range(len(lines)), True, lo=2, key=is_unreadable)
    return damaged(path, str(error).partition("\n")[0].rstrip("."), line)
