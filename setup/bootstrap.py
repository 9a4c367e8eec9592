"""Make `.venv` from nothing but Python 3.11 and its standard library.

A small first environment gets uv and py-rattler from pip. py-rattler then brings the Python that
PyMC needs from conda-forge, and uv installs the locked packages for it.
"""

import asyncio
import fcntl
import os
import subprocess
import sys
import time
from pathlib import Path

PYTHON = "python 3.13.*"
INSTALLERS = ["py-rattler==0.30.0", "uv==0.14.0"]

TOOLS = Path(".tools").resolve()
FIRST_BIN = TOOLS / "installers" / "bin"
NEW_PYTHON = TOOLS / "python" / "bin" / "python"
INSTALLED = Path(".venv/.installed")
STARTED = time.time()
LOG = TOOLS / "setup.log"
NETWORK_ADVICE = "Check the network connection and any package mirror settings"


def step(doing: str, *command: str | Path, advice: str = NETWORK_ADVICE) -> None:
    print(f"{doing}...", file=sys.stderr, flush=True)
    with LOG.open("w") as log:
        # The system's certificates, so that a company's mirror is trusted as pip trusts it.
        settings = {"UV_SYSTEM_CERTS": "1", **os.environ}
        failed = subprocess.run(command, stdout=log, stderr=log, env=settings).returncode
    if failed:
        sys.exit(f"Error: {doing} failed. {advice}, then run make again. Details are in {LOG}.")


async def install_python() -> None:
    import rattler

    records = await rattler.solve(
        ["conda-forge"], [PYTHON], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(records, TOOLS / "python", show_progress=False)


def install_site() -> None:
    step(
        "Making a first environment",
        *(sys.executable, "-m", "venv", FIRST_BIN.parent),
        advice="Install Python's venv module (python3-venv on Debian and Ubuntu)",
    )
    step("Installing uv and py-rattler", FIRST_BIN / "pip", "install", *INSTALLERS)
    step("Installing Python from conda-forge", FIRST_BIN / "python", __file__, "python")
    uv = FIRST_BIN / "uv"
    step("Making .venv", uv, "venv", "--allow-existing", "--python", NEW_PYTHON, ".venv")
    wheels = sorted(Path("setup").glob("smallsample-*.whl"))
    generator: list[str | Path] = [wheels[-1]] if wheels else ["--editable", "."]
    install("Installing the locked packages", "--requirement", "setup/requirements.txt")
    install("Installing smallsample", "--no-deps", "--reinstall", *generator)


def install(doing: str, *what: str | Path) -> None:
    step(doing, FIRST_BIN / "uv", "pip", "install", "--compile-bytecode", "-p", ".venv", *what)


def main(task: list[str]) -> None:
    if task == ["python"]:
        asyncio.run(install_python())
        # py-rattler's threads can crash an interpreter that shuts down right after an install.
        os._exit(0)
    TOOLS.mkdir(exist_ok=True)
    with (TOOLS / "setup.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if task == ["dev"]:
            install("Installing the test tools", "--requirement", "setup/requirements-dev.txt")
        # Another `make` may have done the work while this one waited for the lock.
        elif not (INSTALLED.exists() and INSTALLED.stat().st_mtime > STARTED):
            install_site()
            INSTALLED.touch()


if __name__ == "__main__":
    main(sys.argv[1:])
