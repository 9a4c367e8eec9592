"""The shots that the population's parameters are fitted to, summed into blocks of two months."""

from dataclasses import dataclass

import numpy as np

from smallsample.models.skill.league import league_level
from smallsample.models.skill.panel import Floats, Ints, Panel, sum_by
from smallsample.models.skill.traits import Traits

BLOCK_DAYS = 60.0
BLOCKS_PER_SEASON = 3


@dataclass(frozen=True)
class Training:
    made: Floats
    """Player, block, shot; as are `attempts`."""
    attempts: Floats
    league: Floats
    """The league's logit: block, shot."""
    day: Floats
    year: Ints
    traits: Floats

    @property
    def observations(self) -> int:
        return int(np.count_nonzero(self.attempts))


def make_training(panel: Panel) -> Training:
    steps = panel.steps
    within = np.minimum(steps.days_in // BLOCK_DAYS, BLOCKS_PER_SEASON - 1).astype(np.int64)
    keys, block = np.unique(steps.season * BLOCKS_PER_SEASON + within, return_inverse=True)
    players, player = np.unique(panel.player, return_inverse=True)
    cell, shape = player * len(keys) + block[panel.step], (len(players), len(keys), 2)

    level = league_level(panel, int(steps.years[-1]), steps.days_in[-1:]).by_step
    weight = panel.by_step(panel.attempts) + 1
    traits = Traits(panel)
    last_rows = panel.rows_before(players, len(block))
    return Training(
        made=sum_by(cell, panel.made, shape[0] * shape[1]).reshape(shape),
        attempts=sum_by(cell, panel.attempts, shape[0] * shape[1]).reshape(shape),
        # Rounded, so that the last bits of a linear solve cannot change the fit's fingerprint.
        league=(sum_by(block, level * weight, len(keys)) / sum_by(block, weight, len(keys))).round(
            6
        ),
        day=np.bincount(block, steps.day) / np.bincount(block),
        year=steps.years[keys // BLOCKS_PER_SEASON],
        traits=traits.table(players, traits.usage()[last_rows]).round(6),
    )
