"""Programs from conda-forge, installed once per user and shared by all their sites."""

import logging
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from smallsample.errors import SmallSampleError
from smallsample.project.cache import fingerprint

log = logging.getLogger(__name__)


def tools_folder() -> Path:
    return Path(os.environ.get("SMALLSAMPLE_TOOLS") or user_cache_path("smallsample")).resolve()


def version_of(program: str) -> tuple[int, ...]:
    """Empty for one that is missing or does not say."""
    if not shutil.which(program):
        return ()
    said = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
    return tuple(map(int, re.findall(r"\d+", said)))


def conda_program(name: str, specs: list[str]) -> list[str]:
    """The command that runs a program from these packages, with their activation scripts."""
    prefix = tools_folder() / f"{name}-{fingerprint(specs)[:8]}"
    activation = prefix / "activate.sh"
    if not activation.exists():
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(prefix.with_suffix(".lock")):
            if not activation.exists():
                _install(name, specs, activation)
    return ["bash", "-c", '. "$0" && exec "$@"', str(activation), str(prefix / "bin" / name)]


def _install(name: str, specs: list[str], activation: Path) -> None:
    prefix = activation.parent
    log.info("Installing %s from conda-forge into %s", name, prefix)
    shutil.rmtree(prefix, ignore_errors=True)
    command = [sys.executable, "-m", "smallsample.project.tools.conda_install", str(prefix), *specs]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise SmallSampleError(
            f"Could not install {name} from conda-forge: {done.stderr.strip()}\n"
            f"Check the network connection and try again, or put your own {name} on PATH."
        )
    activation.write_text(done.stdout)
