"""The bundled posts' studies, on the bundled data."""

import json
import runpy
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import polars as pl
import yaml

from smallsample.tallies import load_tallies

CHECKOUT = Path(__file__).parents[2]


@cache
def bundled():
    return load_tallies(CHECKOUT / "data")


def front_matter(slug):
    return next(yaml.safe_load_all((CHECKOUT / f"site/posts/{slug}/en.qmd").read_text()))


def run_on(study, tallies, **rest):
    """As far as a study gets with no sampler and no exports, which is enough to refuse its data."""
    script = runpy.run_path(CHECKOUT / f"analysis/studies/{study}.py")
    script["run"](SimpleNamespace(tallies=tallies, **rest))


class Results:
    """What a post's study exported in a site's last build."""

    def __init__(self, site, slug):
        seals = (site / f"build/cache/study-{slug}").glob("*.seal")
        self.folder = max(seals, key=lambda seal: seal.stat().st_mtime_ns).with_suffix("")
        self.summary = json.loads((self.folder / "summary.json").read_text())

    def table(self, name):
        path = self.folder / f"tables/{name}.csv"
        return pl.read_csv(
            path, schema_overrides={"player_id": pl.String} if name == "players" else None
        )

    def rows(self, name):
        """A table's rows by their first column."""
        return {next(iter(row.values())): row for row in self.table(name).to_dicts()}
