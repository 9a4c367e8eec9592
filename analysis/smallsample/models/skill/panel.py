"""The tallies as arrays: one row per player and half-month played, in order of player and time."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import polars as pl
from numpy.typing import NDArray

from smallsample.inference.thresholds import SHOTS
from smallsample.tallies import Tallies

type Floats = NDArray[np.float64]
type Ints = NDArray[np.int64]

EPOCH = date(1970, 1, 1)
YEAR = 365.25
POSITIONS = {"G": -1.0, "F": 0.0, "C": 1.0}


@dataclass(frozen=True)
class Steps:
    """The half-months with games, in order. Days count from `EPOCH`."""

    first_day: Floats
    last_day: Floats
    games: Floats
    dated: NDArray[np.bool_]
    season: Ints
    """An index into `labels` and `years`."""
    labels: list[str]
    years: Ints

    @property
    def day(self) -> Floats:
        return (self.first_day + self.last_day) / 2

    @property
    def season_start(self) -> Floats:
        return self.first_day[np.searchsorted(self.season, np.arange(len(self.years)))]

    @property
    def season_end(self) -> Floats:
        return self.last_day[np.searchsorted(self.season, np.arange(len(self.years)), "right") - 1]

    @property
    def days_in(self) -> Floats:
        return self.day - self.season_start[self.season]


@dataclass(frozen=True)
class Panel:
    steps: Steps
    players: pl.DataFrame
    """Everyone listed, with or without a game. `player` indexes its rows."""
    player: Ints
    step: Ints
    games: Floats
    minutes: Floats
    """NaN where the source gives none."""
    made: Floats
    """One column per shot, as `attempts` has."""
    attempts: Floats

    def first_rows(self, player: Ints) -> Ints:
        return np.searchsorted(self.player, player)

    def rows_before(self, player: Ints, step: Ints | int) -> Ints:
        """Each player's last row before that step, or -1 if he had not played yet."""
        width = len(self.steps.season) + 1
        row = np.searchsorted(self.player * width + self.step, player * width + step) - 1
        return np.where(row >= self.first_rows(player), row, -1)

    def by_step(self, values: Floats) -> Floats:
        return sum_by(self.step, values, len(self.steps.season))


def sum_by(group: Ints, values: Floats, groups: int) -> Floats:
    """Sum each column of `values` within groups."""
    return np.column_stack([np.bincount(group, column, groups) for column in values.T])


def day_number(day: date) -> float:
    return float((day - EPOCH).days)


def make_panel(tallies: Tallies) -> Panel:
    # Summing by `half` undoes extra cuts, so that they change nothing here.
    halves = (
        tallies.shots.select("period", "half")
        .unique()
        .join(tallies.periods, on="period")
        .group_by("year", "half")
        .agg(
            pl.col("season").first(),
            pl.col("first_game").min(),
            pl.col("last_game").max(),
            pl.col("games").sum(),
            pl.col("dated").all(),
        )
        .sort("year", "half")
        .with_row_index("step")
    )
    players = _players(tallies.players)
    rows = (
        tallies.shots.join(halves.select("year", "half", "step"), on=["year", "half"])
        .join(players.select("player_id").with_row_index("player"), on="player_id")
        .group_by("player", "step")
        .agg(pl.col("games", "minutes", "^.*_(made|attempts)$").sum())
        .sort("player", "step")
    )
    # Whole minutes, so that the order of a sum cannot change a fit's fingerprint.
    minutes = _floats(rows["minutes"]).round(3).round()
    return Panel(
        steps=_steps(halves),
        players=players,
        player=rows["player"].to_numpy().astype(np.int64),
        step=rows["step"].to_numpy().astype(np.int64),
        games=_floats(rows["games"]),
        minutes=np.where(minutes > 0, minutes, np.nan),
        made=np.column_stack([_floats(rows[f"{shot}_made"]) for shot in SHOTS]),
        attempts=np.column_stack([_floats(rows[f"{shot}_attempts"]) for shot in SHOTS]),
    )


def _steps(halves: pl.DataFrame) -> Steps:
    years, first, season = np.unique(
        halves["year"].to_numpy().astype(np.int64), return_index=True, return_inverse=True
    )
    return Steps(
        first_day=_floats(halves["first_game"].to_physical()),
        last_day=_floats(halves["last_game"].to_physical()),
        games=np.nan_to_num(_floats(halves["games"])),
        dated=halves["dated"].to_numpy(),
        season=season,
        labels=halves["season"].gather(first).to_list(),
        years=years,
    )


def _players(players: pl.DataFrame) -> pl.DataFrame:
    letters = pl.col("position").cast(pl.String).str.split("-")
    scores = pl.element().replace_strict(POSITIONS, default=None, return_dtype=pl.Float64)
    return players.select(
        "player_id",
        "name",
        pl.col("height", "listed_season").cast(pl.Float64),
        position=letters.list.eval(scores).list.mean(),
    ).sort("player_id")


def _floats(column: pl.Series) -> Floats:
    return column.cast(pl.Float64).to_numpy()
