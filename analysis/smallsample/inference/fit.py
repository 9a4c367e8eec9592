"""A finished fit: its draws and its report, and how both are stored."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import polars as pl

if TYPE_CHECKING:
    import pymc as pm
    import xarray as xr


@dataclass(frozen=True, eq=False)
class Fit:
    posterior: dict[str, np.ndarray]
    """Each variable's draws, shaped (chain, draw, ...)."""
    sample_stats: dict[str, np.ndarray]
    dims: dict[str, list[str]]
    coords: dict[str, list[Any]]
    report: dict[str, Any]
    """What the site says of the fit. It holds no timings, so equal fits have equal reports."""
    seconds: float
    """Wall time of tuning and sampling, without compilation."""
    model: pm.Model | None = None
    """As it was built, unless the guided sampler spared building it. It is not stored."""
    code: dict[str, str | None] = field(default_factory=dict)
    """The model's source, without and with its data. It is not stored either."""

    @property
    def name(self) -> str:
        return self.report["name"]

    def draws(self, variable: str) -> np.ndarray:
        """A variable's draws, with the chains joined along the first axis."""
        return np.concatenate(self.posterior[variable])

    def summary(self) -> pl.DataFrame:
        """The report's table of population-level parameters."""
        first = ["parameter", "mean", "sd", "ess_bulk", "r_hat"]
        return pl.DataFrame(self.report["summary"]).select(*first, pl.exclude(first))

    @cached_property
    def trace(self) -> xr.DataTree:
        """The fit as ArviZ holds it, with any observed values and their log-likelihoods."""
        from arviz_base import from_dict

        groups = {"posterior": self.posterior, "sample_stats": self.sample_stats}
        if self.model and self.model.observed_RVs:
            from smallsample.inference.pointwise import pointwise_groups

            groups |= pointwise_groups(self.model, self.posterior)
        return from_dict(groups, dims=self.dims, coords=self.coords)

    def save(self, folder: Path) -> None:
        np.savez(folder / "posterior.npz", allow_pickle=False, **self.posterior)
        np.savez(folder / "sample_stats.npz", allow_pickle=False, **self.sample_stats)
        rest = {key: getattr(self, key) for key in ("dims", "coords", "report", "seconds")}
        (folder / "fit.json").write_text(json.dumps(rest, default=str))

    @classmethod
    def load(cls, folder: Path) -> Self:
        with (
            np.load(folder / "posterior.npz") as posterior,
            np.load(folder / "sample_stats.npz") as sample_stats,
        ):
            rest = json.loads((folder / "fit.json").read_text())
            return cls(dict(posterior), dict(sample_stats), **rest)
