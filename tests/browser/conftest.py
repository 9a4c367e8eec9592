from contextlib import ExitStack
from functools import cache, partial

import pytest
from playwright.sync_api import expect, sync_playwright
from tests.support.chromium import launch_lightest
from tests.support.hosting import hosted
from tests.support.reading import wait_for_controls
from tests.support.tools import node_modules

expect.set_options(timeout=20_000)
DRAWN = (
    "[...document.querySelectorAll('.chart')].every(c => !c.clientWidth || c.querySelector('svg'))"
)


@pytest.fixture(scope="package")
def driver():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(driver):
    return launch_lightest(driver)


@pytest.fixture(scope="package")
def host():
    """A built site's address. Its server outlives every page, which may load a font at any time."""
    with ExitStack() as servers:
        yield cache(lambda site, *prefix: servers.enter_context(hosted(site / "_site", *prefix)))


@pytest.fixture(scope="package")
def base(host, nba_site):
    return host(nba_site)


@pytest.fixture(scope="package")
def axe():
    return node_modules() / "axe-core/axe.min.js"


@pytest.fixture
def visit_at(browser):
    """Open a page with its charts drawn. Any console error or outside request fails the test."""
    problems, contexts = [], []

    def open_page(path, *, at, width=1280, status=200, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": 800}, **options))
        page = contexts[-1].new_page()
        origin = at[: at.index("/", len("http://"))]
        page.on("pageerror", problems.append)
        page.on("dialog", problems.append)
        page.on("request", lambda r: r.url.startswith(origin) or problems.append(r.url))
        if status == 200:
            page.on("console", lambda said: said.type == "error" and problems.append(said.text))
        assert page.goto(at + path, wait_until="networkidle").status == status
        if options.get("java_script_enabled", True):
            page.wait_for_function(DRAWN)
            if status == 200:
                wait_for_controls(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def visit(visit_at, base):
    """The same, on the bundled site."""
    return partial(visit_at, at=base)
