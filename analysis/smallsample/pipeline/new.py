"""Starting a site of one's own from the starter."""

import logging
from importlib.metadata import distribution
from pathlib import Path

from wheel.wheelfile import WheelFile

from smallsample.errors import SmallSampleError
from smallsample.pipeline.copying import copy_files
from smallsample.project.cache import files_under
from smallsample.project.site import Site
from smallsample.project.starter import DATA, OWNED, PACKAGE, TOOLING, starter_files

log = logging.getLogger(__name__)


def new_site(folder: Path, *, empty: bool = False) -> None:
    if folder.is_file() or any(entry.name != ".git" for entry in folder.glob("*")):
        raise SmallSampleError(f"{folder} is not empty. Name a new or empty folder.")
    copy_files(starter_files([*OWNED, *TOOLING, *([] if empty else DATA)]), folder)
    site = Site(folder)
    for place in (site.posts, site.studies):
        place.mkdir(parents=True)
    pack_generator(folder / "setup")
    first = "`smallsample import FILE...`, then " if empty else ""
    log.info("Started a site in %s. In that folder, run %s`smallsample build`.", folder, first)


def pack_generator(folder: Path) -> Path:
    """Save this very version as a wheel, so that the site's `make` needs no published package."""
    installed = distribution("smallsample")
    release = f"smallsample-{installed.version}"
    starter = {f"starter/{name}": path for name, path in starter_files().items()}
    target = folder / f"{release}-py3-none-any.whl"
    with WheelFile(target, "w") as wheel:
        for name, path in sorted((dict(files_under(PACKAGE)) | starter).items()):
            wheel.write(path, f"smallsample/{name}")
        for name in ("METADATA", "WHEEL", "entry_points.txt", "licenses/LICENSE"):
            wheel.writestr(f"{release}.dist-info/{name}", installed.read_text(name) or "")
    return target
