"""`make bench`: every measured figure in docs/measurements.md. `ONLY=builds` picks sections."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import browser, builds, commands, fits, scaling, small_teams
from bench.measuring import Workshop

SECTIONS = {
    "builds": builds.measure,
    "fits": fits.measure,
    "small-teams": small_teams.measure,
    "scaling": scaling.measure,
    "first-chart": browser.first_chart,
    "commands": commands.measure,
}


def main(wanted: list[str]) -> None:
    if unknown := set(wanted) - set(SECTIONS):
        sys.exit(f"Error: no section {min(unknown)}. Choose from: {', '.join(SECTIONS)}.")
    with TemporaryDirectory(prefix="smallsample-bench-") as folder:
        workshop = Workshop(Path(folder))
        for name in wanted or SECTIONS:
            print(f"\n## {name}\n", flush=True)
            for row in SECTIONS[name](workshop):
                print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
