"""The playoffs: how far shooting falls, and whether anyone's falls less than the rest's."""

from smallsample.models.playoffs.fitting import Playoffs, fit_playoff_shots, fit_playoffs

__all__ = ["Playoffs", "fit_playoff_shots", "fit_playoffs"]
