"""Reading what a study exported."""

import json
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl

from smallsample.errors import SmallSampleError
from smallsample.project.cache import fingerprint

type Row = dict[str, Any]


class Record:
    """A mapping for templates, in which `summary.items` is a value and never a dict method."""

    def __init__(self, read: Any) -> None:
        self._read = read

    def __getitem__(self, name: str) -> Any:
        return self._read(name)

    def __contains__(self, name: str) -> bool:
        try:
            self._read(name)
        except KeyError:
            return False
        return True


class Exports:
    def __init__(self, folder: Path, *side_folders: Path) -> None:
        self.folder, self._folders = folder, (folder, *side_folders)
        self.version = fingerprint(self._folders)
        """Changes with what the study exported, for the key of a cached part."""
        self._tables: dict[str, pl.DataFrame] = {}
        self._rows: dict[str, list[Row]] = {}

    def table(self, name: str) -> pl.DataFrame:
        if name not in self._tables:
            self._tables[name] = self._read_table(name)
        return self._tables[name]

    def optional_rows(self, name: str) -> list[Row]:
        """Of a table that the study exports only where the data can carry it."""
        return self.rows(name) if name in self.columns else []

    def rows(self, name: str) -> list[Row]:
        if name not in self._rows:
            self._rows[name] = self.table(name).to_dicts()
        return self._rows[name]

    def _read(self, name: str) -> Any:
        return json.loads((self.folder / f"{name}.json").read_bytes())

    @cached_property
    def summary(self) -> Row:
        return self._read("summary")

    @cached_property
    def data(self) -> dict[str, str]:
        """The `as_of` date, `season`, `credit` and `credit_url` of the data that the study saw."""
        return self._read("data")

    @cached_property
    def fits(self) -> dict[str, Row]:
        lists = (json.loads((folder / "fits.json").read_bytes()) for folder in self._folders)
        return {report["name"]: report for reports in lists for report in reports}

    @cached_property
    def notes(self) -> list[Row]:
        return self._read("notes") if (self.folder / "notes.json").exists() else []

    @cached_property
    def columns(self) -> dict[str, dict[str, str]]:
        """Each table's column types, by the table's name."""
        types = {name: path.with_suffix(".json") for name, path in self._table_files.items()}
        return {name: json.loads(types[name].read_bytes()) for name in sorted(types)}

    @cached_property
    def _table_files(self) -> dict[str, Path]:
        return {path.stem: path for one in self._folders for path in one.glob("tables/*.csv")}

    def _read_table(self, name: str) -> pl.DataFrame:
        widest = {"Int": pl.Int64, "UInt": pl.Int64, "Float": pl.Float64}
        types = widest | {"Boolean": pl.Boolean, "Date": pl.Date}
        schema = {
            column: types.get(kind.rstrip("0123456789"), pl.String)
            for column, kind in self.columns[name].items()
        }
        return pl.read_csv(self._table_files[name], schema=schema)

    def figure(self, name: str) -> Row:
        if not (self.folder / "figures" / f"{name}.json").exists():
            raise SmallSampleError(f"The study exports no figure named '{name}'.")
        return self._read(f"figures/{name}")

    def fit(self, name: str) -> Row:
        if name not in self.fits:
            raise SmallSampleError(f"The study has no fit '{name}', only: {', '.join(self.fits)}.")
        return self.fits[name]


def read_exports(folders: dict[str, Path], side_studies: dict[str, str]) -> dict[str, Exports]:
    """By study. `side_studies` names the study that each of those counts as."""
    return {
        name: Exports(folder, *(folders[one] for one in folders if side_studies.get(one) == name))
        for name, folder in folders.items()
        if name not in side_studies
    }
