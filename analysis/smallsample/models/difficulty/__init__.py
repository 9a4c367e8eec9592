"""Shot difficulty: what an average shooter makes from each place, and who makes more."""

from smallsample.models.difficulty.fitting import Difficulty, fit_difficulty
from smallsample.models.difficulty.splits import three_splits

__all__ = ["Difficulty", "fit_difficulty", "three_splits"]
