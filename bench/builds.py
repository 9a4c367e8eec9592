"""Each kind of build, beside the baseline."""

import shutil
from itertools import count
from pathlib import Path

from bench.baseline import PAGES, baseline_seconds
from bench.floors import floors
from bench.measuring import Rows, Workshop, against, median_of, timed
from tests.sources.made_up import season
from tests.support.sites import COMMAND

from smallsample.tallies import load_tallies


def measure(workshop: Workshop) -> Rows:
    built, cold = workshop.nba
    each, pages = baseline_seconds(built, workshop.folder / "baseline")
    baseline = each * pages
    yield f"baseline: {each:.3f} s a page over {PAGES}, times {pages}", f"{baseline:.0f} s", ""
    yield "`make` with no caches", str(cold), against(baseline / cold.seconds, 25)

    def pages_only() -> float:
        for entry in [*built.glob("build/cache/part-*"), *built.glob("build/cache/quarto-*")]:
            shutil.rmtree(entry)
        shutil.rmtree(built / "_site")
        return workshop.make(built).seconds

    edits = count()

    timed(built, COMMAND, "copy", "site/posts/warm-up")
    workshop.make(built)

    def after_an_edit() -> float:
        with (built / "site/posts/warm-up/en.qmd").open("a") as post:
            post.write(f"\nEdit {next(edits)}.\n")
        return workshop.make(built).seconds

    for name, build, target in [
        ("all pages, from exported summaries", pages_only, 200),
        ("after an edit to one post's text", after_an_edit, 1100),
    ]:
        seconds = median_of(3, build)
        yield name, f"{seconds:.1f} s", against(baseline / seconds, target)
    unchanged = median_of(5, lambda: workshop.make(built).seconds)
    yield (
        "`make` with nothing changed",
        f"{unchanged:.2f} s",
        "meets 1 s" if unchanged < 1 else "MISSES 1 s",
    )
    yield from floors(built / "_site", workshop.folder / "hugo")
    daily = _daily(workshop, built)
    yield "the daily rebuild", f"{daily:.1f} s", against(baseline / daily, 300)


def _daily(workshop: Workshop, site: Path) -> float:
    """Made-up games of the next season: a week of them built, then each of three more, timed."""
    year = max(load_tallies(site / "data").periods["year"]) + 1
    played = season(year, teams=30, games=7)
    days = iter(played.box["GAME_DATE"].unique().sort()[-4:])
    log, throws = workshop.folder / "log.csv", workshop.folder / "throws.parquet"

    def one_more_day() -> float:
        so_far = played.until(next(days))
        so_far.game_log().write_csv(log)
        so_far.play_by_play_v2().write_parquet(throws)
        timed(site, COMMAND, "import", log, throws)
        return workshop.make(site).seconds

    one_more_day()
    return median_of(3, one_more_day)
