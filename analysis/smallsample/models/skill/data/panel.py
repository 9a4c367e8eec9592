"""The tallies as arrays: one row per player and half-month played, in order of player and time."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from smallsample.basketball.shots import SHOTS
from smallsample.models.skill.data.skills import Skills
from smallsample.tallies import Tallies

type Floats = NDArray[np.float64]
type Ints = NDArray[np.int64]
type Flags = NDArray[np.bool_]

EPOCH = date(1970, 1, 1)
YEAR = 365.25


@dataclass(frozen=True)
class Steps:
    """Spans of time, in order. Days count from `EPOCH`."""

    first_day: Floats
    last_day: Floats
    year: Ints
    """In which the step's season starts."""
    playoffs: Flags

    @property
    def day(self) -> Floats:
        return (self.first_day + self.last_day) / 2

    @cached_property
    def years(self) -> Ints:
        return np.unique(self.year)

    @cached_property
    def season(self) -> Ints:
        """An index into `years`."""
        return np.searchsorted(self.years, self.year)

    @property
    def days_in(self) -> Floats:
        return self.day - self.first_day[np.searchsorted(self.year, self.year)]


@dataclass(frozen=True)
class Panel:
    skills: Skills
    steps: Steps
    """The half-months with games, those of the playoffs apart."""
    labels: dict[int, str]
    """Each season's name, by the year in which it starts."""
    players: pl.DataFrame
    """Everyone listed, with or without a game. `player` indexes its rows."""
    player: Ints
    step: Ints
    games: Floats
    minutes: Floats
    """NaN where the source gives none."""
    made: Floats
    """One column per shot, as `attempts` and `recorded` have."""
    attempts: Floats
    recorded: Flags

    def first_rows(self, player: Ints) -> Ints:
        return np.searchsorted(self.player, player)

    def last_rows(self, player: Ints) -> Ints:
        """Each player's last row, or -1 if he has not played."""
        row = np.searchsorted(self.player, player, "right") - 1
        return np.where(row >= self.first_rows(player), row, -1)

    @cached_property
    def previous_rows(self) -> Ints:
        """For each row, the same player's row before it, or -1."""
        before = np.arange(len(self.player)) - 1
        return np.where(before >= self.first_rows(self.player), before, -1)

    def keys(self, rows: Ints) -> pl.DataFrame:
        """The `player_id` and `season` of these rows."""
        labels = pl.Series("season", list(self.labels.values()))
        season = labels.gather(self.steps.season[self.step[rows]])
        return self.players.select("player_id")[self.player[rows]].with_columns(season)

    def separate_counts(self) -> tuple[Floats, Floats]:
        """Makes and attempts, with a mixed shot's less those that are known to be of some kind."""
        made, attempts = self.made.copy(), self.attempts.copy()
        for column, shot in enumerate(self.skills.shots):
            kinds = [self.skills.shots.index(kind) for kind in self.skills.kinds(shot)]
            made[:, column] -= self.made[:, kinds].sum(axis=1)
            attempts[:, column] -= self.attempts[:, kinds].sum(axis=1)
        # A box score and a shot chart can disagree, and then what is left over means nothing.
        possible = (made >= 0) & (made <= attempts)
        return made * possible, attempts * possible

    def running_sums(self, values: Floats, half_life_games: float = np.inf) -> Floats:
        """Each player's sums after each row, the older counting less; then row -1, of zeros."""
        sums = np.vstack([values, np.zeros(values.shape[1])])
        kept = 0.5 ** (self.games / half_life_games)
        for rows in self._later_rows:
            sums[rows] += kept[rows, None] * sums[rows - 1]
        return sums

    def sums_around(self, values: Floats, half_life_games: float) -> Floats:
        """As `running_sums`, but the rows still to come count too, the further the less."""
        later, kept = np.zeros(values.shape), 0.5 ** (self.games / half_life_games)
        for rows in reversed(self._later_rows):
            later[rows - 1] = kept[rows, None] * (values[rows] + later[rows])
        return self.running_sums(values, half_life_games) + np.pad(later, ((0, 1), (0, 0)))

    @cached_property
    def _later_rows(self) -> list[Ints]:
        """Every player's second row, then every player's third, and so on."""
        place = np.arange(len(self.player)) - self.first_rows(self.player)
        return np.split(np.argsort(place), np.bincount(place).cumsum())[1:-1]

    def by_step(self, values: Floats) -> Floats:
        return sum_by(self.step, values, len(self.steps.year))

    def by_season(self, values: Floats) -> Floats:
        """For each row, the league's sum over that row's season."""
        season = self.steps.season[self.step]
        return sum_by(season, values, len(self.steps.years))[season]


def sum_by(group: Ints, values: Floats, groups: int) -> Floats:
    """Sum each column of `values` within groups."""
    return np.column_stack([np.bincount(group, column, groups) for column in values.T])


def day_number(day: date) -> float:
    return float((day - EPOCH).days)


def make_panel(tallies: Tallies, skills: Skills) -> Panel:
    made = [SHOTS[shot].made for shot in skills.shots]
    attempts = [SHOTS[shot].attempts for shot in skills.shots]
    shots = pl.concat(
        phase.shots.select(
            "year", "period", "half", "player_id", "games", "minutes", *made, *attempts
        )
        .join(phase.periods.select("period", "season", "first_game", "last_game"), on="period")
        .with_columns(playoffs=playoffs)
        for playoffs, phase in ((False, tallies), (True, tallies.playoffs))
        if phase.shots.height
    )
    # Summing by `half` undoes extra cuts, so that they change nothing here.
    when = ["year", "playoffs", "half"]
    halves = (
        shots.group_by(when)
        .agg(pl.first("season"), pl.min("first_game"), pl.max("last_game"))
        .sort(when)
        .with_row_index("step")
    )
    players = (
        tallies.players.select("player_id", "name", "height", "position", "listed_season")
        .join(tallies.rookie_years(), on="player_id", how="left")
        .join(tallies.earlier, on="player_id", how="left")
        .sort("player_id")
    )
    counts = pl.col(*made, *attempts)
    rows = (
        shots.join(halves.select(*when, "step"), on=when)
        .join(players.select("player_id").with_row_index("player"), on="player_id")
        .group_by("player", "step")
        .agg(pl.sum("games", "minutes"), pl.when(counts.count() > 0).then(counts.sum()))
        .sort("player", "step")
        .cast(pl.Float64)
    )
    # Whole minutes, so that the order of a sum cannot change a fit's fingerprint.
    minutes = rows["minutes"].to_numpy().round(3).round()
    return Panel(
        skills=skills,
        steps=Steps(
            first_day=halves["first_game"].to_physical().to_numpy().astype(float),
            last_day=halves["last_game"].to_physical().to_numpy().astype(float),
            year=halves["year"].to_numpy().astype(np.int64),
            playoffs=halves["playoffs"].to_numpy(),
        ),
        labels=dict(halves.select("year", "season").iter_rows()),
        players=players,
        player=rows["player"].to_numpy().astype(np.int64),
        step=rows["step"].to_numpy().astype(np.int64),
        # Season totals may not say how many games they hold.
        games=np.maximum(rows["games"].to_numpy(), 1),
        minutes=np.where(minutes > 0, minutes, np.nan),
        made=rows.select(made).fill_null(0).to_numpy(order="c"),
        attempts=rows.select(attempts).fill_null(0).to_numpy(order="c"),
        recorded=rows.select(pl.col(attempts).is_not_null()).to_numpy(order="c"),
    )
