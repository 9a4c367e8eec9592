"""Which Quarto to run: the `quarto` extra's, the one on PATH, or conda-forge's."""

import logging
import os
import shutil
import sysconfig
from dataclasses import dataclass
from functools import cache
from multiprocessing import parent_process

from smallsample.project.tools.conda import conda_program, version_of

log = logging.getLogger(__name__)

OLDEST = (1, 9)
# This Quarto pins its own Pandoc, Deno and Typst; the other two it leaves open.
LOCKED = ["quarto ==1.9.38", "dart-sass ==1.100.0", "esbuild ==0.28.0"]


@dataclass(frozen=True)
class Quarto:
    command: list[str]
    version: str


@cache
def find_quarto() -> Quarto:
    search_path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", "")])
    if found := shutil.which("quarto", path=search_path):
        version = version_of(found)
        said = ".".join(map(str, version))
        if version >= OLDEST:
            return Quarto([found], said)
        # Workers look too, and once is enough to say it.
        if parent_process() is None:
            log.warning(
                "The Quarto at %s is version %s, and a site needs %d.%d or later. "
                "Using conda-forge's instead.",
                *(found, said or "unknown", *OLDEST),
            )
    return Quarto(conda_program("quarto", LOCKED), " ".join(LOCKED))
