"""The frames of one phase, regular season or playoffs, and their totals by season."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from datetime import date
from functools import cache

import polars as pl

from smallsample.basketball.seasons import YEAR
from smallsample.basketball.shots import SHOTS
from smallsample.tallies.periods import describe_periods, half_month
from smallsample.tallies.tables import COUNTS, Counted, recorded_sum

THROW_ORDER = ("first", "second", "third")
SEVERAL_TEAMS = r"^(\dTM|TOT)$"
"""The team of a traded player's totals, where they are not given team by team."""


@cache
def no_games() -> Phase:
    return Phase.of(Counted())


@dataclass(frozen=True, eq=False)
class Phase:
    periods: pl.DataFrame = field(default_factory=lambda: no_games().periods)
    shots: pl.DataFrame = field(default_factory=lambda: no_games().shots)
    trips: pl.DataFrame = field(default_factory=lambda: no_games().trips)
    teams: pl.DataFrame = field(default_factory=lambda: no_games().teams)
    places: pl.DataFrame = field(default_factory=lambda: no_games().places)

    @classmethod
    def of(cls, counted: Counted) -> Phase:
        season, rest = ("season", YEAR.alias("year")), pl.exclude("season", "period")
        half = half_month(pl.col("period")).alias("half")
        return cls(
            describe_periods(counted.games, counted.shots),
            counted.shots.select(*season, "period", half, rest),
            counted.trips.select(*season, "period", rest),
            _teams(counted).select(*season, "period", half, rest),
            counted.places.select(*season, rest),
        )

    def frames(self) -> dict[str, pl.DataFrame]:
        return {frame.name: getattr(self, frame.name) for frame in fields(self)}

    def filter(self, condition: pl.Expr) -> Phase:
        """The rows of every frame that meet a condition on `season` or `year`."""
        return Phase(*(frame.filter(condition) for frame in self.frames().values()))

    def finished_by(self, day: date) -> Phase:
        """The periods whose games were over. Places are by season, so one cut short has none."""
        over = pl.col("last_game") <= day
        periods = self.periods.filter(over)
        known = pl.col("period").is_in(periods["period"].implode())
        cut_short = pl.col("season").is_in(self.periods.remove(over)["season"].unique().implode())
        by_period = (frame.filter(known) for frame in (self.shots, self.trips, self.teams))
        shots, trips, teams = by_period
        return Phase(periods, shots, trips, teams, self.places.remove(cut_short))

    def player_totals(self) -> pl.DataFrame:
        """By player and season: each recorded shot, then free throws by their order in the trip."""
        keys = "player_id", "season"
        tables = _by_shot(self.shots, keys, whole=pl.lit(False))
        for index, order in enumerate(THROW_ORDER):
            result, trips = pl.col("pattern").str.slice(index, 1), pl.col("trips")
            taken = self.trips.filter(result.is_in(["0", "1"])).group_by(keys)
            made = (trips * (result == "1")).sum()
            tables.append(taken.agg(shot=pl.lit(order), made=made, attempts=trips.sum()))
        return pl.concat(tables, how="vertical_relaxed").sort(keys, maintain_order=True)

    def team_totals(self) -> pl.DataFrame:
        """By team, season and side. Opponents' shots are given for a whole season or not at all."""
        keys = "team", "season", "side"
        totals = pl.concat(_by_shot(self.teams, keys, whole=pl.first("side") == "against"))
        return totals.sort(keys, descending=[False, False, True], maintain_order=True)


def _by_shot(rows: pl.DataFrame, keys: Sequence[str], whole: pl.Expr) -> list[pl.DataFrame]:
    """For each shot, its sums where it is recorded: in every row, for groups that must be whole."""
    return [
        rows.group_by(keys)
        .agg(
            shot=pl.lit(shot.name),
            made=pl.sum(shot.made),
            attempts=pl.sum(shot.attempts),
            known=pl.col(shot.attempts).count() >= pl.when(whole).then(pl.len()).otherwise(1),
        )
        .filter("known")
        .drop("known")
        for shot in SHOTS.values()
        if shot.attempts in rows.columns
    ]


def _teams(counted: Counted) -> pl.DataFrame:
    """A team's own shots are its players', so only its opponents' are stored."""
    keys, team = ["season", "period", "team"], pl.col("team")
    own = (
        counted.shots.remove((team == "") | team.str.contains(SEVERAL_TEAMS))
        .group_by(keys)
        .agg(map(recorded_sum, COUNTS))
    )
    against = own.select(keys).join(counted.opponents, on=keys, how="left")
    sides = {"for": own.join(against.select(*keys, "games"), on=keys), "against": against}
    return pl.concat(
        rows.select(*keys, pl.lit(side).alias("side"), "games", *COUNTS)
        for side, rows in sides.items()
    ).sort("period", "season", "team", maintain_order=True)
