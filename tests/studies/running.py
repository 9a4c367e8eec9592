"""Running a bundled post's study on the bundled data, as a build does."""

import json
import runpy
from functools import cache
from pathlib import Path

import polars as pl
import yaml

from smallsample.inference.sampler import Sampler
from smallsample.study import Study
from smallsample.tallies import load_tallies

CHECKOUT = Path(__file__).parents[2]


@cache
def bundled():
    return load_tallies(CHECKOUT / "data")


def front_matter(slug):
    return next(yaml.safe_load_all((CHECKOUT / f"site/posts/{slug}/en.qmd").read_text()))


class Results:
    def __init__(self, slug, folder, as_of=None, **parameters):
        front = front_matter(slug)
        day = as_of or front["as-of"]
        self.folder, self.sampler = folder, Sampler(None, seed=1)
        study = Study(
            bundled().until(day),
            bundled().through_season(day),
            front.get("parameters", {}) | parameters,
            self.sampler,
            folder,
        )
        runpy.run_path(CHECKOUT / f"analysis/studies/{front['study']}.py")["run"](study)
        study.finish()
        self.summary = json.loads((folder / "summary.json").read_text())

    def table(self, name):
        path = self.folder / f"tables/{name}.csv"
        return pl.read_csv(
            path, schema_overrides={"player_id": pl.String} if name == "players" else None
        )

    def rows(self, name):
        """A table's rows by their first column."""
        return {next(iter(row.values())): row for row in self.table(name).to_dicts()}
