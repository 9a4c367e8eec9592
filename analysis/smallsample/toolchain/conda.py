"""Programs from conda-forge, installed once per user and shared by all their sites."""

import logging
import os
import shutil
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from smallsample.cache import fingerprint
from smallsample.errors import SmallSampleError

log = logging.getLogger(__name__)


def tools_folder() -> Path:
    return Path(os.environ.get("SMALLSAMPLE_TOOLS") or user_cache_path("smallsample")).resolve()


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
    import asyncio

    import rattler
    from rattler.shell import ActivationVariables, Shell, activate

    prefix = activation.parent

    async def solve_and_install() -> None:
        system = rattler.VirtualPackage.detect()
        records = await rattler.solve(["conda-forge"], specs, virtual_packages=system)
        await rattler.install(records, prefix, show_progress=False)

    log.info("Installing %s from conda-forge into %s", name, prefix)
    shutil.rmtree(prefix, ignore_errors=True)
    try:
        asyncio.run(solve_and_install())
    except Exception as error:
        raise SmallSampleError(
            f"Could not install {name} from conda-forge: {error}\n"
            f"Check the network connection and try again, or put your own {name} on PATH."
        ) from error
    activation.write_text(activate(prefix, ActivationVariables(), Shell.bash).script)
