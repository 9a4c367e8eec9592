import gc
import shutil

import pytest
from filelock import FileLock
from tests.support.leagues import add_settings, coach_games, womens_league
from tests.support.nba import build_whole_site, keep_seasons, share
from tests.support.shortcuts import remembering_quarto
from tests.support.sites import (
    CHECKOUT,
    NBA_POSTS,
    copy_from_guide,
    run,
    team_games,
)

from smallsample.publish.posts import quarto

BUILT_SITES = ("nba_site", "built_team_site", "coach_site", "womens_site", "mid_season_site")
LONGEST = [CHECKOUT / "tests/pipeline/test_build.py", CHECKOUT / "tests/browser/test_pages.py"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests of a built site are slow. The files go in an order that keeps every worker busy."""
    needs = {item.path: set() for item in items}
    for item in items:
        named = [*item.fixturenames, *(mark.args[0] for mark in item.iter_markers("site"))]
        needs[item.path].update(name for name in named if name in BUILT_SITES)
        if {*named} & {*BUILT_SITES, "driver"} or item.get_closest_marker("release"):
            item.add_marker(pytest.mark.slow)
    # One starts on the whole site at once. The others that read it come when it is built.
    first = next((path for path, sites in needs.items() if sites == {"nba_site"}), None)
    turns = {
        path: 0 if path == first else 3 if "nba_site" in sites else 1 if sites else 2
        for path, sites in needs.items()
    }
    items.sort(key=lambda item: (turns[item.path], item.path not in LONGEST))


def pytest_configure(config):
    # As in a build's workers, whose jobs run here.
    gc.set_threshold(100_000)
    config.addinivalue_line("markers", "site(name): asks for this built site by name")


@pytest.fixture(scope="session", autouse=True)
def no_sampling_among_quick_tests(pytestconfig):
    """Which tests fit a model shows only once they run, so `make check` skips them there."""
    with pytest.MonkeyPatch.context() as patch:
        if pytestconfig.option.markexpr == "not slow":
            fit = "smallsample.inference.sampler.Sampler.fit"
            patch.setattr(fit, lambda *_, **__: pytest.skip("slow: it samples a model"))
        yield


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory, worker_id):
    """One for all the workers."""
    own = tmp_path_factory.getbasetemp()
    return own if worker_id == "master" else own.parent


@pytest.fixture(scope="session", autouse=True)
def quarto_renders_each_document_once(shared_folder):
    (store := shared_folder / "rendered").mkdir(exist_ok=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(quarto, "_run", remembering_quarto(quarto._run, store))
        yield


def built_once(build):
    """A fixture for the site that `build` makes in a folder, which all workers then share."""

    @pytest.fixture(scope="session", name=build.__name__)
    def site(shared_folder):
        folder = shared_folder / build.__name__
        with FileLock(folder.with_suffix(".lock")):
            if not folder.exists():
                (folder / "site").mkdir(parents=True)
                build(folder / "site")
        assert (folder / "site/_site").exists(), "Its build failed: see the first such test."
        return folder / "site"

    return site


def own_site(site, *files):
    run(site, "new", ".", "--empty")
    run(site, "import", *files)


@built_once
def nba_site(site):
    """The whole site."""
    build_whole_site(site)


@built_once
def mid_season_site(site):
    """Three weeks into the second of two NBA seasons, with no posts."""
    run(site, "new", ".")
    keep_seasons(site, "2024-25", "2025-26")
    share(site, "fits")
    add_settings(site, f"leave-out: {NBA_POSTS}")
    run(site, "build", "--as-of", "2025-11-15")


@built_once
def womens_site(site):
    own_site(site, *womens_league(site.parent))
    run(site, "build")


@built_once
def coach_site(site):
    """A coach's team of girls, with no setting but their gender."""
    own_site(site, coach_games(site.parent / "games.csv"))
    add_settings(site, "gender: feminine")
    run(site, "build")


@built_once
def built_team_site(site):
    """One small team with awkward names, and the post of the writing guide's walk-through."""
    own_site(site, team_games(site.parent / "games.csv"))
    copy_from_guide(site, "analysis/", "site/posts/league-free-throws/")
    (site / "first-build.log").write_text(run(site, "build").stderr)


@pytest.fixture
def team_site(built_team_site, tmp_path):
    """A copy of that site, caches included, for a test to change."""
    return shutil.copytree(built_team_site, tmp_path / "site")
