"""What a reader waits for, in Chromium with the CPU throttled four times."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from bench.measuring import Rows, Workshop, against, median_of
from playwright.sync_api import Browser, Page, sync_playwright
from plotly.offline import get_plotlyjs
from tests.support.chromium import launch
from tests.support.hosting import hosted
from tests.support.reading import wait_for_controls

from smallsample.publish.output.assets import COMPILE_HINT

THROTTLE = 4
PLAYER = "en/players/201939/"
NOTE_FIRST_CHART = """new MutationObserver(() => {
  if (document.querySelector('.chart .js-line')) console.log(performance.now());
}).observe(document, {subtree: true, childList: true})"""
# Milliseconds from an action to the first frame that shows its result.
UNTIL_SHOWN = """async ([action, shown]) => {
  const frame = () => new Promise(next => requestAnimationFrame(() => setTimeout(next)));
  const started = performance.now();
  eval(action);
  do await frame(); while (!document.querySelector(shown));
  return performance.now() - started;
}"""
TYPE = "{{const i = document.querySelector('[role=combobox]'); i.value = '{}'; i.focus()}}"
ACTIONS = {
    "first search": (TYPE.format("ab"), "[role=option]"),
    "first search, misspelt": (TYPE.format("brunno cebab"), "[role=option]"),
    "sort a leaderboard": ("document.querySelector('[data-sort=name]').click()", "[aria-sort]"),
}


@contextmanager
def cold_page(browser: Browser) -> Iterator[Page]:
    with browser.new_context(viewport={"width": 390, "height": 800}) as context:
        page = context.new_page()
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
        yield page


def first_chart(workshop: Workshop) -> Rows:
    ours = workshop.nba[0] / "_site"
    swapped = shutil.copytree(ours, workshop.folder / "full-plotly")

    def load(browser: Browser, address: str) -> float:
        with cold_page(browser) as page:
            page.add_init_script(NOTE_FIRST_CHART)
            # Polling would load Playwright's own script into the page, and delay the chart.
            with page.expect_console_message(lambda said: said.type == "log") as drawn:
                page.goto(address + PLAYER, wait_until="commit")
            return float(drawn.value.text) / 1000

    def median(folder: Path) -> float:
        with sync_playwright() as playwright, hosted(folder) as address:
            return median_of(7, partial(load, launch(playwright), address))

    seconds = median(ours)
    yield "ours", f"{seconds:.2f} s", ""
    for name, hint in (("full plotly.js", ""), ("full plotly.js, with our hint", COMPILE_HINT)):
        (swapped / "assets/vendor/plotly-basic.min.js").write_text(hint + get_plotlyjs())
        full = median(swapped)
        yield (
            name,
            f"{full:.2f} s",
            f"{full / seconds:.1f} times" if hint else against(full / seconds, 5),
        )


def interactions(output: Path) -> dict[str, float]:
    def act(browser: Browser, address: str, action: tuple[str, str]) -> float:
        with cold_page(browser) as page:
            page.goto(f"{address}en/leaderboards/", wait_until="networkidle")
            wait_for_controls(page)
            return page.evaluate(UNTIL_SHOWN, list(action)) / 1000

    with sync_playwright() as playwright, hosted(output) as address:
        browser = launch(playwright)
        return {
            name: median_of(3, partial(act, browser, address, action))
            for name, action in ACTIONS.items()
        }
