"""Every other interface, on one small team and on thirty seasons."""

import sys
from pathlib import Path

from bench.browser import interactions
from bench.measuring import Rows, Workshop, timed
from bench.serving import edit_to_page
from tests.sources.data_folder import REAL
from tests.sources.made_up import Season, season, write_league, write_team
from tests.sources.release_server import ReleaseServer
from tests.support.sites import COMMAND

from smallsample.basketball.seasons import season_label

YEARS = range(1996, 2026)
MOST_SECONDS, MOST_GIGABYTES = 15, 2


def measure(workshop: Workshop) -> Rows:
    small = _times(workshop, "team", [write_team(workshop.folder / "team.csv")], [season(2024)])
    files = write_league(workshop.folder / "thirty-files", YEARS)
    large = _times(workshop, "thirty", files, [season(year, teams=30, games=82) for year in YEARS])
    yield "", "one small team", "thirty seasons"
    for name in small:
        yield name, f"{small[name]:.2f} s", f"{large[name]:.2f} s"
    yield "a coach's first `import` and `build`", f"{_first_build(workshop):.1f} s", ""
    if REAL.is_dir():
        yield _bundled_import(workshop)


def _first_build(workshop: Workshop) -> float:
    site, games = workshop.site("coach", "--empty"), write_team(workshop.folder / "coach.csv")
    return sum(timed(site, COMMAND, *words).seconds for words in (["import", games], ["build"]))


def _bundled_import(workshop: Workshop) -> tuple[str, ...]:
    """The files that the bundled tallies are counted from, where they are at hand."""
    files = (REAL / name for name in ("nba", "nba-shots", "nba-playoffs"))
    cost = timed(workshop.site("bundled", "--empty"), COMMAND, "import", *files)
    verdict = (
        "meets" if cost.seconds < MOST_SECONDS and cost.gigabytes < MOST_GIGABYTES else "MISSES"
    )
    return (
        "`import`, 2.3 million shots",
        "",
        f"{cost} ({verdict} {MOST_SECONDS} s, {MOST_GIGABYTES} GB)",
    )


def _times(
    workshop: Workshop, name: str, files: list[Path], seasons: list[Season]
) -> dict[str, float]:
    site, fetching = workshop.site(name, "--empty"), workshop.site(f"{name}-fetched", "--empty")
    python = sys.executable, "-c"
    commands: dict[str, list[str | Path]] = {
        "`--help`": [COMMAND, "--help"],
        "`import`": [COMMAND, "import", *files],
        "`counts`": [COMMAND, "counts"],
        "`forecast`, with its fit": [COMMAND, "forecast"],
        "`forecast` again": [COMMAND, "forecast"],
        "Python, `load()`": [*python, "import smallsample as s; s.load()"],
        "Python, a stored `fit()`": [*python, "import smallsample as s; s.fit('skill')"],
        "`build`, after that fit": [COMMAND, "build"],
        "`counts --teams`": [COMMAND, "counts", "--teams"],
        "`copy`": [COMMAND, "copy", "templates/about.html"],
    }
    times = {label: timed(site, *command).seconds for label, command in commands.items()}
    labels = [season_label(one.year) for one in seasons]
    with ReleaseServer(*seasons) as server:
        (fetching / "_quarto.yml").write_text(f"smallsample: {{fetch-url: {server.base_url}}}")
        for label in ("`fetch`, from loopback", "`fetch`, nothing new"):
            times[label] = timed(fetching, COMMAND, "fetch", *labels).seconds
    return times | interactions(site / "_site") | edit_to_page(site)
