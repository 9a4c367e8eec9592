"""A page from Quarto, with named slots for Jinja to fill."""

import re
from dataclasses import dataclass
from pathlib import Path

from smallsample.errors import SmallSampleError

SLOT = re.compile(r"<!--slot (\w+)-->")
SLOTS = ("head", "header", "main", "footer")


@dataclass(frozen=True)
class Rendered:
    html: str
    files: dict[str, Path]
    """The scripts and styles that Quarto gave it, by the addresses that it has for them."""


class Frame:
    def __init__(self, page: Rendered) -> None:
        self.pieces = SLOT.split(page.html)
        if missing := set(SLOTS) - set(self.pieces[1::2]):
            raise SmallSampleError(f"templates/frame.html lacks <!--slot {min(missing)}-->.")

    def fill(self, slots: dict[str, str]) -> str:
        pieces = self.pieces.copy()
        pieces[1::2] = [slots.get(name, "") for name in pieces[1::2]]
        return "".join(pieces)
