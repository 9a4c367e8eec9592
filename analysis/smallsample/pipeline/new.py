"""Starting a site of one's own from the starter."""

import logging
import shutil
from importlib.metadata import distribution
from pathlib import Path

from wheel.wheelfile import WheelFile

from smallsample.errors import SmallSampleError
from smallsample.project.cache import files_under
from smallsample.project.site import PACKAGE, SETTINGS_FILE, STARTER

log = logging.getLogger(__name__)

DATA = "data/tallies"
# pyproject.toml puts the same list in the wheel.
STARTER_PATHS = [
    *(SETTINGS_FILE, "Makefile", ".gitignore", ".github/workflows/publish.yml"),
    *("setup/bootstrap.py", "setup/requirements.txt"),
    *("analysis/studies", "site", "templates", DATA),
]


def new_site(folder: Path, *, empty: bool = False) -> None:
    if any(entry.name != ".git" for entry in folder.glob("*")):
        raise SmallSampleError(f"{folder} is not empty. Name a new or empty folder.")
    starter = _starter_files()
    for name, source in starter.items():
        if not (empty and name.startswith(DATA)):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, folder / name)
    _pack_generator(folder / "setup", starter)
    first = "`smallsample import FILE...`, then " if empty else ""
    log.info("Started a site in %s. In that folder, run %s`smallsample build`.", folder, first)


def _starter_files() -> dict[str, Path]:
    files: dict[str, Path] = {}
    for name in STARTER_PATHS:
        path = STARTER / name
        inside = {f"{name}/{below}": file for below, file in files_under(path)}
        files |= {name: path} if path.is_file() else inside
    return files


def _pack_generator(folder: Path, starter: dict[str, Path]) -> None:
    """Save this very version as a wheel, so that the site's `make` needs no published package."""
    installed = distribution("smallsample")
    release = f"smallsample-{installed.version}"
    files = dict(files_under(PACKAGE)) | {f"starter/{name}": path for name, path in starter.items()}
    with WheelFile(folder / f"{release}-py3-none-any.whl", "w") as wheel:
        for name, path in sorted(files.items()):
            wheel.write(path, f"smallsample/{name}")
        for name in ("METADATA", "WHEEL", "entry_points.txt", "licenses/LICENSE"):
            wheel.writestr(f"{release}.dist-info/{name}", installed.read_text(name) or "")
