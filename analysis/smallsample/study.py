"""What a study script is handed: the data, the sampler, and the ways to export a result.

A study knows nothing of languages or HTML. It writes `summary.json`, `tables/*.csv`,
`figures/*.json` and `fits.json`, and the post's text reads those.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import polars as pl

from smallsample.errors import SmallSampleError
from smallsample.figures.export import exported
from smallsample.inference.sampler import Sampler
from smallsample.tallies import Tallies

DECIMALS = 6


@dataclass
class Study:
    tallies: Tallies
    """Everything known on the post's `as-of` date."""
    through_season: Tallies
    """The same, with the rest of that date's season: what happened next."""
    parameters: Mapping[str, Any]
    """The `parameters` of the post's front matter."""
    sampler: Sampler
    folder: Path
    values: dict[str, Any] = field(default_factory=dict)

    def summary(self, **values: object) -> None:
        """Export numbers, names, lists and mappings. The text reads `x` as `summary.x`."""
        self.values |= values

    def table(self, name: str, rows: pl.DataFrame) -> None:
        """Export a table. The text reads it as `tables.<name>`, and readers can download it."""
        rounded = rows.with_columns(pl.col(pl.Float32, pl.Float64).fill_nan(None).round(DECIMALS))
        rounded.write_csv(self._path(f"tables/{name}.csv"), float_scientific=False)
        types = {column: str(kind.base_type()) for column, kind in rows.schema.items()}
        self._path(f"tables/{name}.json").write_text(json.dumps(types))

    def figure(self, name: str, figure: object, *, data: str) -> None:
        """Export a figure of plotly, matplotlib or ArviZ, over the exported table `data`."""
        if not self._path(f"tables/{data}.csv").exists():
            raise SmallSampleError(f"Export the table '{data}' before the figure '{name}'.")
        try:
            spec = exported(figure)
        except SmallSampleError as error:
            raise SmallSampleError(f"The figure '{name}' cannot be published: {error}") from error
        self._path(f"figures/{name}.json").write_text(json.dumps(spec | {"table": data}))

    def notes(self, rows: pl.DataFrame) -> None:
        """Export one row per `player_id`. The post's word `note` puts it on that player's page."""
        self._path("notes.json").write_text(rows.write_json())

    def finish(self) -> None:
        self._path("summary.json").write_text(json.dumps(self.values, default=_plain, indent=1))
        facts = {
            "as_of": self.tallies.as_of.isoformat(),
            "season": self.tallies.season,
            "credit": self.tallies.credit.name,
            "credit_url": self.tallies.credit.url,
        }
        self._path("data.json").write_text(json.dumps(facts))
        fits = [fit.report | fit.code for fit in self.sampler.fits]
        self._path("fits.json").write_text(json.dumps(fits, indent=1))

    def _path(self, name: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        return path


def _plain(value: Any) -> object:
    if isinstance(value, pl.DataFrame):
        return value.to_dicts()
    return value.tolist() if hasattr(value, "tolist") else value.isoformat()
