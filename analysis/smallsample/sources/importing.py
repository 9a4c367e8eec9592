"""`smallsample import`: from files to updated tallies, all or nothing."""

import dataclasses
import logging
from collections.abc import Sequence
from datetime import date
from pathlib import Path

import polars as pl

from smallsample.basketball.seasons import named_season, spans_new_year
from smallsample.errors import SmallSampleError
from smallsample.project.cache import files_under
from smallsample.sources.earlier import add_careers, read_earlier
from smallsample.sources.headers import position_of
from smallsample.sources.layouts import read_file
from smallsample.sources.migration import with_fingerprints
from smallsample.sources.options import Intent, Options
from smallsample.sources.packing import may_be_table
from smallsample.sources.report import Omissions
from smallsample.sources.rows import Rows
from smallsample.sources.table import UnknownLayoutError
from smallsample.sources.update import updated_files
from smallsample.tallies.ledger import read_ledger
from smallsample.tallies.manifest import read_manifest
from smallsample.tallies.store import read_stored
from smallsample.tallies.transaction import COMMITTED, DRAFT, LOCK, commit, locked

log = logging.getLogger(__name__)

NOT_FOR_GIT = "".join(f"/{name}\n" for name in ("sources", LOCK, DRAFT, COMMITTED)).encode()
"""The sources' terms allow publishing counts, not their rows."""


def import_files(
    data_dir: Path,
    files: Sequence[Path],
    options: Options | None = None,
    *,
    cuts: Sequence[date] = (),
    intent: Intent | None = None,
    earlier: bool = False,
) -> None:
    """Update the tallies from files, or from every file in a folder."""
    options, omissions = _for_site(options or Options(), data_dir), Omissions()
    paths = _paths(files, omissions)
    careers, tables, unknown = None, [], []
    if earlier and paths:
        careers = read_earlier(paths, options, omissions)
    for path in () if earlier else paths:
        try:
            tables += read_file(path, options, omissions)
        except UnknownLayoutError as error:
            if path in files:
                raise
            unknown.append(error)
    if unknown and not tables:
        raise unknown[0]
    for reason in unknown:
        omissions.pass_over(reason)
    for header in filter(None, options.columns.values()):
        if position_of(header, list(omissions.headers)) is None:
            raise SmallSampleError(f"--column names {header!r}, and no table has that header.")
    if files and careers is None and all(table.is_empty for table in tables):
        raise SmallSampleError("These files hold no regular-season or playoff rows to count.")
    # Beside earlier totals `league` could only name the earlier league, which is not stored.
    league = None if earlier else options.league
    import_rows(
        data_dir, tables, omissions, cuts=cuts, league=league, intent=intent, careers=careers
    )


def import_rows(
    data_dir: Path,
    tables: Sequence[Rows],
    omissions: Omissions,
    *,
    cuts: Sequence[date] = (),
    league: str | None = None,
    intent: Intent | None = None,
    careers: pl.DataFrame | None = None,
) -> None:
    """Update the tallies from tables that have been read."""
    tables = sorted((table for table in tables if not table.is_empty), key=Rows.precedence)
    data_dir.mkdir(parents=True, exist_ok=True)
    with locked(data_dir):
        stored = with_fingerprints(data_dir, read_stored(data_dir))
        if careers is not None:
            overwrite = intent in ("replace", "corrected")
            stored = dataclasses.replace(stored, earlier=add_careers(stored, careers, overwrite))
        files = updated_files(
            data_dir, stored, tables, cuts=cuts, league=league, intent=intent, omissions=omissions
        )
        changed = commit(data_dir, files | {".gitignore": NOT_FOR_GIT})
        manifest = read_manifest(data_dir)
    omissions.report()
    if not (manifest.seasons or manifest.playoffs):
        log.info("There are no counts yet: these files are kept for the games that need them.")
    elif any(name.startswith("tallies/") for name in changed):
        log.info("Updated the tallies in %s.", data_dir)
    else:
        log.info("The tallies are unchanged.")


def _for_site(options: Options, data_dir: Path) -> Options:
    """The options, with what the site already knows."""
    manifest, ledger = read_manifest(data_dir), read_ledger(data_dir)
    named = not all(entry.seasons_from_dates for entry in ledger) or not ledger
    one_year = named and any(not spans_new_year(season) for season in manifest.seasons)
    return dataclasses.replace(
        options,
        season=options.season and named_season(options.season),
        year_is=options.year_is or ("whole" if one_year else None),
        site_league=manifest.league,
        years_were={entry.name: entry.year_is for entry in ledger if entry.year_is},
    )


def _paths(files: Sequence[Path], omissions: Omissions) -> list[Path]:
    paths = set()
    for given in files:
        for name, path in files_under(given) if given.is_dir() else [("", given)]:
            if may_be_table(name):
                paths.add(path)
            else:
                omissions.pass_over(f"{name}: it is no table.")
    return sorted(paths)
