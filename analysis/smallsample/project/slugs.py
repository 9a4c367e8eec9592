"""A name as part of an address."""

import re

from anyascii import anyascii


def slug(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", anyascii(name).lower()).strip("-")
