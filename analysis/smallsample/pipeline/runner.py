"""Running a site's studies, each only when its script, data or settings have changed."""

import importlib.util
import logging
import sys
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from smallsample.errors import MissingDataError, SmallSampleError
from smallsample.pipeline.pinning import known_tallies, select_data
from smallsample.pipeline.workers import run_all
from smallsample.project.cache import fingerprint
from smallsample.project.console import debugging, place_of
from smallsample.project.imports import with_imports
from smallsample.project.posts import Post
from smallsample.project.site import PACKAGE, Site, library_versions

log = logging.getLogger(__name__)

LEFT_OUT = "left-out.txt"
STUDIES = "analysis/studies"


@dataclass(frozen=True)
class Job:
    site: Site
    name: str
    script: Path | None
    as_of: date | None
    site_as_of: date | None
    parameters: dict[str, Any]
    seed: int


def run_studies(
    site: Site,
    studies: list[str],
    posts: list[Post],
    as_of: date | None,
    seed: int,
    *,
    required: str,
) -> dict[str, Path]:
    """The folder of exports for each family's study and each post that the data supports."""
    selections = select_data(site, studies, {post.slug: post.plan for post in posts}, as_of)
    scripts = site.files(STUDIES)
    jobs = [Job(site, name, scripts[f"{name}.py"], as_of, as_of, {}, seed) for name in studies]
    for post in sorted(posts, key=lambda post: post.slug):
        if reason := selections[post.slug].get("left_out"):
            log.warning("Leaving out the post %s: %s", post.slug, reason)
        else:
            pinned = selections[post.slug].get("as_of")
            day = date.fromisoformat(pinned) if pinned else as_of
            script = _script(site, post)
            jobs.append(Job(site, post.slug, script, day, as_of, post.plan.parameters, seed))

    keys = {job.name: _key(job, selections[job.name]) for job in jobs}
    stale = [job for job in jobs if not site.cache.holds(f"study-{job.name}", keys[job.name])]
    run_all([partial(_exports, job, keys[job.name]) for job in stale], each_afresh=True)

    folders = {}
    for job in jobs:
        folder = _exports(job, keys[job.name])
        if not (folder / LEFT_OUT).exists():
            folders[job.name] = folder
        elif job.name == required:
            raise SmallSampleError((folder / LEFT_OUT).read_text())
        else:
            kind = "pages of" if job.name in studies else "post"
            log.warning(
                "Leaving out the %s %s: %s", kind, job.name, (folder / LEFT_OUT).read_text()
            )
    return folders


def _script(site: Site, post: Post) -> Path | None:
    if post.plan.study is None:
        return None
    name = f"{post.plan.study}.py"
    if (script := site.files(STUDIES).get(name)) is None:
        raise SmallSampleError(
            f"The post {post.slug} names the study '{post.plan.study}'. "
            f"Write {STUDIES}/{name}, or correct `study` in its front matter."
        )
    return script


def _key(job: Job, selection: dict[str, str]) -> str:
    try:
        files = _with_neighbours(job.script, job.site) if job.script else ()
    except SyntaxError as error:
        raise SmallSampleError(f"{error.filename}, line {error.lineno}: {error.msg}") from error
    handed = with_imports(PACKAGE / "study.py", "smallsample.study", into_package=True)
    scripts = [job.script, *sorted({*files, *handed}), Path(__file__)]
    extras = {name: path for name, path in job.site.files(STUDIES).items() if path.suffix != ".py"}
    return fingerprint(
        scripts, extras, selection, job.as_of, job.parameters, job.seed, library_versions()
    )


def _with_neighbours(script: Path, site: Site) -> set[Path]:
    """What a script imports, and the other layer's scripts that any of those files names."""
    files = with_imports(script, script.stem, into_package=True)
    text = "".join(file.read_text() for file in files if not file.is_relative_to(PACKAGE))
    text += script.read_text()
    for name, path in site.files(STUDIES).items():
        module = name.removesuffix(".py").replace("/", ".")
        named = f"import {module}" in text or f"from {module} " in text
        if path.suffix == ".py" and path not in files and named:
            files |= with_imports(path, module, into_package=True)
    return files


def _exports(job: Job, key: str) -> Path:
    return job.site.cache.folder(f"study-{job.name}", key, partial(_run, job))


def _run(job: Job, folder: Path) -> None:
    from smallsample.inference.sampler import Sampler
    from smallsample.study import Study

    log.info("Running the study for %s", job.name)
    known = known_tallies(job.site, job.site_as_of)
    day = job.as_of or known.as_of
    sampler = Sampler(job.site.fit_cache, job.seed)
    study = Study(known.until(day), known.through_season(day), job.parameters, sampler, folder)
    try:
        if job.script:
            _run_script(job.script, study, job.site)
        study.finish()
    except MissingDataError as error:
        (folder / LEFT_OUT).write_text(str(error))
    except Exception as error:
        if isinstance(error, SmallSampleError) or debugging():
            raise
        raise SmallSampleError(
            f"{place_of(error, job.script or job.name, job.site.studies)}: "
            f"{type(error).__name__}: {error}\n"
            "Correct the study. SMALLSAMPLE_DEBUG=1 shows the whole traceback."
        ) from error


def _run_script(script: Path, study: object, site: Site) -> None:
    # The site's own folder first, so that its modules lie over the bundled ones.
    folders = [str(folder) for folder in reversed(site.layers(STUDIES))]
    sys.path[:] = [entry for entry in sys.path if entry not in folders] + folders
    name = f"study_{script.stem}"
    spec = importlib.util.spec_from_file_location(name, script)
    assert spec and spec.loader
    # Registered, so that the sampler can find the source of a model defined in the script.
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.run(study)
