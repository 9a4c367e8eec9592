"""Taking a bundled file or folder into a site, where it can be edited."""

import difflib
import logging
import os
import posixpath
import shutil
from collections import defaultdict
from pathlib import Path, PurePosixPath

from smallsample.errors import SmallSampleError
from smallsample.project.site import Site
from smallsample.project.starter import BUNDLED, starter_files

log = logging.getLogger(__name__)


def copy_bundled(site: Site, path: str) -> None:
    """Only names from the starter's list are written, so no `path` leads outside the site."""
    bundled = starter_files(BUNDLED)
    place = edited_as_one(_find(path, site, list(bundled)))
    wanted = [name for name in bundled if PurePosixPath(name).is_relative_to(place)]
    held = [name for name in wanted if os.path.lexists(site.root / name)]
    if held == wanted:
        raise SmallSampleError(
            f"The site has its own {place} already. Edit that, or delete it and copy again."
        )
    copy_files({name: bundled[name] for name in wanted if name not in held}, site.root)
    for name in wanted:
        log.info("Kept the site's own %s" if name in held else "Copied %s", name)


def copy_files(files: dict[str, Path], root: Path) -> None:
    for name, source in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, root / name)


def edited_as_one(name: str) -> str:
    """A post's texts go together. Any other file stands alone."""
    return "/".join(name.split("/")[:3]) if name.startswith("site/posts/") else name


def _find(path: str, site: Site, names: list[str]) -> str:
    """The file or folder that a path, or the end of one, with or without its suffix, names."""
    asked = posixpath.normpath(path).removeprefix(f"{site.root}/")
    places = {str(place) for name in names for place in PurePosixPath(name, "_").parents[:-1]}
    if asked in places:
        return asked
    known = defaultdict(set)
    for place in places:
        parts = place.split("/")
        for start in range(len(parts)):
            ending = "/".join(parts[start:])
            known[ending].add(place)
            known[posixpath.splitext(ending)[0]].add(place)
    found = sorted(known.get(asked, []))
    if len(found) == 1:
        return found[0]
    if found:
        raise SmallSampleError(f"'{path}' could be any of: {', '.join(found)}. Name one.")
    close = difflib.get_close_matches(asked, known, 1, cutoff=0.75)
    hint = f" Did you mean {min(known[close[0]])}?" if close else ""
    raise SmallSampleError(
        f"Nothing bundled is called '{path}'.{hint} Name a file or folder under templates, "
        "site/styles, site/scripts, site/posts or analysis/studies, such as templates/about.html."
    )
