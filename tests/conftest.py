import os
import shutil
from pathlib import Path

import pytest
from tests.support.leagues import add_settings, squad_games, womens_league
from tests.support.sites import (
    BUNDLED_DATA_ENDS,
    CHECKOUT,
    NBA_POSTS,
    copy_from_guide,
    run,
    team_games,
)

BUILT_SITES = ("nba_site", "built_team_site", "squad_site", "womens_site", "mid_season_site")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests of a built site are slow. Tests that share a site, or else a file, share a worker."""
    for item in items:
        named = [*item.fixturenames, *(mark.args[0] for mark in item.iter_markers("site"))]
        sites = [name for name in BUILT_SITES if name in named]
        if sites or "browser" in item.fixturenames:
            item.add_marker(pytest.mark.slow)
        item.add_marker(pytest.mark.xdist_group(sites[0] if sites else item.module.__name__))


def pytest_configure(config):
    config.addinivalue_line("markers", "site(name): asks for this built site by name")


@pytest.fixture(scope="session", autouse=True)
def no_sampling_among_quick_tests(pytestconfig):
    """Which tests fit a model shows only once they run, so `make check` skips them there."""
    with pytest.MonkeyPatch.context() as patch:
        if pytestconfig.option.markexpr == "not slow":
            fit = "smallsample.inference.sampler.Sampler.fit"
            patch.setattr(fit, lambda *_, **__: pytest.skip("slow: it samples a model"))
        yield


def bundled_site(folder):
    """A new site with the bundled data and the checkout's stored fits."""
    run(folder, "new", ".")
    for fits in (CHECKOUT / "build/fits", folder / "build"):
        fits.mkdir(parents=True, exist_ok=True)
    (folder / "build/fits").symlink_to(CHECKOUT / "build/fits")
    return folder


def own_site(folder, *files):
    run(folder, "new", ".", "--empty")
    run(folder, "import", *files)
    return folder


@pytest.fixture(scope="session")
def nba_site(tmp_path_factory):
    """The whole site. TEST_NBA_SITE names one that is built already, such as the checkout."""
    if built := os.environ.get("TEST_NBA_SITE"):
        return Path(built)
    site = bundled_site(tmp_path_factory.mktemp("nba"))
    run(site, "build", "--as-of", BUNDLED_DATA_ENDS)
    return site


@pytest.fixture(scope="session")
def mid_season_site(tmp_path_factory):
    """Three weeks into a season, with no posts."""
    site = bundled_site(tmp_path_factory.mktemp("november"))
    add_settings(site, f"leave-out: {NBA_POSTS}")
    run(site, "build", "--as-of", "2025-11-15")
    return site


@pytest.fixture(scope="session")
def womens_site(tmp_path_factory):
    files = womens_league(tmp_path_factory.mktemp("files"))
    site = own_site(tmp_path_factory.mktemp("women"), *files)
    run(site, "build")
    return site


@pytest.fixture(scope="session")
def squad_site(tmp_path_factory):
    """A coach's team of girls, with no setting but their gender."""
    games = squad_games(tmp_path_factory.mktemp("files") / "games.csv")
    site = own_site(tmp_path_factory.mktemp("squad"), games)
    add_settings(site, "gender: feminine")
    run(site, "build")
    return site


@pytest.fixture(scope="session")
def built_team_site(tmp_path_factory):
    """One small team with awkward names, and the post of the writing guide's walk-through."""
    games = team_games(tmp_path_factory.mktemp("files") / "games.csv")
    site = own_site(tmp_path_factory.mktemp("team"), games)
    copy_from_guide(site, "analysis/", "site/posts/league-free-throws/")
    (site / "first-build.log").write_text(run(site, "build").stderr)
    return site


@pytest.fixture
def team_site(built_team_site, tmp_path):
    """A copy of that site, caches included, for a test to change."""
    return shutil.copytree(built_team_site, tmp_path / "site")
