"""What the user says about files that do not say it themselves."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

MAX_BYTES = 1_000_000_000
"""Of one file, read or downloaded."""
OWN_SITE = "Give it a site of its own, with `smallsample new DIR --empty`."

type DateOrder = Literal["dmy", "mdy", "ymd"]
type PhaseName = Literal["regular", "playoffs"]
type YearIs = Literal["start", "end", "whole"]
type Intent = Literal["add", "corrected", "replace"]
"""How new files stand to what is stored, where an import is not to work that out."""


@dataclass(frozen=True)
class Options:
    season: str | None = None
    league: str | None = None
    date_order: DateOrder | None = None
    player: str | None = None
    phase: PhaseName | None = None
    year_is: YearIs | None = None
    """Which part of its season a lone year names."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """The header of each field that the user names. An empty one means that none holds it."""
    site_league: str = ""
    years_were: Mapping[str, YearIs] = field(default_factory=dict)
    """`year_is` as it was given for each stored table."""
    skip_unknown_throws: bool = False
    """A download cannot be corrected, so a label that is not known costs only its game's order."""
