"""A script: install `SPEC...` from conda-forge into `PREFIX`, and print its activation script.

It has a process to itself, because py-rattler needs the event loop and its threads can crash an
interpreter that shuts down soon after an install.
"""

import asyncio
import os
import sys
from pathlib import Path

import rattler
from rattler.shell import ActivationVariables, Shell, activate


async def install(prefix: Path, specs: list[str]) -> str:
    system = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], specs, virtual_packages=system)
    await rattler.install(records, prefix, show_progress=False)
    return activate(prefix, ActivationVariables(), Shell.bash).script


if __name__ == "__main__":
    try:
        print(asyncio.run(install(Path(sys.argv[1]), sys.argv[2:])), flush=True)
    except Exception as error:
        sys.exit(str(error))
    os._exit(0)
