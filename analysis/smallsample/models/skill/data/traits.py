"""What is known of a player apart from his makes in this league.

Each trait varies by about one unit. Zero is the league's norm, and stands for unknown.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import polars as pl
from scipy.special import logit

from smallsample.basketball.shots import SHOTS
from smallsample.models.skill.data.panel import Flags, Floats, Ints, Panel
from smallsample.models.skill.data.skills import Skills, prior_of

USAGE_HALF_LIFE = 80.0
"""In games, as are the next two."""
PADDING_GAMES = 3.0
EARLIER_VOLUME_LASTS = 60.0
PADDING_ATTEMPTS = 5.0
EARLIER_PADDING = 20.0
"""Attempts that steady a share of earlier attempts."""
EARLIER_RECORD = 100.0
"""Attempts that make half a record of earlier shooting."""
SIZE_PER_INCH = 0.15
SIZE_OF_POSITION = {"G": -0.5, "F": 0.0, "C": 0.5}
YOUTH_SEASONS = 2.0
PRIME_ENDS, DECLINE_SEASONS = 8, 5
USUAL_EXPERIENCE = 4
CAREER_STAGES = ("rookie", "young", "old")


@dataclass(frozen=True)
class Trait:
    name: str
    effects: Literal["each", "own", "shared"]
    """One for each skill, one for each skill of its own shot, or one that all skills share."""
    shot: str | None = None
    carries_over: bool = False
    """Whether it measures its shot's skill, so that an effect on that is expected."""


def list_traits(skills: Skills) -> list[Trait]:
    return [
        Trait("intercept", "each"),
        *(Trait(f"{skill}_volume", "each") for skill in skills.names),
        Trait("minutes", "shared"),
        Trait("size", "each"),
        *(Trait(name, "shared") for name in (*CAREER_STAGES, "playoffs", "has_earlier")),
        *(Trait(f"earlier_{shot}", "each", shot, carries_over=True) for shot in skills.roots),
        *(Trait(f"earlier_{shot}_volume", "own", shot) for shot in skills.roots),
    ]


class Traits:
    def __init__(self, panel: Panel) -> None:
        self._panel, played = panel, np.unique(panel.player)
        self.size = _size(panel.players, played)
        self._usage = _usage(panel)
        self._games = panel.running_sums(panel.games[:, None])
        earlier = _earlier(panel, played)
        self._earlier_rates, self.earlier_slopes, self._earlier_volumes, self._has_earlier = earlier
        # Where few have any, lacking them is the norm: no fit could tell it from the plain spread.
        common = min(1, 2 * np.mean(self._has_earlier[played] > 0))
        self._lacks_earlier = common * (1 - self._has_earlier)

    def table(self, player: Ints, known: Ints, year: Ints, playoffs: Flags) -> Floats:
        """The columns of `list_traits`, with each player's usage as it stood after a row."""
        players = self._panel.players
        rookie_year = players["rookie_year"].cast(pl.Float64).to_numpy()[player]
        experience = np.nan_to_num(year - rookie_year).clip(0)
        # Anyone who is there when the data begins, and has no listing, may be a veteran.
        unlisted = players["listed_season"].is_null().to_numpy()[player]
        experience[unlisted & (rookie_year == self._panel.steps.years[0])] = USUAL_EXPERIENCE
        return np.column_stack(
            [
                np.ones(len(player)),
                self._usage[known],
                self.size[player],
                experience == 0,
                np.exp(-experience / YOUTH_SEASONS),
                (experience - PRIME_ENDS).clip(0) / DECLINE_SEASONS,
                playoffs,
                self._has_earlier[player],
                self._earlier_rates[player],
                self._earlier_volumes[player] * np.exp(-self._games[known] / EARLIER_VOLUME_LASTS),
            ]
        )

    def variance_traits(self, player: Ints) -> Floats:
        """What makes his other traits say less of him than of most: player, trait, skill.

        The effects are fitted where the attempts are, so they err for one who seldom takes a
        shot. And without earlier totals there is less to go on.
        """
        volume = self._usage[self._panel.last_rows(player), :-1]
        unrecorded = np.broadcast_to(self._lacks_earlier[player, None], volume.shape)
        return np.stack([volume.clip(max=0) ** 2, unrecorded], axis=1)


def _usage(panel: Panel) -> Floats:
    """Log ratios to the league of each skill's attempts a minute, and then of minutes a game."""
    timed = ~np.isnan(panel.minutes)
    per_game = panel.minutes[timed].sum() / panel.games[timed].sum() if timed.any() else 1.0
    time = np.where(timed, panel.minutes / per_game, panel.games)[:, None]
    attempts = panel.attempts[:, panel.skills.columns]
    exposure = time * panel.recorded[:, panel.skills.columns]
    # Volume is measured against the same season's league, as eras differ.
    usual = exposure * panel.by_season(attempts) / np.maximum(panel.by_season(exposure), 1)
    sums = panel.running_sums(
        np.column_stack([attempts, time, usual, panel.games]), USAGE_HALF_LIFE
    )
    own, league = np.hsplit(sums, 2)
    padding = np.array([*[PADDING_ATTEMPTS] * attempts.shape[1], PADDING_GAMES])
    return np.log((own + padding) / (league + padding))


def _size(players: pl.DataFrame, played: Ints) -> Floats:
    letters = pl.col("position").cast(pl.String).str.split("-")
    scores = pl.element().replace_strict(SIZE_OF_POSITION, default=None, return_dtype=pl.Float64)
    height = pl.col("height").cast(pl.Float64) * SIZE_PER_INCH
    both = players.select(height, letters.list.eval(scores).list.mean()).to_numpy()
    norm = np.ma.masked_invalid(both[played]).mean(axis=0).filled(np.nan)
    return np.nansum(both - norm, axis=1)


def _earlier(panel: Panel, played: Ints) -> tuple[Floats, Floats, Floats, Floats]:
    """From totals before this league: padded logits, how far each moves with the raw logit, shares
    of attempts, and how full the totals are.

    Logits and shares are measured from the others who have such totals, as those leagues differ.
    """
    shots = [SHOTS[name] for name in panel.skills.roots]
    made, attempts = (
        panel.players.select(columns).cast(pl.Float64).fill_null(0).to_numpy()
        for columns in ([shot.made for shot in shots], [shot.attempts for shot in shots])
    )
    rate, spread = np.array([(p.rate, p.spread) for p in map(prior_of, panel.skills.roots)]).T
    pooled = attempts[played].sum(axis=0)
    norm = (made[played].sum(axis=0) + EARLIER_RECORD * rate) / (pooled + EARLIER_RECORD)
    padding = 1 / (norm * (1 - norm) * spread**2)
    rates = (logit((made + padding * norm) / (attempts + padding)) - logit(norm)) / spread
    total = attempts.sum(axis=1)
    usual = np.outer(total, pooled / max(pooled.sum(), 1))
    volumes = np.log((attempts + EARLIER_PADDING) / (usual + EARLIER_PADDING))
    slopes = attempts / (attempts + padding) / spread
    return rates, slopes, volumes, total / (total + EARLIER_RECORD)
