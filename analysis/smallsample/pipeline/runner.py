"""Running a site's studies, each only when its script, data or settings have changed."""

import logging
import sys
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from smallsample.errors import MissingDataError, SmallSampleError
from smallsample.pipeline.pinning import known_tallies, select_data
from smallsample.pipeline.scripts import load_script
from smallsample.pipeline.workers import run_all
from smallsample.project.cache import Reads, files_under, fingerprint
from smallsample.project.console import debugging, place_of
from smallsample.project.file_watch import watching
from smallsample.project.imports import with_imports
from smallsample.project.posts import Post
from smallsample.project.site import Site, library_versions
from smallsample.project.starter import PACKAGE, STARTER

if TYPE_CHECKING:
    from smallsample.study import Study

log = logging.getLogger(__name__)

LEFT_OUT = "left-out.txt"
STUDIES = "analysis/studies"
SLOWEST = ("backtest", "rookie_free_throws", "players", "three_point_change", "skill_model")
"""These start first, so that no worker is left alone with a long study at the end."""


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
            jobs.append(post_job(site, post, selections[post.slug], as_of, seed))

    keys = {job.name: _key(job, selections[job.name]) for job in jobs}
    stale = [job for job in jobs if not site.cache.holds(f"study-{job.name}", keys[job.name])]
    stale.sort(key=_turn)
    run_all([partial(_refresh, job, keys[job.name]) for job in stale], spoils=bool)

    folders, reads = {}, Reads()
    for job in jobs:
        folder = _exports(job, keys[job.name])
        reads.states |= Reads.load(folder).states
        if not (folder / LEFT_OUT).exists():
            folders[job.name] = folder
        elif job.name == required:
            raise SmallSampleError((folder / LEFT_OUT).read_text())
        else:
            kind = "pages of" if job.name in studies else "post"
            log.warning(
                "Leaving out the %s %s: %s", kind, job.name, (folder / LEFT_OUT).read_text()
            )
    # For the next build, to tell whether it has nothing to do.
    reads.save(site.build)
    return folders


def post_job(
    site: Site, post: Post, selection: dict[str, str], as_of: date | None, seed: int
) -> Job:
    day = date.fromisoformat(selection["as_of"]) if "as_of" in selection else as_of
    return Job(site, post.slug, _script(site, post), day, as_of, post.plan.parameters, seed)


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
    scripts = [job.script] if job.script else []
    try:
        files = with_imports(*scripts, PACKAGE / "study.py", roots=job.site.layers(STUDIES))
    except SyntaxError as error:
        raise SmallSampleError(f"{error.filename}, line {error.lineno}: {error.msg}") from error
    code = [*scripts, sorted(map(fingerprint, files)), Path(__file__)]
    # Tables beside a script count even if it reads them in a way that cannot be watched.
    beside = {
        name: path
        for script in scripts
        for name, path in files_under(script.parent)
        if path.suffix not in (".py", ".ipynb")
    }
    return fingerprint(
        code, beside, selection, job.as_of, job.parameters, job.seed, library_versions()
    )


def _turn(job: Job) -> int:
    script = job.script.stem if job.script else ""
    return SLOWEST.index(script) if script in SLOWEST else len(SLOWEST)


def _refresh(job: Job, key: str) -> bool:
    """Whether the study may have left settings in its process that would affect the next one."""
    _exports(job, key)
    own = job.script is not None and not job.script.is_relative_to(STARTER)
    return own or "matplotlib" in sys.modules


def _exports(job: Job, key: str) -> Path:
    return job.site.cache.folder(f"study-{job.name}", key, partial(_run, job))


def _run(job: Job, folder: Path) -> None:
    log.info("Running the study for %s", job.name)
    with watching() as reads:
        try:
            run_study(job, folder)
        except MissingDataError as error:
            (folder / LEFT_OUT).write_text(str(error))
    reads.save(folder)


def run_study(job: Job, folder: Path) -> "Study":
    """Run one study in this process, exporting to a folder."""
    from smallsample.inference.sampler import Sampler
    from smallsample.study import Study

    known = known_tallies(job.site, job.site_as_of)
    day = job.as_of or known.as_of
    sampler = Sampler(job.site.fit_cache, job.seed)
    study = Study(known.until(day), known.through_season(day), job.parameters, sampler, folder)
    try:
        if job.script:
            load_script(job.script, job.site.layers(STUDIES)).run(study)
        study.finish()
    except Exception as error:
        if isinstance(error, SmallSampleError) or debugging():
            raise
        raise SmallSampleError(
            f"{place_of(error, job.script or job.name, job.site.studies)}: "
            f"{type(error).__name__}: {error}\n"
            "Correct the study. SMALLSAMPLE_DEBUG=1 shows the whole traceback."
        ) from error
    return study
