import shutil

import pytest
from tests.support.sites import write

from smallsample.pipeline.edits import edits


@pytest.fixture
def watched(tmp_path):
    """The patterns, and the way to wait for a path's next edit."""
    patterns = [tmp_path / "site/**/*", tmp_path / "data/*.csv"]
    seen = edits(lambda: list(patterns))
    assert next(seen) == set()

    def until(name):
        paths = set()
        while tmp_path / name not in paths:
            paths |= next(seen)
        return {path.relative_to(tmp_path).parts[0] for path in paths}

    return patterns, until


def test_folders_are_followed_as_they_come_and_go(tmp_path, watched):
    _, until = watched
    for _ in range(2):
        for name in ("_site/index.html", "site/posts/a/en.qmd"):
            write(tmp_path, name, "One")
        assert until("site") == {"site"}
        write(tmp_path, "site/posts/a/en.qmd", "Two")
        assert until("site/posts/a/en.qmd") == {"site"}
        shutil.rmtree(tmp_path / "site")
        assert until("site") == {"site"}


def test_a_file_that_a_build_has_newly_read_is_followed_through_replacements(tmp_path, watched):
    patterns, until = watched
    patterns.append(tmp_path / "ages.csv")
    write(tmp_path, "data/a.csv", "")
    assert until("data") == {"data"}
    for text in ("20", "21"):
        write(tmp_path, "saving", text)
        (tmp_path / "saving").replace(tmp_path / "ages.csv")
        assert until("ages.csv") == {"ages.csv"}
