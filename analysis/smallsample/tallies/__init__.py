"""The counts that every analysis starts from, and how they are stored."""

from smallsample.basketball.leagues import League
from smallsample.tallies.loading import load_tallies
from smallsample.tallies.manifest import Credit
from smallsample.tallies.phase import Phase
from smallsample.tallies.selection import Tallies

__all__ = ["Credit", "League", "Phase", "Tallies", "load_tallies"]
