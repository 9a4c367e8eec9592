"""Small Sample from Python, for a notebook. Each function works on a site's folder."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from smallsample.basketball.calendar import parse_day
from smallsample.errors import SmallSampleError
from smallsample.project.site import Site
from smallsample.tallies import Tallies, load_tallies

if TYPE_CHECKING:
    import xarray as xr

    from smallsample.inference.sampler import Sampler


def load(site: Path | str = ".", *, as_of: date | str | None = None) -> Tallies:
    """The site's tallies as polars frames, up to a day if one is given."""
    tallies, day = load_tallies(Site.at(site).data), _day(as_of)
    return tallies.until(day) if day else tallies


def fit(
    model: str, site: Path | str = ".", *, as_of: date | str | None = None, seed: int | None = None
) -> "xr.DataTree":
    """A model's ArviZ result. It has passed the convergence gate, and is cached in the site."""
    from smallsample.models.named import MODELS

    if model not in MODELS:
        raise SmallSampleError(f"There is no model '{model}'. Choose from: {', '.join(MODELS)}.")
    return MODELS[model](load(site, as_of=as_of), _sampler(site, seed)).trace


def forecast(site: Path | str = ".", *, as_of: date | str | None = None) -> pl.DataFrame:
    """Each player's chance of making an attempt in the rest of the season, with its interval."""
    from smallsample.models import skill

    tallies = load(site, as_of=as_of)
    return skill.forecast(tallies, skill.fit_skill(tallies, _sampler(site)), _day(as_of))


def _sampler(folder: Path | str, seed: int | None = None) -> "Sampler":
    from smallsample.inference.sampler import Sampler
    from smallsample.project.settings import load_settings

    site = Site.at(folder)
    return Sampler(site.fit_cache, load_settings(site).smallsample.seed if seed is None else seed)


def _day(given: date | str | None) -> date | None:
    return parse_day(given) if given else None
