"""Putting a finished site in place of the last one, in one step."""

# A Path for each of ten thousand files would double the time.
# ruff: noqa: PTH102, PTH116

import ctypes
import os
import shutil
from contextlib import suppress
from pathlib import Path

from smallsample.errors import SmallSampleError
from smallsample.project.cache import file_times
from smallsample.project.site import Site

CURRENT_FOLDER = -100  # AT_FDCWD
EXCHANGE = 2  # RENAME_EXCHANGE on Linux, RENAME_SWAP on macOS
SPARE = "next"

type Tree = dict[str, "Tree | str"]
"""By name, a folder's folders and where each of its files is stored."""


def swap_in(site: Site, files: dict[str, str]) -> None:
    """The site before the last is kept as the spare, so that only what differs is linked anew."""
    spare = site.build / SPARE
    spare.mkdir(exist_ok=True)
    _mirror(str(spare), _as_tree(files))
    if not site.output.exists():
        spare.rename(site.output)
    elif not _exchange(spare, site.output):
        # This file system cannot exchange folders, so `_site/` is absent between two renames.
        last = site.build / "last"
        shutil.rmtree(last, ignore_errors=True)
        site.output.rename(last)
        spare.rename(site.output)
        last.rename(spare)


def drop_old_files(site: Site) -> None:
    """Delete what only the build before the last one used."""
    site.part_cache.keep_latest("part-*")
    spare, current = site.build / SPARE, file_times(site.output)
    for name, state in file_times(spare).items():
        if current.get(name) != state:
            (spare / name).unlink()


def _as_tree(files: dict[str, str]) -> Tree:
    root: Tree = {}
    for name, source in files.items():
        *folders, last = name.split("/")
        tree: Tree | str = root
        for folder in folders:
            tree = tree if isinstance(tree, str) else tree.setdefault(folder, {})
        if isinstance(tree, str) or tree.setdefault(last, source) != source:
            raise SmallSampleError(
                f"The site cannot hold {name}: a file and a folder would share a name. "
                "Rename the one in site/static/ or in a post's folder."
            )
    return root


def _mirror(folder: str, tree: Tree, *, is_new: bool = False) -> None:
    kept = set()
    for entry in [] if is_new else list(os.scandir(folder)):
        wanted, is_folder = tree.get(entry.name), entry.is_dir(follow_symlinks=False)
        if isinstance(wanted, dict) if is_folder else _is_link(entry, wanted):
            kept.add(entry.name)
        else:
            (shutil.rmtree if is_folder else os.unlink)(entry.path)
    for name, wanted in tree.items():
        path = f"{folder}/{name}"
        if isinstance(wanted, dict):
            if name not in kept:
                # Where letter case is ignored, it may be there under another spelling.
                with suppress(FileExistsError):
                    os.mkdir(path)
            _mirror(path, wanted, is_new=name not in kept)
        elif name not in kept:
            try:
                os.link(wanted, path)
            except OSError:
                shutil.copyfile(wanted, path)


def _is_link(entry: os.DirEntry[str], source: object) -> bool:
    return isinstance(source, str) and entry.inode() == os.stat(source).st_ino


def _exchange(one: Path, other: Path) -> bool:
    libc = ctypes.CDLL(None)
    if hasattr(libc, "renameat2"):
        return not libc.renameat2(
            CURRENT_FOLDER, bytes(one), CURRENT_FOLDER, bytes(other), EXCHANGE
        )
    return hasattr(libc, "renamex_np") and not libc.renamex_np(bytes(one), bytes(other), EXCHANGE)
