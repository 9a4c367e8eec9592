"""One stored CSV file, read and written. A shot that it has no columns for is not recorded."""

from bisect import bisect_left
from collections.abc import Mapping
from pathlib import Path

import polars as pl

from smallsample.tallies.checks import check_rows, damaged, refuse_conflict_marks
from smallsample.tallies.tables import COUNTS, Form


def read_files(paths: Mapping[str, Path], form: Form) -> pl.DataFrame:
    """Each season's file as one checked table, with every row's `season`, `file` and `line`."""
    parts = dict(zip(paths, _read([*paths.values()], form), strict=True))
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


def _read(paths: list[Path], form: Form) -> list[pl.DataFrame]:
    contents = [_content(path) for path in paths]
    files = [
        (path, text, _schema(path, text, form)) for path, text in zip(paths, contents, strict=True)
    ]
    try:
        scans = [pl.scan_csv(content, schema=schema) for _, content, schema in files]
        return pl.collect_all(scans, engine="streaming")
    except pl.exceptions.PolarsError:
        for file in files:
            _refuse_unreadable(*file)
        raise


def _content(path: Path) -> bytes:
    try:
        content = path.read_bytes()
    except FileNotFoundError as error:
        raise damaged(path, "it is missing") from error
    refuse_conflict_marks(path, content)
    return content


def _schema(path: Path, content: bytes, form: Form) -> pl.Schema:
    header = content.partition(b"\n")[0].decode("utf-8-sig", "replace").strip().split(",")
    names = [name.strip('"') for name in header]
    for name in names:
        if name not in form.columns or names.count(name) > 1:
            raise damaged(path, f"the column {name[:40]!r} is unknown or repeated", line=1)
    return pl.Schema({name: form.columns[name] for name in names})


def _refuse_unreadable(path: Path, content: bytes, schema: pl.Schema) -> None:
    """Polars does not say where it stopped, so halve the lines until the first bad one is left."""
    lines = content.splitlines(keepends=True)

    def fault(count: int) -> str:
        try:
            pl.read_csv(b"".join(lines[:count]), schema=schema)
        except pl.exceptions.PolarsError as error:
            return str(error).partition("\n")[0].rstrip(".")
        return ""

    if fault(len(lines)):
        line = bisect_left(range(len(lines)), True, lo=1, key=lambda count: bool(fault(count)))
        raise damaged(path, fault(line), line)
