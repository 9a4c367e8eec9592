"""Ten times the players, simulated."""

from bench.measuring import Rows, Workshop, timed
from tests.sources.made_up import write_league
from tests.support.sites import COMMAND

TEAMS = 30
YEARS = range(2015, 2026)
LIMIT = 12


def measure(workshop: Workshop) -> Rows:
    costs = []
    for teams in (TEAMS, 10 * TEAMS):
        site = workshop.site(f"teams-{teams}", "--empty")
        files = write_league(workshop.folder / f"files-{teams}", YEARS, teams=teams)
        imported = timed(site, COMMAND, "import", *files)
        costs.append((imported, built := workshop.make(site)))
        players = len(list(site.glob("_site/en/players/*/")))
        yield f"{players:,} players", f"import {imported}", f"build {built}"
    for name, (small, large) in zip(("import", "build"), zip(*costs, strict=True), strict=True):
        time, memory = large.seconds / small.seconds, large.gigabytes / small.gigabytes
        verdict = "meets" if max(time, memory) <= LIMIT else "MISSES"
        yield name, f"{time:.1f} times the time, {memory:.1f} the memory", f"{verdict} {LIMIT}"
