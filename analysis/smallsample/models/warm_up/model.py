"""The warm-up model. Every effect is in logits, and compares a shooter only with himself."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from smallsample.models.warm_up.matched import PRIOR_SD
from smallsample.models.warm_up.splits import Splits

if TYPE_CHECKING:
    import pymc as pm


@dataclass(frozen=True)
class WarmUpData:
    splits: Splits
    contrasts: list[str]
    log_odds_ratio: np.ndarray
    error: np.ndarray
    """By contrast, what its matched tables measure."""
    observations: int
    """The player-seasons with a two-shot trip."""


def warm_up_model(data: WarmUpData) -> pm.Model:
    import pymc as pm
    from pytensor import shared

    splits = data.splits
    coords = {
        "season": splits.seasons,
        "player": range(len(splits.career_error)),
        "contrast": data.contrasts,
    }
    with pm.Model(coords=coords, check_bounds=False) as model:
        # Second throw against first. Centred on no effect; 0.5 logits is about nine points.
        warm_up = pm.Normal("warm_up", 0, 0.5)

        # Rookies, better shooters, seasons and players may each differ, by less than that.
        rookie = pm.Normal("rookie", 0, 0.2)
        skill = pm.Normal("skill", 0, 0.2)
        season_sd = pm.HalfNormal("season_sd", 0.05)
        z = pm.Normal("z", 0, 1, dims="season")
        by_season = warm_up + season_sd * (z - z.mean())
        by_season = pm.Deterministic("by_season", by_season, dims="season")
        player_sd = pm.HalfNormal("player_sd", 0.15)

        # A player's own effect, Normal(0, player_sd), adds to the error of his career and
        # cancels in the changes between his seasons. Data is `shared` to keep it out of the
        # compiled code, which the next day's fit then reuses.
        effects = pm.math.concatenate([by_season, [rookie, skill]])
        pm.Normal(
            "careers",
            mu=shared(splits.career_design) @ effects,
            sigma=pm.math.sqrt(player_sd**2 + shared(splits.career_error**2)),
            observed=shared(splits.career_warm_up),
            dims="player",
        )
        pm.Normal("changes", shared(splits.change_design) @ effects, observed=shared(splits.change))

        # Three-shot trips, and-ones, technicals and the hot hand: one log odds ratio each.
        shift = pm.Normal("shift", 0, PRIOR_SD, dims="contrast")
        measured = shared(data.log_odds_ratio)
        pm.Normal("tables", shift, shared(data.error), observed=measured, dims="contrast")
    return model
