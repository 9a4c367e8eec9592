"""How much a free throw gains from the one before it, across a whole league."""

from smallsample.models.warm_up.fitting import WarmUpFit, fit_warm_up
from smallsample.models.warm_up.players import player_warm_ups

__all__ = ["WarmUpFit", "fit_warm_up", "player_warm_ups"]
