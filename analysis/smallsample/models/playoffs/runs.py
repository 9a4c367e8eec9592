"""Each player's run through one year's playoffs, beside his skill in that regular season.

The skill model learns from the playoffs too. Measured against it, a player would be compared in
part with his own playoff shots, which hides any effect. So skill is estimated here without them.
"""

import numpy as np
import polars as pl
from scipy.special import expit, logit

from smallsample.models.pooling import group_numbers, pool, volume_traits
from smallsample.models.skill.data.skills import prior_of

KEYS = ("player_id", "season")
LEAGUE_PADDING = 50.0
CAREER_PRECISION = 4.0


def playoff_runs(regular: pl.DataFrame, playoffs: pl.DataFrame, shot: str) -> pl.DataFrame:
    """The playoffs' rows of one shot, with the logit of `skill` and the two parts of its error."""
    keys = pl.concat([regular.select(KEYS), playoffs.select(KEYS)]).unique(maintain_order=True)
    rows = keys.join(regular, on=KEYS, how="left", maintain_order="left")
    made, attempts = rows.select("made", "attempts").fill_null(0).to_numpy().T
    player, season = group_numbers(keys, "player_id"), group_numbers(keys, "season")

    overall = (made.sum() + 1) / (attempts.sum() + 2)
    league = np.bincount(season, made) + LEAGUE_PADDING * overall
    level = logit(league / (np.bincount(season, attempts) + LEAGUE_PADDING))[season]
    # The likelihood is made normal near each player's career rate, which may be far from average.
    career = np.zeros(player.max() + 1)
    for _ in range(4):
        rate = expit(level + career[player])
        surplus, information = made - attempts * rate, attempts * rate * (1 - rate)
        working = surplus + information * career[player]
        career = np.bincount(player, working) / (
            np.bincount(player, information) + CAREER_PRECISION
        )

    traits = volume_traits(attempts, season)
    effect = pool(working, information, player, prior_of(shot).spread, traits)
    skills = keys.with_columns(
        skill=level + effect.mean, own_variance=effect.own_variance, shared_sd=effect.shared_sd
    )
    return playoffs.join(skills, on=KEYS, maintain_order="left")
