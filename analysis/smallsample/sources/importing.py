"""`smallsample import`: from files to updated tallies, all or nothing."""

import dataclasses
import logging
from collections.abc import Sequence
from datetime import date
from pathlib import Path

import polars as pl

from smallsample.basketball.seasons import named_season
from smallsample.errors import SmallSampleError
from smallsample.project.cache import files_under
from smallsample.sources.dates import DateOrder
from smallsample.sources.earlier import add_careers, read_earlier
from smallsample.sources.layouts import read_file
from smallsample.sources.rows import Options, Rows
from smallsample.sources.update import updated_files
from smallsample.tallies.store import read_stored
from smallsample.tallies.transaction import COMMITTED, DRAFT, LOCK, commit, locked

log = logging.getLogger(__name__)

NOT_FOR_GIT = "".join(f"/{name}\n" for name in ("sources", LOCK, DRAFT, COMMITTED)).encode()
"""The sources' terms allow publishing counts, not their rows."""


def import_files(
    data_dir: Path,
    files: Sequence[Path],
    *,
    season: str | None = None,
    cuts: Sequence[date] = (),
    league: str | None = None,
    date_order: DateOrder | None = None,
    replace: bool = False,
    earlier: bool = False,
) -> None:
    """Update the tallies from files, or from every file in a folder."""
    options = Options(season and named_season(season), league, date_order)
    paths = {
        path
        for given in files
        for path in (dict(files_under(given)).values() if given.is_dir() else [given])
    }
    if earlier and paths:
        # Here `league` could only name the earlier league, which is not stored.
        import_rows(data_dir, [], cuts=cuts, replace=replace, careers=read_earlier(sorted(paths)))
        return
    tables = [rows for path in sorted(paths) for rows in read_file(path, options)]
    if files and all(table.is_empty for table in tables):
        raise SmallSampleError("These files hold no regular-season or playoff rows to count.")
    import_rows(data_dir, tables, cuts=cuts, league=league, replace=replace)


def import_rows(
    data_dir: Path,
    tables: Sequence[Rows],
    *,
    cuts: Sequence[date] = (),
    league: str | None = None,
    replace: bool = False,
    careers: pl.DataFrame | None = None,
) -> None:
    """Update the tallies from tables that have been read."""
    tables = sorted((table for table in tables if not table.is_empty), key=Rows.precedence)
    data_dir.mkdir(parents=True, exist_ok=True)
    with locked(data_dir):
        stored = read_stored(data_dir)
        if careers is not None:
            stored = dataclasses.replace(stored, earlier=add_careers(stored, careers, replace))
        files = updated_files(data_dir, stored, tables, cuts, league, replace)
        changed = commit(data_dir, files | {".gitignore": NOT_FOR_GIT})
    if any(name.startswith("tallies/") for name in changed):
        log.info("Updated the tallies in %s.", data_dir)
    else:
        log.info("The tallies are unchanged.")
