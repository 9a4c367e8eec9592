"""The skill model: how good each player really is at each shot, at any date."""

from smallsample.models.skill.estimates.tables import Estimates, estimate_skill, forecast
from smallsample.models.skill.fitting.fit import SkillFit, fit_skill

__all__ = ["Estimates", "SkillFit", "estimate_skill", "fit_skill", "forecast"]
