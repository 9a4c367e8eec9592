"""What the state-space model reads, in two grains: blocks to fit it, and half-months to ask it."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from smallsample.models.skill.data.horizon import find_horizon
from smallsample.models.skill.data.league import league_level
from smallsample.models.skill.data.mix import Mix
from smallsample.models.skill.data.panel import Floats, Ints, Steps, make_panel, sum_by
from smallsample.models.skill.data.skills import Skills
from smallsample.models.skill.data.traits import Traits
from smallsample.tallies import Tallies

BLOCKS_PER_SEASON = 3
"""Each half of the regular season, and the playoffs."""


@dataclass(frozen=True)
class Careers:
    """One row per player and step. A row with no attempts only asks about that moment."""

    skills: Skills
    steps: Steps
    player: Ints
    step: Ints
    made: Floats
    """Row, shot; as are `attempts` and `base`. No attempt is in two columns."""
    attempts: Floats
    base: Floats
    """The logit of an average shooter, at this player's mix."""
    loading: Floats
    """How far each shot's logit moves with each skill: row, shot, skill."""
    traits: Floats
    variance_traits: Floats
    """Player, trait, skill."""

    @property
    def observations(self) -> int:
        return int(np.count_nonzero(self.attempts))


class History:
    """A league up to a day, and all that follows from it before any parameter is known."""

    def __init__(self, tallies: Tallies, skills: Skills, today: date) -> None:
        self.panel = make_panel(tallies, skills)
        self.horizon = find_horizon(tallies, today)
        self.league = league_level(self.panel, self.horizon)
        self.traits = Traits(self.panel)
        self.mix = Mix(self.panel, self.traits.size)

    def in_blocks(self, seasons: int) -> Careers:
        """The last seasons, each block with the traits known before it.

        Those who shoot well get to shoot more, so traits taken in hindsight would flatter their
        own effects.
        """
        panel, steps = self.panel, self.panel.steps
        blocks, block = _blocks(steps)
        keys = panel.player * len(blocks.year) + block[panel.step]
        _, first, row = np.unique(keys, return_index=True, return_inverse=True)
        level, season = self.league.by_step[panel.step], steps.season[panel.step]
        blend = self.mix.blend(panel.player, np.arange(len(row)), season, level)
        made, attempts = panel.separate_counts()
        # The floor gives a level to a block with no attempts.
        weight = np.maximum(attempts, 1e-6)
        made, attempts, base, weight = (
            sum_by(row, values, len(first))
            for values in (made, attempts, weight * (level + blend.shift), weight)
        )
        kept = season[first] >= len(steps.years) - seasons
        first, step = first[kept], block[panel.step[first[kept]]]
        players, player = np.unique(panel.player[first], return_inverse=True)
        known = panel.previous_rows[first]
        traits = self.traits.table(players[player], known, blocks.year[step], blocks.playoffs[step])
        # Rounded, so that the last bits of a linear solve cannot change the fit's fingerprint.
        given = (
            (base / weight)[kept],
            blend.loading[first],
            traits,
            self.traits.variance_traits(players),
        )
        rounded = (values.round(5) + 0.0 for values in given)
        return Careers(panel.skills, blocks, player, step, made[kept], attempts[kept], *rounded)

    def in_half_months(self, today: Ints, ahead: Ints) -> tuple[Careers, Floats]:
        """The panel's rows, then rows for some players today and over the games to come.

        Usage is as it stands today all through a career, so that a new role alone is no change
        of skill. Also returns the variance that each row's mix adds.
        """
        panel, horizon, league, past = self.panel, self.horizon, self.league, self.panel.steps
        steps = Steps(
            first_day=np.r_[past.first_day, past.last_day[-1], horizon.first_day],
            last_day=np.r_[past.last_day, past.last_day[-1], horizon.last_day],
            year=np.r_[past.year, past.year[-1], horizon.year],
            playoffs=np.r_[past.playoffs, False, False],
        )
        asked = np.r_[today, ahead]
        player = np.r_[panel.player, asked]
        step = np.r_[panel.step, len(past.year) + np.repeat([0, 1], [len(today), len(ahead)])]
        level = np.vstack([league.by_step, league.by_season[-1], league.ahead])[step]
        known = np.r_[np.arange(len(panel.player)), panel.last_rows(asked)]
        blend = self.mix.blend(player, known, past.season[step.clip(max=len(past.year) - 1)], level)
        made, attempts = (np.pad(c, ((0, len(asked)), (0, 0))) for c in panel.separate_counts())
        traits = self.traits.table(
            player, panel.last_rows(player), steps.year[step], steps.playoffs[step]
        )
        variance_traits = self.traits.variance_traits(np.arange(len(panel.players)))
        given = level + blend.shift, blend.loading, traits, variance_traits
        mix_variance = blend.variance + blend.variance_to_come * (step > len(past.year))[:, None]
        return Careers(panel.skills, steps, player, step, made, attempts, *given), mix_variance


def _blocks(steps: Steps) -> tuple[Steps, Ints]:
    """The blocks, and the one that each step falls in."""
    regular = np.zeros(len(steps.years))
    np.maximum.at(regular, steps.season, steps.days_in * ~steps.playoffs)
    within = np.where(steps.playoffs, 2, steps.days_in > regular[steps.season] / 2)
    keys = steps.season * BLOCKS_PER_SEASON + within
    _, first, block = np.unique(keys, return_index=True, return_inverse=True)
    last = np.r_[first[1:], len(keys)] - 1
    blocks = Steps(
        steps.first_day[first], steps.last_day[last], steps.year[first], steps.playoffs[first]
    )
    return blocks, block
