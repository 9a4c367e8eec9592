"""The npm packages that pages use, installed once for each lock file."""

import logging
import shutil
import subprocess
from pathlib import Path

from smallsample.errors import SmallSampleError
from smallsample.project.cache import Cache, fingerprint
from smallsample.project.site import Site
from smallsample.project.tools.conda import conda_program, tools_folder, version_of

log = logging.getLogger(__name__)

OLDEST_NODE = 26
NODE = ["nodejs ==26.10.0"]


def browser_libraries(site: Site) -> Path:
    files = site.files("site")
    return npm_packages("browser-libraries", files["package.json"], files["package-lock.json"])


def find_npm() -> list[str]:
    """The one on PATH if its Node.js is new enough, or else conda-forge's."""
    if shutil.which("npm") and version_of("node") >= (OLDEST_NODE,):
        return ["npm"]
    return conda_program("npm", NODE)


def npm_packages(name: str, manifest: Path, lock: Path) -> Path:
    """The `node_modules` folder for a `package.json` and its lock file."""

    def install(folder: Path) -> None:
        log.info("Installing %s from npm", name.replace("-", " "))
        shutil.copyfile(manifest, folder / "package.json")
        shutil.copyfile(lock, folder / "package-lock.json")
        options = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
        command = [*find_npm(), "ci", *options]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        if done.returncode:
            raise SmallSampleError(
                f"npm could not install the packages in {lock}. Check the network connection, "
                f"and that the lock file matches package.json. npm said:\n{done.stderr.strip()}"
            )

    return Cache(tools_folder()).folder(name, fingerprint(manifest, lock), install) / "node_modules"
