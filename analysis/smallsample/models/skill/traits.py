"""What is known of a player apart from his makes: how much he shoots and plays, and his build."""

import numpy as np
from numpy.typing import NDArray

from smallsample.models.skill.panel import Floats, Ints, Panel, sum_by

TRAITS = ("intercept", "three_volume", "free_throw_volume", "height", "position")
BUILD = slice(TRAITS.index("height"), None)
PADDING_ATTEMPTS = 5.0
PADDING_GAMES = 3.0
INCHES = 4.0


class Traits:
    """Each trait as it stood after any row. Zero is the league's norm, and stands for unknown."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        timed = ~np.isnan(panel.minutes)
        per_game = panel.minutes[timed].sum() / panel.games[timed].sum() if timed.any() else 1.0
        time = np.where(timed, panel.minutes / per_game, panel.games)
        # Volume is measured against the same season's league, as eras differ.
        season = panel.steps.season[panel.step]
        totals = sum_by(season, np.column_stack([panel.attempts, time]), len(panel.steps.years))
        usual = time[:, None] * (totals[:, :2] / np.maximum(totals[:, 2:], 1))[season]
        self._usage = np.column_stack([panel.attempts, time, usual, panel.games])

        build = panel.players.select("height", "position").to_numpy()
        known = np.ma.masked_invalid(build[np.unique(panel.player)])
        self._build = np.nan_to_num(build - known.mean(axis=0).filled(np.nan)) / [INCHES, 1]

    def usage(self, half_life_games: float = np.inf) -> Floats:
        """Log ratios to the league of threes and free throws a minute, and minutes a game.

        One row for each of the panel's, and a last one, row -1, for a player with no games.
        """
        panel = self._panel
        totals = self._usage.copy()
        kept = 0.5 ** (panel.games / half_life_games)
        place = np.arange(len(totals)) - panel.first_rows(panel.player)
        for rows in np.split(np.argsort(place), np.bincount(place).cumsum())[1:-1]:
            totals[rows] += kept[rows, None] * totals[rows - 1]
        padding = np.array([PADDING_ATTEMPTS, PADDING_ATTEMPTS, PADDING_GAMES])
        ratios = np.log((totals[:, :3] + padding) / (totals[:, 3:] + padding))
        return np.vstack([ratios, np.zeros(3)])

    def table(self, player: Ints, usage: Floats) -> Floats:
        """The columns of `TRAITS` for these players."""
        return np.column_stack([np.ones(len(player)), usage[:, :2], self._build[player]])

    def is_rookie(self, player: Ints, rows: Ints, year: int) -> NDArray[np.bool_]:
        """Whether that year is his first, as far as his rows up to these and his listing tell."""
        panel, steps = self._panel, self._panel.steps
        first_step = panel.step[np.minimum(panel.first_rows(player), rows)]
        first_year = np.where(rows < 0, year, steps.years[steps.season[first_step]])
        listed = panel.players["listed_season"].to_numpy()[player]
        # With no listing, a player in the data's first season may be a veteran.
        known = ~np.isnan(listed) | (first_year > steps.years[0])
        return known & (first_year == year) & ~(listed < steps.years[0])
