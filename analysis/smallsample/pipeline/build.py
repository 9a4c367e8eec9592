"""A build, step by step."""

import logging
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from datetime import date

from filelock import FileLock, Timeout

from smallsample.project.address import repository_address
from smallsample.project.cache import file_times, fingerprint, reads_unchanged
from smallsample.project.site import SETTINGS_FILE, Site, code_version
from smallsample.project.tools.quarto import find_quarto

log = logging.getLogger(__name__)


def build_site(site: Site, as_of: date | None = None) -> None:
    site.build.mkdir(exist_ok=True)
    with _only_build(site):
        started, address = time.time(), repository_address(site.root)
        inputs, stamp = _inputs(site, as_of, address), site.build / "stamp"
        last = stamp.read_bytes() if stamp.exists() else b""
        built = last.startswith(inputs.encode()) and last == _state(site, inputs)
        if built and reads_unchanged(site.build):
            log.info("_site/ is up to date")
            return
        stamp.unlink(missing_ok=True)
        try:
            _rebuild(site, as_of, address)
        finally:
            # A file saved meanwhile may have gone into a result filed under its earlier content.
            if edited := _inputs(site, as_of, address) != inputs:
                site.cache.forget_since(started)
        if not edited:
            stamp.write_bytes(_state(site, inputs))
        log.info("Built _site/ in %.1f s", time.time() - started)


def _only_build(site: Site) -> AbstractContextManager[object]:
    lock = FileLock(site.build / ".lock")
    try:
        return lock.acquire(blocking=False)
    except Timeout:
        log.info("Waiting for another build of this site to finish")
        return lock.acquire()


def _rebuild(site: Site, as_of: date | None, address: str) -> None:
    # Imported here because a build with nothing to do needs none of them.
    from smallsample.pipeline.publishing import publish
    from smallsample.pipeline.runner import run_studies
    from smallsample.pipeline.workers import worker_pool
    from smallsample.project.posts import read_posts
    from smallsample.project.settings import load_settings
    from smallsample.project.tools.browser_libraries import browser_libraries
    from smallsample.publish.exports import read_exports
    from smallsample.publish.families import LEAGUE_STUDY, SIDE_STUDIES, STUDIES
    from smallsample.publish.output.swap import drop_old_files
    from smallsample.publish.publication import Publication
    from smallsample.publish.text.catalogue import check_translations

    settings = load_settings(site)
    options = settings.smallsample
    posts = read_posts(site, options.languages, reserved=STUDIES)
    check_translations(site, posts, options.languages)
    libraries = browser_libraries(site)
    address = (options.url or address).rstrip("/") + "/"
    with worker_pool() as pool, ThreadPoolExecutor() as thread:
        # Deleting a site's worth of files takes seconds, so it goes on while the studies start.
        dropping = thread.submit(drop_old_files, site)
        folders = run_studies(site, pool, STUDIES, posts, as_of, options.seed, LEAGUE_STUDY)
        dropping.result()
        exports = read_exports(folders, SIDE_STUDIES)
        posts = [post for post in posts if post.slug in exports]
        publish(Publication(site, settings, address, posts, exports, libraries), pool)


def _inputs(site: Site, as_of: date | None, address: str) -> str:
    folders = [site.layers(folder) for folder in ("site", "templates", "analysis/studies")]
    return fingerprint(
        site.root / SETTINGS_FILE,
        folders,
        site.tallies,
        as_of,
        address,
        find_quarto().version,
        code_version(),
    )


def _state(site: Site, inputs: str) -> bytes:
    """The inputs with what they produced, so that an altered `_site/` is rebuilt too."""
    return f"{inputs} {fingerprint(file_times(site.output))}".encode()
