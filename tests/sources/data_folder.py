"""A data folder to import into, with short ways to look at the result."""

import shutil
from contextlib import chdir
from pathlib import Path

import polars as pl
import pytest
from click.testing import CliRunner

from smallsample.basketball.shots import FREE_THROW, SHOTS, THREE
from smallsample.cli import commands
from smallsample.errors import SmallSampleError
from smallsample.project.cache import file_hashes
from smallsample.sources.importing import import_files
from smallsample.sources.options import Options
from smallsample.tallies import load_tallies

ROOT = Path(__file__).parents[2]
REAL = ROOT.parent / "shared" / "data"
needs_real_files = pytest.mark.skipif(not REAL.is_dir(), reason=f"no real source files in {REAL}")


class DataFolder:
    def __init__(self, folder):
        self.folder, self.data = folder, folder / "data"
        folder.mkdir(parents=True, exist_ok=True)

    def file(self, content):
        """A path as it is, or a new file that holds a table as CSV, a text or bytes."""
        if isinstance(content, Path):
            return content
        text = content.write_csv() if isinstance(content, pl.DataFrame) else content
        path = self.folder / f"file{len(list(self.folder.glob('file*'))):02}.csv"
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    def add(self, *contents, cuts=(), earlier=False, replace=False, intent=None, **options):
        files, intent = list(map(self.file, contents)), "replace" if replace else intent
        import_files(
            self.data, files, Options(**options), cuts=cuts, earlier=earlier, intent=intent
        )
        return self

    def refusal(self, *contents, **options):
        """The message of an import that must fail and change nothing."""
        before = file_hashes(self.data)
        with pytest.raises(SmallSampleError) as error:
            self.add(*contents, **options)
        assert file_hashes(self.data) == before
        return str(error.value)

    def write(self, name, content):
        (path := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def run(self, *arguments):
        """The real command, in this process. Gives what it printed."""
        (self.folder / "_quarto.yml").touch()
        with chdir(self.folder):
            result = CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    def stop(self, *arguments):
        """The message of a command that must fail and change nothing."""
        before = file_hashes(self.data)
        with pytest.raises(SmallSampleError) as error:
            self.run(*arguments)
        assert file_hashes(self.data) == before
        assert "--replace" not in str(error.value)
        return str(error.value)

    def counts(self, *options):
        """What `counts` prints, summed: makes/attempts by shot."""
        rows = pl.read_csv(self.run("counts", *options).encode(), infer_schema=False)
        sums = rows.group_by("shot").agg(pl.col("made", "attempts").cast(int).sum())
        return {shot: f"{made}/{attempts}" for shot, made, attempts in sums.iter_rows()}

    def as_fresh_clone(self):
        shutil.rmtree(self.data / "sources", ignore_errors=True)
        return self

    def check_out(self, other):
        """Take another folder's tallies and leave the kept rows, as git does."""
        shutil.rmtree(self.data / "tallies", ignore_errors=True)
        shutil.copytree(other.data / "tallies", self.data / "tallies")
        return self

    @property
    def tallies(self):
        return load_tallies(self.data)

    def stored(self):
        """The files of counts. The ledger beside them also holds the tables' names."""
        files = file_hashes(self.data / "tallies")
        return {name: content for name, content in files.items() if name != "tables.json"}

    def sums(self):
        """Threes made and attempted, then free throws."""
        return self.tallies.shots.select(
            pl.sum(THREE.made, THREE.attempts, FREE_THROW.made, FREE_THROW.attempts)
        ).row(0)

    def totals(self, playoffs=False):
        """Makes and attempts of each shot that is recorded."""
        counts = self.tallies.season_counts(playoffs=playoffs).filter(
            pl.col("shot").is_in([*SHOTS])
        )
        sums = counts.group_by("shot").agg(pl.sum("made", "attempts"))
        return {shot: (made, attempts) for shot, made, attempts in sums.iter_rows()}

    def names(self):
        return sorted(self.tallies.players["name"])

    def patterns(self):
        trips = self.tallies.trips.group_by("kind", "pattern").agg(pl.sum("trips"))
        return {f"{kind} {pattern}": count for kind, pattern, count in trips.iter_rows()}

    def throws_in_order(self):
        return self.tallies.trips.select(
            pl.col("pattern").str.count_matches("[01]").dot("trips")
        ).item()
