"""Running the command on sites made for a test."""

import logging
import os
import re
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from datetime import date, timedelta
from io import BytesIO, StringIO, TextIOWrapper
from pathlib import Path
from unittest.mock import patch

import numpy as np
import polars as pl
import pytest
from selectolax.lexbor import LexborHTMLParser
from tests.support.shortcuts import InThisProcess

from smallsample.cli import main
from smallsample.pipeline.copying import copy_bundled
from smallsample.project.site import Site
from smallsample.project.starter import POSTS

CHECKOUT = Path(__file__).parents[2]
COMMAND = Path(sys.executable).with_name("smallsample")
ADDRESS = "https://owner.example/small-sample/"
ENVIRONMENT = os.environ | {"SMALLSAMPLE_URL": ADDRESS}
# The command gets all of polars' threads, as it does for users.
ENVIRONMENT.pop("POLARS_MAX_THREADS", None)

# The tests' right values are those of this day, whatever has been fetched since.
BUNDLED_DATA_ENDS = "2026-06-13"
NBA_POSTS = POSTS
AWKWARD_NAMES = ["<script>alert(1)</script>", "{{ 7*7 }}", "$x$ *y*", "../x", "=1+1", "<< 7*7 >>"]
NAMES = ["Ana Núñez", "Bea O'Neil", "Cleo Park", "Dora Ito", "Eva Roth", *AWKWARD_NAMES]


def run(site, *arguments, ok=True):
    """The command in this process, its workers' jobs included, which spares loading libraries."""
    logger, printed, said = logging.getLogger("smallsample"), BytesIO(), StringIO()
    with (
        chdir(site),
        redirect_stdout(text := TextIOWrapper(printed)),
        redirect_stderr(said),
        patch.object(sys, "argv", ["smallsample", *map(str, arguments)]),
        patch.dict(os.environ, SMALLSAMPLE_URL=ADDRESS),
        patch.multiple(logger, handlers=[], propagate=logger.propagate),
        patch("smallsample.pipeline.workers.ProcessPoolExecutor", InThisProcess),
        pytest.raises(SystemExit) as ending,
    ):
        main()
    text.flush()
    code = ending.value.code
    stderr = said.getvalue() + (code if isinstance(code, str) else "")
    return _checked(subprocess.CompletedProcess([], code, printed.getvalue().decode(), stderr), ok)


def run_apart(site, *arguments, ok=True, command=COMMAND):
    """The command as a user runs it."""
    done = subprocess.run(
        [command, *map(str, arguments)], cwd=site, env=ENVIRONMENT, capture_output=True, text=True
    )
    return _checked(done, ok)


def _checked(done, ok):
    assert (done.returncode == 0) == ok, done.stderr
    assert "Traceback" not in done.stderr
    return done


def team_games(path, first_day=date(2025, 11, 1), games=20):
    """A coach's table of one team's season."""
    rng = np.random.default_rng(first_day.toordinal())
    rows = [
        (name, first_day + timedelta(5 * game), *counts)
        for game in range(games)
        for name in NAMES
        for threes, throws in [rng.poisson(3, 2)]
        for counts in [(rng.binomial(threes, 0.3), threes, rng.binomial(throws, 0.7), throws)]
    ]
    columns = ["player", "date", "3pm", "3pa", "ftm", "fta"]
    pl.DataFrame(rows, schema=columns, orient="row").write_csv(path)
    return path


def write(site, name, text):
    (site / name).parent.mkdir(parents=True, exist_ok=True)
    (site / name).write_text(text)


def edit(site, name, old, new):
    """Change a file of the site's, after taking a copy if it is a bundled one."""
    if not (site / name).exists():
        copy_bundled(Site(site), name)
    text = (site / name).read_text()
    assert old in text
    (site / name).write_text(text.replace(old, new))


def write_post(site, slug, body, front=""):
    for language in ("en", "es"):
        text = f"---\ntitle: {slug}\ndate: 2026-05-01\n{front}\n---\n\n{body}\n"
        write(site, f"site/posts/{slug}/{language}.qmd", text)


def write_english_post(site, slug, body):
    """For a test of the build, which one language serves as well as two."""
    text = f"---\ntitle: {slug}\ndate: 2026-05-01\nlanguages: [en]\n---\n\n{body}\n"
    write(site, f"site/posts/{slug}/en.qmd", text)


def copy_from_guide(site, *prefixes, checkout=CHECKOUT):
    """Write the files that docs/writing.md shows, as a reader who follows it would."""
    guide = (checkout / "docs/writing.md").read_text()
    shown = re.findall(r'^```\w+ title="(.+?)"\n(.*?)^```$', guide, re.DOTALL | re.MULTILINE)
    for name, text in shown:
        if name.startswith(prefixes):
            write(site, name, text)


def page(site, path):
    return LexborHTMLParser((site / "_site" / path / "index.html").read_text())


def text_of(site, path, selector="main"):
    return " ".join(page(site, path).css_first(selector).text().split())
