"""Waiting for edits to some files, which may not exist yet."""

import glob
from collections.abc import Callable, Iterator
from pathlib import Path

from watchfiles import DefaultFilter, watch

QUIET_MS = 25
"""Events that come closer together than this are one edit."""


def edits(patterns: Callable[[], list[Path]]) -> Iterator[set[Path]]:
    """The paths that changed, at each edit that fits one of the glob patterns.

    It yields as soon as it is watching, so that no edit made after that is missed.
    """
    is_source, changed = DefaultFilter(), set[Path]()
    while True:
        wanted, starting, outgrown = patterns(), True, False
        folders = _folders(wanted)
        # Folder by folder, as all that lies under a site is more than a system may watch.
        for events in watch(
            *folders,
            recursive=False,
            watch_filter=is_source,
            step=QUIET_MS,
            rust_timeout=QUIET_MS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        ):
            paths = {Path(name) for _, name in events if fits(Path(name), wanted)}
            changed |= paths
            if outgrown or any(path.is_dir() for path in paths):
                break
            if changed or starting:
                yield changed
                wanted, starting, changed = patterns(), False, set()
                outgrown = not _folders(wanted) <= folders


def fits(path: Path, patterns: list[Path]) -> bool:
    """Whether it is such a file, or a folder on the way to one."""
    steps = (step for pattern in patterns for step in (pattern, *pattern.parents))
    return not path.name.startswith(".") and any(map(path.full_match, steps))


def _folders(patterns: list[Path]) -> set[Path]:
    """Those that may hold such a file, and the nearest that exists above them."""
    found: set[Path] = set()
    for pattern in patterns:
        for step in pattern.parents:
            found.update(map(Path, glob.glob(f"{step}/", recursive=True)))  # noqa: PTH207
            if step.is_dir():
                break
    return {folder for folder in found if folder.name != "__pycache__"}
