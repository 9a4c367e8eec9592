import shutil

import pytest
from tests.support.sites import CHECKOUT, copy_from_guide, run, team_games

# The tests' right values are those of this day, whatever has been fetched since.
BUNDLED_DATA_ENDS = "2026-04-12"


@pytest.fixture(scope="session")
def nba_site(tmp_path_factory):
    """The whole site, built from the bundled data with the checkout's stored fits."""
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
