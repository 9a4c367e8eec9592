import os
import shutil
from pathlib import Path

import pytest
from tests.support.sites import BUNDLED_DATA_ENDS, CHECKOUT, copy_from_guide, run, team_games

BUILT_SITES = ("nba_site", "built_team_site")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests of a built site are slow. Tests that share a site, or else a file, share a worker."""
    for item in items:
        sites = [name for name in BUILT_SITES if name in item.fixturenames]
        if sites or "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)
        item.add_marker(pytest.mark.xdist_group(sites[0] if sites else item.module.__name__))


@pytest.fixture(scope="session", autouse=True)
def no_sampling_among_quick_tests(pytestconfig):
    """Which tests fit a model shows only once they run, so `make check` skips them there."""
    with pytest.MonkeyPatch.context() as patch:
        if pytestconfig.option.markexpr == "not slow":
            fit = "smallsample.inference.sampler.Sampler.fit"
            patch.setattr(fit, lambda *_, **__: pytest.skip("slow: it samples a model"))
        yield


@pytest.fixture(scope="session")
def nba_site(tmp_path_factory):
    """The whole site, built from the bundled data with the checkout's stored fits."""
    if built := os.environ.get("TEST_NBA_SITE"):
        return Path(built)
    site = tmp_path_factory.mktemp("nba")
    run(site, "new", ".")
    for folder in (CHECKOUT / "build/fits", site / "build"):
        folder.mkdir(parents=True, exist_ok=True)
    (site / "build/fits").symlink_to(CHECKOUT / "build/fits")
    run(site, "build", "--as-of", BUNDLED_DATA_ENDS)
    return site


@pytest.fixture(scope="session")
def built_team_site(tmp_path_factory):
    """One small team with awkward names, and the post of the writing guide's walk-through."""
    site = tmp_path_factory.mktemp("team")
    run(site, "new", ".", "--empty")
    run(site, "import", team_games(tmp_path_factory.mktemp("files") / "games.csv"))
    copy_from_guide(site, "analysis/", "site/posts/league-free-throws/")
    (site / "first-build.log").write_text(run(site, "build").stderr)
    return site


@pytest.fixture
def team_site(built_team_site, tmp_path):
    """A copy of that site, caches included, for a test to change."""
    return shutil.copytree(built_team_site, tmp_path / "site")
