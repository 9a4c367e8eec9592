"""The fingerprint of everything that decides a fit's numbers."""

import logging
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path
from uuid import uuid4

from smallsample.inference.contents import LIBRARIES, Contents, UnfollowableError
from smallsample.project.cache import fingerprint
from smallsample.project.imports import with_imports
from smallsample.project.starter import PACKAGE

log = logging.getLogger(__name__)

SAMPLER = Path(__file__).with_name("sampler.py")
DATA_STAGES = {"tallies", "project"}
"""What these make for the package's models is in the data, which is hashed itself."""
UNKNOWN = "unknown "
"""Starts a key that matches no other, for a fit whose inputs cannot all be found."""


def fit_key(model: object, name: str, *inputs: object) -> str:
    """Changes with the inputs, the model's code, whatever that code uses, or a library."""
    contents = Contents()
    try:
        described = contents.of([model, name, *inputs])
    except (UnfollowableError, RecursionError) as error:
        log.warning("The fit '%s' is not stored, as its inputs cannot be listed: %s", name, error)
        return f"{UNKNOWN}{uuid4()}"
    return fingerprint(
        described, _sources(frozenset({SAMPLER, *contents.package_files})), _versions()
    )


@cache
def _sources(files: frozenset[Path]) -> list[str]:
    leaving = DATA_STAGES - {file.relative_to(PACKAGE).parts[0] for file in files}
    return sorted(map(fingerprint, with_imports(*files, leaving=leaving)))


@cache
def _versions() -> list[str]:
    return [*map(version, LIBRARIES), sys.version]
