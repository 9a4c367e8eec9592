import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from tests.support.sites import write

from smallsample.project.cache import Cache, fingerprint
from smallsample.project.file_watch import watching

NAME = "tables/ages.csv"


def in_a_thread(name):
    with ThreadPoolExecutor(1) as pool:
        pool.submit(pl.read_csv, name).result()


READERS = {
    "open": lambda name: Path(name).read_text(),
    "numpy": lambda name: np.loadtxt(name, skiprows=1),
    "pandas": lambda name: pd.read_csv(name),
    "polars": lambda name: pl.read_csv(source=Path(name).absolute()),
    "a list": lambda name: pl.scan_csv([name]).collect(),
    "a pattern": lambda _: pl.scan_csv("tables/*.csv").collect(),
    "a folder": lambda _: pl.scan_csv("tables").collect(),
    "a thread": in_a_thread,
    "another program": lambda _: subprocess.check_output("cat tables/ages.csv", shell=True),
}


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, NAME, "age\n20\n")


def stored(read):
    """Keep a result that reads files, and give the way to ask whether it still stands."""

    def make(folder):
        with watching() as reads:
            read()
        reads.save(folder)

    cache = Cache(Path("cache"))
    cache.folder("name", "key", make)
    return lambda: cache.holds("name", "key")


@pytest.mark.parametrize("reader", READERS)
def test_a_result_falls_with_a_file_that_it_read_and_with_no_other(reader):
    stands = stored(lambda: READERS[reader](NAME))
    Path("other.csv").write_text("1")
    assert stands()
    Path(NAME).write_text("age\n21\n")
    assert not stands()


@pytest.mark.parametrize(
    "look",
    [
        lambda: list(Path("tables").glob("*.csv")),
        lambda: pl.read_csv("tables/*.csv"),
        lambda: Path("tables/new.csv").exists(),
    ],
)
def test_a_file_that_was_looked_for_counts_once_it_is_there(look):
    stands = stored(look)
    assert stands()
    Path("tables/new.csv").write_text("age\n1\n")
    assert not stands()


def test_a_database_counts():
    def run(statement):
        with closing(sqlite3.connect("games", autocommit=True)) as database:
            database.execute(statement)

    run("create table a (x)")
    stands = stored(lambda: run("select * from a"))
    assert stands()
    run("insert into a values (1)")
    assert not stands()


def test_what_the_package_reads_and_what_the_code_wrote_itself_do_not_count():
    with watching() as reads:
        fingerprint(Path(NAME))
        Path("scratch").write_text("1")
        Path("scratch").read_text()
    assert not reads.states
