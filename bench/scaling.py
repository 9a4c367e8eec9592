"""Ten times the players, simulated, with every shot's location."""

from pathlib import Path

from bench.measuring import Rows, Workshop, timed
from tests.sources.made_up import season
from tests.sources.made_up_shots import located
from tests.support.sites import COMMAND

TEAMS = 30
YEARS = range(2016, 2027)
"""They run past the days that the posts are pinned to, so that those are built too."""
LIMIT = 12


def measure(workshop: Workshop) -> Rows:
    costs = []
    for teams in (TEAMS, 10 * TEAMS):
        site = workshop.site(f"teams-{teams}", "--empty")
        files = _write_files(workshop.folder / f"files-{teams}", teams)
        imported = timed(site, COMMAND, "import", files)
        costs.append((imported, built := workshop.make(site)))
        players = len(list(site.glob("_site/en/players/*/")))
        yield f"{players:,} players", f"import {imported}", f"build {built}"
    for name, (small, large) in zip(("import", "build"), zip(*costs, strict=True), strict=True):
        time, memory = large.seconds / small.seconds, large.gigabytes / small.gigabytes
        verdict = "meets" if max(time, memory) <= LIMIT else "MISSES"
        yield name, f"{time:.1f} times the time, {memory:.1f} the memory", f"{verdict} {LIMIT}"


def _write_files(folder: Path, teams: int) -> Path:
    folder.mkdir()
    for year in YEARS:
        played = season(year, teams=teams, games=82)
        shots = located(played)
        shots.game_log().write_csv(folder / f"game_logs_{year}.csv")
        shots.throws().write_parquet(folder / f"free_throws_{year}.parquet")
        shots.shot_chart().write_parquet(folder / f"shots_{year}.parquet")
        played.player_list().write_csv(folder / f"players_{year}.csv")
    return folder
