"""Make `.venv` from nothing but Python and its standard library.

A small first environment gets uv and py-rattler from pip. py-rattler then brings the Python of
`.python-version` from conda-forge, and uv installs the locked packages for it, then the site's own.
"""

import asyncio
import hashlib
import os
import platform
import subprocess
import sys
from pathlib import Path

# What py-rattler needs.
OLDEST_PYTHON = (3, 10)

# These come first because the rest of the file would fail with a less helpful message.
if sys.platform in ("win32", "cygwin", "msys"):
    sys.exit(
        "Error: Small Sample runs on Windows only inside WSL. Install it with `wsl --install`, "
        "then run make in its terminal."
    )
if (sys.platform, platform.machine()) == ("darwin", "x86_64"):
    sys.exit(
        "Error: Small Sample cannot run on an Intel Mac: llvmlite, which compiles the models, has "
        "no wheel for it. Use Linux, in a container or a virtual machine. If this Mac has Apple "
        "silicon, this Python runs under Rosetta: name a native one with `make PYTHON=...`."
    )
if sys.version_info < OLDEST_PYTHON:
    sys.exit(
        f"Error: Set-up needs Python {'.'.join(map(str, OLDEST_PYTHON))} or newer, and "
        f"{sys.executable} is {platform.python_version()}. Install a newer one and name it, as in "
        "`make PYTHON=/path/to/python3`."
    )

INSTALLERS = ["py-rattler==0.30.2", "uv==0.14.0"]

TOOLS = Path(".tools").resolve()
FIRST_BIN = TOOLS / "installers" / "bin"
UV = FIRST_BIN / "uv"
NEW_PYTHON = TOOLS / "python" / "bin" / "python"
LOG = TOOLS / "setup.log"
VENV = Path(".venv")
VENV_PYTHON = f"{VENV}/bin/python"
PYTHON_VERSION = Path(".python-version")
LOCK = Path("setup/requirements.txt")
DEVELOPMENT_LOCK = Path("setup/requirements-dev.txt")
SITE_LOCK = Path("setup/requirements-site.txt")
NETWORK_ADVICE = "Check the network connection and any package mirror settings"


def step(
    doing: str, *command: str | Path, advice: str = NETWORK_ADVICE, quote: bool = False
) -> None:
    print(f"{doing}...", file=sys.stderr, flush=True)
    with LOG.open("w") as log:
        # The system's certificates, so that a company's mirror is trusted as pip trusts it.
        settings = {"UV_SYSTEM_CERTS": "1", **os.environ}
        failed = subprocess.run(command, stdout=log, stderr=log, env=settings).returncode
    if failed:
        details = f"\n{LOG.read_text().rstrip()}" if quote else f" Details are in {LOG}."
        sys.exit(f"Error: {doing} failed. {advice}, then run make again.{details}")


def install(doing: str, *what: str | Path) -> None:
    step(doing, UV, "pip", "install", "--compile-bytecode", "-p", VENV, *what)


async def install_python() -> None:
    import rattler

    system = rattler.VirtualPackage.detect()
    wanted = [f"python {PYTHON_VERSION.read_text().strip()}.*"]
    records = await rattler.solve(["conda-forge"], wanted, virtual_packages=system)
    await rattler.install(records, TOOLS / "python", show_progress=False)


def install_generator(wheels: list[Path]) -> None:
    step(
        "Making a first environment",
        *(sys.executable, "-m", "venv", "--clear", FIRST_BIN.parent),
        advice="Install Python's venv module (python3-venv on Debian and Ubuntu)",
    )
    step("Installing uv and py-rattler", FIRST_BIN / "pip", "install", *INSTALLERS)
    step("Installing Python from conda-forge", FIRST_BIN / "python", __file__, "python")
    step("Making .venv", UV, "venv", "--clear", "--python", NEW_PYTHON, VENV)
    generator: list[str | Path] = [wheels[-1]] if wheels else ["--editable", "."]
    install("Installing the locked packages", "--requirement", LOCK)
    install("Installing smallsample", "--no-deps", "--reinstall", *generator)
    step(
        "Compiling the skill model",
        *(VENV_PYTHON, "-m", "smallsample.models.skill.filter.compiling"),
        advice="Check the free memory and disk space",
    )


def listed_packages() -> str:
    """The settings' `packages`, one a line. Only the installed generator can read them."""
    command = [VENV_PYTHON, "-m", "smallsample.project.packages"]
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(done.returncode)
    return done.stdout


def install_packages(listed: str) -> None:
    """Lock the site's own packages around the generator's versions, and install them."""
    if not listed:
        SITE_LOCK.unlink(missing_ok=True)
        return
    wanted = TOOLS / "packages.txt"
    wanted.write_text(listed)
    fixed = [f"--constraint={lock}" for lock in (LOCK, DEVELOPMENT_LOCK) if lock.exists()]
    step(
        "Choosing versions of the site's packages",
        *(UV, "pip", "compile", wanted, "--output-file", SITE_LOCK, "-p", VENV),
        *fixed,
        *("--quiet", "--universal", "--no-header", "--no-annotate"),
        advice=f"Each of `packages` in _quarto.yml must exist and accept the versions in {LOCK}, "
        "which do not move. Correct, loosen or remove the one named below",
        quote=True,
    )
    install("Installing the site's packages", "--requirement", SITE_LOCK)


class Stamp:
    """A record of what a stage was set up from: contents, since a checkout renews every date."""

    def __init__(self, name: str, files: list[Path], text: str = "") -> None:
        self.path, self.files, self.text = VENV / name, files, text

    def holds(self) -> bool:
        return self.path.exists() and self.path.read_text() == self._digest()

    def save(self) -> None:
        self.path.write_text(self._digest())

    def _digest(self) -> str:
        contents = [file.read_bytes() for file in self.files if file.exists()]
        return hashlib.sha256(b"\0".join([*contents, self.text.encode()])).hexdigest()


def set_up_site() -> None:
    wheels = sorted(Path("setup").glob("smallsample-*.whl"))
    sources = [Path(__file__), PYTHON_VERSION, LOCK, Path("pyproject.toml"), *wheels]
    generator = Stamp(".generator", sources)
    if not generator.holds():
        generator.path.unlink(missing_ok=True)
        install_generator(wheels)
        generator.save()
    listed = listed_packages()
    packages = Stamp(".installed", [generator.path, SITE_LOCK], listed)
    if not packages.holds():
        packages.path.unlink(missing_ok=True)
        install_packages(listed)
    # Saved even if it holds, because make goes by its date.
    packages.save()


def set_up_development() -> None:
    tools = Stamp(".developing", [VENV / ".generator", DEVELOPMENT_LOCK])
    if not tools.holds():
        install("Installing the test tools", "--requirement", DEVELOPMENT_LOCK)
    tools.save()


def main(task: list[str]) -> None:
    import fcntl

    if task == ["python"]:
        asyncio.run(install_python())
        # py-rattler's threads can crash an interpreter that shuts down right after an install.
        os._exit(0)
    TOOLS.mkdir(exist_ok=True)
    with (TOOLS / "setup.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if task == ["dev"]:
            set_up_development()
        else:
            set_up_site()


if __name__ == "__main__":
    main(sys.argv[1:])
