"""Putting a finished site in place of the last one, in one step."""

import ctypes
import os
import shutil
from pathlib import Path

from smallsample.project.site import Site

CURRENT_FOLDER = -100  # AT_FDCWD
EXCHANGE = 2  # RENAME_EXCHANGE on Linux, RENAME_SWAP on macOS


def swap_in(site: Site, files: dict[str, Path]) -> None:
    staged = site.build / "next"
    shutil.rmtree(staged, ignore_errors=True)
    for folder in sorted({name.rpartition("/")[0] for name in files}):
        (staged / folder).mkdir(parents=True, exist_ok=True)
    for name, source in files.items():
        try:
            os.link(source, f"{staged}/{name}")
        except OSError:
            shutil.copyfile(source, staged / name)
    if not site.output.exists():
        staged.rename(site.output)
        return
    if not _exchange(staged, site.output):
        # This file system cannot exchange folders, so `_site/` is absent between two renames.
        last = site.build / "last"
        shutil.rmtree(last, ignore_errors=True)
        site.output.rename(last)
        staged.rename(site.output)
        staged = last
    shutil.rmtree(staged)


def _exchange(one: Path, other: Path) -> bool:
    libc = ctypes.CDLL(None)
    if hasattr(libc, "renameat2"):
        return not libc.renameat2(
            CURRENT_FOLDER, bytes(one), CURRENT_FOLDER, bytes(other), EXCHANGE
        )
    return hasattr(libc, "renamex_np") and not libc.renamex_np(bytes(one), bytes(other), EXCHANGE)
