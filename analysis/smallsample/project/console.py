"""Progress and messages on standard error."""

import logging
import os
import sys
import traceback
from pathlib import Path


def show_messages() -> None:
    logger = logging.getLogger("smallsample")
    logger.handlers = [logging.StreamHandler(sys.stderr)]
    logger.setLevel(logging.INFO)
    logger.propagate = False


def debugging() -> bool:
    return bool(os.environ.get("SMALLSAMPLE_DEBUG"))


def place_of(error: BaseException, *sources: str | Path) -> str:
    """The innermost line of one of the user's files that an error passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    prefixes = tuple(map(str, sources))
    own = [frame for frame in frames if frame.filename.startswith(prefixes)]
    return f"{os.path.relpath(own[-1].filename)}, line {own[-1].lineno}" if own else prefixes[0]
