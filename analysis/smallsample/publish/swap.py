"""Putting a finished site in place of the last one, in one step."""

import ctypes
import os
import shutil
from pathlib import Path

from smallsample.project.cache import file_times
from smallsample.project.site import Site

CURRENT_FOLDER = -100  # AT_FDCWD
EXCHANGE = 2  # RENAME_EXCHANGE on Linux, RENAME_SWAP on macOS
SPARE = "next"


def thin_spare(site: Site) -> None:
    """Delete ahead of time the spare's files that the site has since replaced, which is slow."""
    spare, current = site.build / SPARE, file_times(site.output)
    for name, state in file_times(spare).items():
        if current.get(name) != state:
            (spare / name).unlink()


def swap_in(site: Site, files: dict[str, str]) -> None:
    """The site before the last is kept as the spare, so that only what differs is linked anew."""
    spare = site.build / SPARE
    spare.mkdir(exist_ok=True)
    wanted = {f"{spare}/{name}": source for name, source in files.items()}
    _prune(str(spare), wanted)
    for folder in {target.rpartition("/")[0] for target in wanted}:
        Path(folder).mkdir(parents=True, exist_ok=True)
    for target, source in wanted.items():
        try:
            os.link(source, target)
        except OSError:
            shutil.copyfile(source, target)
    if not site.output.exists():
        spare.rename(site.output)
    elif not _exchange(spare, site.output):
        # This file system cannot exchange folders, so `_site/` is absent between two renames.
        last = site.build / "last"
        shutil.rmtree(last, ignore_errors=True)
        site.output.rename(last)
        spare.rename(site.output)
        last.rename(spare)


def _prune(folder: str, wanted: dict[str, str]) -> bool:
    """Remove what is not wanted, and strike off what is in place. Says whether any is wanted."""
    used = False
    for entry in list(os.scandir(folder)):
        if entry.is_dir(follow_symlinks=False):
            if _prune(entry.path, wanted):
                used = True
            else:
                os.rmdir(entry)  # noqa: PTH106
            continue
        source = wanted.get(entry.path)
        used |= source is not None
        if source and entry.inode() == os.stat(source).st_ino:  # noqa: PTH116
            del wanted[entry.path]
        else:
            os.unlink(entry)  # noqa: PTH108
    return used


def _exchange(one: Path, other: Path) -> bool:
    libc = ctypes.CDLL(None)
    if hasattr(libc, "renameat2"):
        return not libc.renameat2(
            CURRENT_FOLDER, bytes(one), CURRENT_FOLDER, bytes(other), EXCHANGE
        )
    return hasattr(libc, "renamex_np") and not libc.renamex_np(bytes(one), bytes(other), EXCHANGE)
