"""The `smallsample` command. Each command imports what it needs, so that `--help` is quick."""

import os
import sys
from datetime import date
from pathlib import Path
from typing import Any

import click

from smallsample.basketball.calendar import parse_day
from smallsample.errors import SmallSampleError
from smallsample.project.console import debugging, show_messages
from smallsample.project.site import Site

as_of_option = click.option(
    "--as-of", type=parse_day, metavar="DATE", help="Use only the games up to this day."
)
cut_option = click.option(
    "--cut",
    "cuts",
    type=parse_day,
    metavar="DATE",
    multiple=True,
    help="Store one more period boundary, for --as-of or a post. May be repeated.",
)
replace_option = click.option(
    "--replace", is_flag=True, help="Replace the stored seasons, even with fewer games."
)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="smallsample", message="smallsample %(version)s")
def commands() -> None:
    """Is that shooting number real? Works on the site in the current folder."""


@commands.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--empty", is_flag=True, help="Start with no data, for another league or a team.")
def new(folder: Path, empty: bool) -> None:
    """Start a site of your own."""
    from smallsample.pipeline.new import new_site

    new_site(folder, empty=empty)


@commands.command()
@click.argument("path")
def copy(path: str) -> None:
    """Copy a bundled template, style, script, study or post into the site, to edit."""
    from smallsample.pipeline.copying import copy_bundled

    copy_bundled(Site.at("."), path)


@commands.command()
def upgrade() -> None:
    """Move a site made by `new` to this version, keeping what is yours."""
    from smallsample.pipeline.upgrade import upgrade_site

    upgrade_site(Site.at("."))


@commands.command("import")
@click.argument("files", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--season", help="The season of files that do not say, such as 2024-25.")
@click.option("--league", help="The league's name, where the files do not say.")
@click.option("--player", metavar="NAME", help="The player of a file that has no such column.")
@click.option(
    "--column",
    "columns",
    metavar="FIELD=HEADER",
    multiple=True,
    help="The header that holds a field, as in 3pm=x3p. May be repeated.",
)
@click.option(
    "--phase", type=click.Choice(["regular", "playoffs"]), help="Of rows that do not say."
)
@click.option(
    "--date-order", type=click.Choice(["dmy", "mdy", "ymd"]), help="How to read 01/02/25."
)
@click.option(
    "--year-is",
    type=click.Choice(["start", "end", "whole"]),
    help="Whether season 2016 is 2016-17, 2015-16 or just 2016.",
)
@click.option("--add", is_flag=True, help="These are new tables: the stored ones stay.")
@click.option("--corrected", is_flag=True, help="These take the place of the tables they resemble.")
@click.option(
    "--earlier", is_flag=True, help="The files are totals from before this league, such as college."
)
@cut_option
@replace_option
def import_(
    files: tuple[Path, ...],
    columns: tuple[str, ...],
    earlier: bool,
    cuts: tuple[date, ...],
    **given: Any,
) -> None:
    """Read source files and update the tallies."""
    from smallsample.sources.headers import parse_columns
    from smallsample.sources.importing import import_files
    from smallsample.sources.options import Intent, Options

    if not (files or cuts):
        raise click.UsageError("Name the files to import.")
    flags: tuple[Intent, ...] = ("add", "corrected", "replace")
    passed = [flag for flag in flags if given.pop(flag)]
    if len(passed) > 1:
        raise click.UsageError("Pass only one of --add, --corrected and --replace.")
    options, intent = Options(columns=parse_columns(columns), **given), next(iter(passed), None)
    import_files(Site.at(".").data, files, options, cuts=cuts, intent=intent, earlier=earlier)


@commands.command()
@click.argument("seasons", nargs=-1)
@cut_option
@replace_option
def fetch(seasons: tuple[str, ...], cuts: tuple[date, ...], replace: bool) -> None:
    """Download and import the newest season, or named ones such as 2014-15."""
    from smallsample.project.settings import load_settings
    from smallsample.sources.fetching import fetch_seasons

    site = Site.at(".")
    settings = load_settings(site).smallsample
    base_url, league = settings.fetch_url.rstrip("/"), settings.league
    fetch_seasons(site.data, seasons, base_url=base_url, league=league, cuts=cuts, replace=replace)


@commands.command()
@as_of_option
def build(as_of: date | None) -> None:
    """Fit what changed and write _site/."""
    from smallsample.pipeline.build import build_site

    build_site(Site.at("."), as_of)


@commands.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
def serve(port: int) -> None:
    """Serve _site/ on this computer, and rebuild and reload on edits."""
    from smallsample.pipeline.serve import serve_site

    serve_site(Site.at("."), port)


@commands.command()
@as_of_option
@click.option("--playoffs", is_flag=True, help="Count the playoffs, not the regular season.")
@click.option("--teams", is_flag=True, help="Count by team, for and against, not by player.")
def counts(as_of: date | None, playoffs: bool, teams: bool) -> None:
    """Print makes and attempts by player, season and shot, as CSV."""
    from smallsample.api import load
    from smallsample.publish.output.spreadsheet import safe_csv

    tallies = load().until(as_of, exact_playoffs=playoffs) if as_of else load()
    count = tallies.team_counts if teams else tallies.season_counts
    click.echo(safe_csv(count(playoffs=playoffs)).encode(), nl=False)


@commands.command()
@as_of_option
def forecast(as_of: date | None) -> None:
    """Print each player's chance of making an attempt in the rest of the season, as CSV."""
    from smallsample import api
    from smallsample.publish.output.spreadsheet import safe_csv

    click.echo(safe_csv(api.forecast(as_of=as_of)).encode(), nl=False)


def main() -> None:
    show_messages()
    # The matrices are small and the work is already parallel: more BLAS threads only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        commands()
    except Exception as error:
        if debugging():
            raise
        sys.exit(f"Error: {_explain(error)}")


def _explain(error: Exception) -> str:
    if isinstance(error, SmallSampleError):
        return str(error)
    if isinstance(error, OSError) and error.errno:
        cause = f"{error.filename or 'A file'}: {os.strerror(error.errno)}"
        return f"{cause}. Check the path, its permissions and the free disk space, then try again."
    return (
        f"{type(error).__name__}: {error}\n"
        "This is unexpected. Run again with SMALLSAMPLE_DEBUG=1 to see where it happened."
    )
