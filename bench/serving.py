"""Under `serve`, from saving a style or a script to an open page showing it."""

import subprocess
import time
from itertools import count
from pathlib import Path

from bench.measuring import median_of
from playwright.sync_api import sync_playwright
from tests.support.chromium import launch
from tests.support.sites import COMMAND

MARK = "getComputedStyle(document.documentElement).getPropertyValue('--edit') == {}"
EDITS = {
    "site/styles/10-base.css": ":root {{ --edit: {}; }}",
    "site/scripts/main.js": "document.documentElement.style.setProperty('--edit', {});",
}


def edit_to_page(site: Path) -> dict[str, float]:
    for name in EDITS:
        subprocess.run([COMMAND, "copy", name], cwd=site, check=True, capture_output=True)
    command, edits = [COMMAND, "serve", "--port", "0"], count(1)
    with (
        subprocess.Popen(command, cwd=site, stderr=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
    ):

        def built() -> str:
            return next(line for line in server.stderr if line.startswith("Serving")).split()[1]

        def edit(name: str) -> float:
            number, started = next(edits), time.perf_counter()
            with (site / name).open("a") as file:
                print(EDITS[name].format(number), file=file)
            page.wait_for_function(MARK.format(number), polling=20)
            seconds = time.perf_counter() - started
            built()
            return seconds

        try:
            page = launch(playwright).new_page()
            page.goto(f"{built()}en/")
            return {
                f"`serve`, an edit to a {Path(name).parent.name[:-1]}": median_of(
                    3, lambda name=name: edit(name)
                )
                for name in EDITS
            }
        finally:
            server.terminate()
