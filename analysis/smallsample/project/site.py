"""Where things are in a site's folder, and in the starter that the package carries."""

import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from smallsample.errors import SmallSampleError
from smallsample.project.cache import Cache, file_times, files_under, fingerprint
from smallsample.project.starter import BUNDLED, PACKAGE, STARTER, starter_files

SETTINGS_FILE = "_quarto.yml"


@dataclass(frozen=True)
class Site:
    root: Path

    @classmethod
    def at(cls, folder: Path | str) -> Site:
        root = Path(folder).resolve()
        if not (root / SETTINGS_FILE).is_file():
            raise SmallSampleError(
                f"{root} is not a site: it has no {SETTINGS_FILE}. "
                "Change to a site's folder, or start one with `smallsample new DIR`."
            )
        return cls(root)

    @property
    def data(self) -> Path:
        return self.root / "data"

    @property
    def tallies(self) -> Path:
        return self.data / "tallies"

    @property
    def posts(self) -> Path:
        return self.root / "site" / "posts"

    @property
    def studies(self) -> Path:
        return self.root / "analysis" / "studies"

    @property
    def build(self) -> Path:
        return self.root / "build"

    @property
    def output(self) -> Path:
        return self.root / "_site"

    @property
    def cache(self) -> Cache:
        return Cache(self.build / "cache")

    @property
    def part_cache(self) -> Cache:
        """The site's own files, which are too many to read again on every build."""
        return Cache(self.cache.root, sealed_by=file_times)

    @property
    def fit_cache(self) -> Cache:
        return Cache(self.build / "fits")

    def layers(self, name: str) -> list[Path]:
        """Where a file or folder may be: in the starter, then in the site, which overrides it."""
        return [root / name for root in dict.fromkeys([STARTER, self.root])]

    def files(self, folder: str) -> dict[str, Path]:
        """A folder's files by name: the site's own, and the starter's where it has none."""
        found = bundled_files(folder) | dict(files_under(self.root / folder))
        return dict(sorted(found.items()))


def bundled_files(folder: str) -> dict[str, Path]:
    """What the package has under a folder, by name."""
    prefix = f"{folder}/"
    patterns = [pattern for pattern in BUNDLED if pattern.startswith(folder.partition("/")[0])]
    files = starter_files(patterns).items()
    return {name.removeprefix(prefix): path for name, path in files if name.startswith(prefix)}


@cache
def code_version(without: str = "") -> str:
    """Changes with any installed library, and with this package's source but for one stage."""
    skipped = ("starter/", f"{without}/")
    source = {name: path for name, path in files_under(PACKAGE) if not name.startswith(skipped)}
    return fingerprint(source, library_versions())


@cache
def library_versions() -> str:
    # setuptools adds a folder of its own copies to the path, but only once something imports it.
    folders = [Path(entry) for entry in sys.path if Path(entry).name != "_vendor"]
    libraries = {found.name for folder in folders for found in folder.glob("*.dist-info")}
    return fingerprint(sorted(libraries), sys.version)
