"""The warm-up model. Every effect is in logits, and compares a shooter only with himself."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from smallsample.models.warm_up.matched import DEGREE, LIMIT
from smallsample.models.warm_up.splits import splits_logp

if TYPE_CHECKING:
    import pymc as pm

STEPS = ("second", "third")
CONTRASTS = ("and_one", "technical", "hot_hand")


@dataclass(frozen=True)
class WarmUpData:
    """A split is two throws in a row with one make. A group is a season's veterans or rookies."""

    seasons: list[str]
    splits: np.ndarray
    """Split two-shot trips by group and player; each season's veterans, then its rookies."""
    second: np.ndarray
    """Those of them in which the make came second."""
    three_splits: np.ndarray
    """By step: splits in three-shot trips between that throw and the one before."""
    three_later: np.ndarray
    polynomials: np.ndarray
    """By contrast: the log-likelihood of its matched tables, as a polynomial."""
    observations: int
    """The player-seasons with a two-shot trip."""

    @property
    def rookie_code(self) -> np.ndarray:
        """Veterans and rookies one apart, averaging zero, so `warm_up` is the whole league's."""
        return np.array([0, 1]) - self.splits[1::2].sum() / max(self.splits.sum(), 1)


def warm_up_model(data: WarmUpData) -> "pm.Model":
    import pymc as pm

    coords = {"season": data.seasons, "step": STEPS, "contrast": CONTRASTS}
    with pm.Model(coords=coords, check_bounds=False) as model:
        # Second throw against first. Centred on no effect; 0.5 logits is about nine points.
        warm_up = pm.Normal("warm_up", 0, 0.5)
        # Rookies, seasons and players may each differ, by less than the effect itself.
        rookie = pm.Normal("rookie", 0, 0.2)
        season_sd = pm.HalfNormal("season_sd", 0.05)
        z = pm.Normal("z", 0, 1, dims="season")
        by_season = pm.Deterministic(
            "by_season", warm_up + season_sd * (z - z.mean()), dims="season"
        )
        player_sd = pm.HalfNormal("player_sd", 0.15)

        # second ~ Binomial(splits, logit_p = by_group + own), with each player's
        # own ~ Normal(0, player_sd) integrated out.
        by_group = by_season[:, None] + rookie * pm.Data("rookie_code", data.rookie_code)
        pm.Potential("splits", splits_logp(by_group.ravel(), player_sd, data.splits, data.second))

        # Three-shot trips: the second throw against the first, the third against the second.
        gain = pm.Normal("gain", 0, 0.5, dims="step")
        n, later = pm.Data("n", data.three_splits), pm.Data("later", data.three_later)
        pm.Binomial("triples", n=n, logit_p=gain, observed=later, dims="step")

        # Log odds ratios within a player's season: an and-one or a technical against his first
        # of two, and his second after a make against his second after a miss.
        shift = pm.TruncatedNormal("shift", 0, 0.5, lower=-LIMIT, upper=LIMIT, dims="contrast")
        powers = shift[:, None] ** np.arange(1, DEGREE + 1)
        terms = pm.Data("polynomials", data.polynomials[:, 1:]) * powers
        pm.Potential("tables", terms.sum(axis=1), dims="contrast")
    return model
