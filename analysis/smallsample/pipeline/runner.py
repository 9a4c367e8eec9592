"""Running a site's studies, each only when its script, data or settings have changed."""

import logging
from concurrent.futures import Executor
from contextlib import nullcontext
from datetime import date
from functools import partial
from pathlib import Path

from smallsample.errors import SmallSampleError
from smallsample.pipeline.job import LEFT_OUT, STUDIES, Job, post_job
from smallsample.pipeline.pinning import select_data
from smallsample.pipeline.workers import WORKERS, run_all, worker_pool
from smallsample.project.cache import Reads, files_under, fingerprint
from smallsample.project.posts import Post
from smallsample.project.site import Site, bundled_files, code_version

log = logging.getLogger(__name__)

SLOWEST = ("backtest", "rookie_free_throws", "players", "three_point_change", "skill_model")
"""These start first, so that no worker is left alone with a long study at the end."""


def run_studies(
    site: Site,
    pool: Executor,
    studies: list[str],
    posts: list[Post],
    as_of: date | None,
    seed: int,
    required: str,
) -> dict[str, Path]:
    """The folder of exports for each family's study and each post that the data supports."""
    plans = {post.slug: post.plan for post in posts}
    selections = select_data(site, studies, plans, as_of)
    scripts = site.files(STUDIES)
    jobs = [Job(site, name, scripts[f"{name}.py"], as_of, as_of, {}, seed) for name in studies]
    for post in sorted(posts, key=lambda post: post.slug):
        if reason := selections[post.slug].get("left_out"):
            log.warning("Leaving out the post %s: %s", post.slug, reason)
        else:
            jobs.append(post_job(site, post, selections[post.slug], as_of, seed))

    keys = {job.name: _key(job, selections[job.name]) for job in jobs}
    stale = [job for job in jobs if not site.cache.holds(f"study-{job.name}", keys[job.name])]
    # A site's own study may leave settings behind, and any study leaves memory.
    shared = len(stale) <= WORKERS and all(map(_is_bundled, stale))
    with nullcontext(pool) if shared else worker_pool(isolated=True) as used:
        run_all(used, (partial(_refresh, job, keys[job.name]) for job in sorted(stale, key=_turn)))

    folders, reads = {}, Reads()
    for job in jobs:
        folder = site.cache.entry(f"study-{job.name}", keys[job.name])
        reads.states |= Reads.load(folder).states
        if not (why := folder / LEFT_OUT).exists():
            folders[job.name] = folder
        elif job.name == required:
            raise SmallSampleError(why.read_text())
        else:
            kind = "pages of" if job.name in studies else "post"
            log.warning("Leaving out the %s %s: %s", kind, job.name, why.read_text())
    # For the next build, to tell whether it has nothing to do.
    reads.save(site.build)
    return folders


def _key(job: Job, selection: dict[str, str]) -> str:
    """What the script imports and reads is not here, as only running it shows that."""
    files, bundled = job.site.files(STUDIES), bundled_files(STUDIES)
    replaced = [name for name in bundled if files[name] != bundled[name]]
    # Tables beside a script count even if it reads them in a way that cannot be watched.
    beside = files_under(job.script.parent) if job.script else ()
    tables = {name: path for name, path in beside if path.suffix not in (".py", ".ipynb")}
    code = job.script, replaced, tables, code_version(without="publish")
    return fingerprint(code, selection, job.as_of, job.parameters, job.seed)


def _is_bundled(job: Job) -> bool:
    return job.script is None or job.script in bundled_files(STUDIES).values()


def _turn(job: Job) -> int:
    script = job.script.stem if job.script else ""
    return SLOWEST.index(script) if script in SLOWEST else len(SLOWEST)


def _refresh(job: Job, key: str) -> None:
    job.site.cache.folder(f"study-{job.name}", key, job.export)
