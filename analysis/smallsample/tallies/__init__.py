"""The counts that every analysis starts from, and how they are stored."""

from smallsample.tallies.selection import League, Tallies
from smallsample.tallies.store import load_tallies

__all__ = ["League", "Tallies", "load_tallies"]
