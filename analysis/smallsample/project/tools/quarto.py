"""Which Quarto to run: the `quarto` extra's, the one on PATH, or conda-forge's."""

import os
import shutil
import sysconfig
from dataclasses import dataclass
from pathlib import Path

from smallsample.project.tools.conda import conda_program

# This Quarto pins its own Pandoc, Deno and Typst; the other two it leaves open.
LOCKED = ["quarto ==1.9.38", "dart-sass ==1.100.0", "esbuild ==0.28.0"]


@dataclass(frozen=True)
class Quarto:
    command: list[str]
    version: str
    """Changes when the program does. Asking the program itself would slow every build."""


def find_quarto() -> Quarto:
    search_path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", "")])
    if found := shutil.which("quarto", path=search_path):
        return Quarto([found], f"{found} {Path(found).stat().st_mtime_ns}")
    return Quarto(conda_program("quarto", LOCKED), " ".join(LOCKED))
