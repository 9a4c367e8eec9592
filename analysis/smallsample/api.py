"""Small Sample from Python, for a notebook. Each function works on a site's folder."""

from collections.abc import Callable, Iterable
from contextlib import chdir
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import polars as pl

from smallsample.basketball.calendar import parse_day
from smallsample.errors import SmallSampleError
from smallsample.project.site import Site
from smallsample.tallies import Tallies, load_tallies

if TYPE_CHECKING:
    import pymc as pm
    import xarray as xr

    from smallsample.inference.sampler import Fit, Sampler


def load(site: Path | str = ".", *, as_of: date | str | None = None) -> Tallies:
    """The site's tallies as polars frames, up to a day if one is given."""
    tallies, day = load_tallies(Site.at(site).data), _day(as_of)
    return tallies.until(day) if day else tallies


def fit(
    model: str | Callable[[Any], pm.Model],
    site: Path | str = ".",
    *,
    data: object = None,
    as_of: date | str | None = None,
    seed: int | None = None,
) -> xr.DataTree:
    """A model's ArviZ result. It has passed the convergence gate, and is cached in the site.

    `model` is a bundled model's name, a post's (as `post/fit` if its study makes several fits), or
    a function from `data` to a PyMC model. Without `data` that function is given the tallies.
    """
    from smallsample.inference.pointwise import with_one_likelihood
    from smallsample.models.named import MODELS

    sampler = _sampler(site, seed)
    if callable(model):
        if data is not None and as_of:
            raise SmallSampleError("`as_of` cannot cut `data`. Make that from `load(as_of=...)`.")
        given = load(site, as_of=as_of) if data is None else data
        return sampler.fit(getattr(model, "__name__", "model"), model, given).trace
    if data is not None:
        raise SmallSampleError(f"'{model}' selects its own data. `data` goes with a function.")
    if model in MODELS:
        return with_one_likelihood(MODELS[model](load(site, as_of=as_of), sampler).trace)
    return _fit_of_post(Site.at(site), model, _day(as_of), sampler.seed, MODELS).trace


def forecast(site: Path | str = ".", *, as_of: date | str | None = None) -> pl.DataFrame:
    """Each player's chance of making an attempt in the rest of the season, with its interval."""
    from smallsample.models import skill

    tallies = load(site, as_of=as_of)
    return skill.forecast(tallies, skill.fit_skill(tallies, _sampler(site)), _day(as_of))


def _fit_of_post(
    site: Site, name: str, as_of: date | None, seed: int, models: Iterable[str]
) -> Fit:
    from smallsample.pipeline.job import post_job
    from smallsample.pipeline.pinning import select_data
    from smallsample.project.posts import read_posts
    from smallsample.project.settings import load_settings

    slug, _, wanted = name.partition("/")
    languages = load_settings(site).smallsample.languages
    posts = {post.slug: post for post in read_posts(site, languages) if post.plan.study}
    if slug not in posts:
        choices = ", ".join(dict.fromkeys([*models, *sorted(posts)]))
        raise SmallSampleError(f"There is no model or post '{slug}'. Choose from: {choices}.")
    selection = select_data(site, [], {slug: posts[slug].plan}, as_of)[slug]
    if "left_out" in selection:
        raise SmallSampleError(f"The post {slug} is left out: {selection['left_out']}")
    with chdir(site.root), TemporaryDirectory() as exports:
        study = post_job(site, posts[slug], selection, as_of, seed).run(Path(exports))
    fits = [fit for fit in study.sampler.fits if wanted in ("", fit.name)]
    if len(fits) != 1:
        names = ", ".join(f"{slug}/{fit.name}" for fit in study.sampler.fits) or "it makes none"
        raise SmallSampleError(f"Name one of the fits of the post {slug}: {names}.")
    return fits[0]


def _sampler(folder: Path | str, seed: int | None = None) -> Sampler:
    from smallsample.inference.sampler import Sampler
    from smallsample.project.settings import load_settings

    site = Site.at(folder)
    return Sampler(site.fit_cache, load_settings(site).smallsample.seed if seed is None else seed)


def _day(given: date | str | None) -> date | None:
    return parse_day(given) if given else None
