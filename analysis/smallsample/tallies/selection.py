"""A league's counts as polars frames, and the selections that studies make from them."""

from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

import polars as pl
import xxhash

from smallsample.basketball.leagues import League
from smallsample.basketball.shots import SHOTS, WHOLE_SHOTS
from smallsample.errors import MissingDataError, SmallSampleError
from smallsample.tallies.manifest import Credit
from smallsample.tallies.phase import Phase, no_games
from smallsample.tallies.tables import COUNT_TYPES

LARGEST_ROSTER = 30
"""With no teams in the files, more players than this in a season are taken for a league."""


@dataclass(frozen=True, eq=False)
class Tallies:
    """The regular season's frames, and the playoffs'. `docs/data.md` describes every column."""

    league: League
    players: pl.DataFrame
    periods: pl.DataFrame
    shots: pl.DataFrame
    trips: pl.DataFrame
    teams: pl.DataFrame = field(default_factory=lambda: no_games().teams)
    places: pl.DataFrame = field(default_factory=lambda: no_games().places)
    playoffs: Phase = field(default_factory=Phase)
    earlier: pl.DataFrame = field(
        default_factory=pl.Schema({"player_id": str} | COUNT_TYPES).to_frame
    )
    credit: Credit = field(default_factory=Credit)

    @property
    def regular(self) -> Phase:
        return Phase(self.periods, self.shots, self.trips, self.teams, self.places)

    @property
    def as_of(self) -> date:
        """The day of the last game of either phase."""
        return max(self._of_periods("last_game")["last_game"])

    @property
    def season(self) -> str:
        """The latest season with regular-season games, or else with any."""
        periods = self.periods if self.periods.height else self.playoffs.periods
        return periods.sort("last_game")["season"][-1]

    @property
    def recorded_shots(self) -> list[str]:
        """The shots with an attempt in a regular season, in the order of their table."""
        held = (shot for shot in SHOTS.values() if shot.attempts in self.shots.columns)
        return [shot.name for shot in held if self.shots[shot.attempts].sum()]

    @property
    def main_shots(self) -> list[str]:
        """The recorded shots that are modelled and are no kind of another."""
        recorded = self.recorded_shots
        return [shot.name for shot in WHOLE_SHOTS if shot.prior and shot.name in recorded]

    @property
    def is_one_team(self) -> bool:
        seasons = self.shots.group_by("season").agg(
            teams=pl.col("team").replace("", None).drop_nulls().n_unique(),
            players=pl.n_unique("player_id"),
        )
        teams, few = pl.col("teams"), pl.col("players") <= LARGEST_ROSTER
        return seasons.select(((teams == 1) | ((teams == 0) & few)).all()).item()

    def until(self, day: date, *, exact_playoffs: bool = False) -> Tallies:
        """What was known at the end of a day. The player list and earlier totals stay whole.

        A day inside a period is refused. One inside a playoff period leaves that period out,
        unless the playoffs must be exact too.
        """
        first = min(self._of_periods("first_game")["first_game"])
        if day < first:
            raise MissingDataError(f"There are no games up to {day}: the first is on {first}.")
        _refuse_split(self.periods, day)
        known = self._with(self.regular.finished_by(day), self.playoffs.finished_by(day))
        if exact_playoffs or known.periods.is_empty():
            _refuse_split(self.playoffs.periods, day)
        return known

    def through_season(self, day: date) -> Tallies:
        """Everything to the end of the playoffs of the season that was last under way on a day."""
        begun = self._of_periods("year", "first_game").filter(pl.col("first_game") <= day)
        return self.before_season(max(begun["year"]) + 1) if begun.height else self.until(day)

    def before_season(self, year: int) -> Tallies:
        """Only the seasons that start before a year."""
        return self._filter(pl.col("year") < year)

    def last_seasons(self, count: int) -> Tallies:
        """Only the latest seasons, counting those with regular-season games."""
        years = self.periods["year"].unique().sort().tail(count)
        return self._filter(pl.col("year") >= min(years) if len(years) else pl.lit(False))

    def digest(self) -> str:
        """A hash of the content. Players who have no game here do not change it."""
        played = pl.col("player_id").is_in(self._debuts()["player_id"].implode())
        lists = (rows.filter(played).sort("player_id") for rows in (self.players, self.earlier))
        content = xxhash.xxh3_128(repr((self.league, self.credit)).encode())
        for frame in (*self.regular.frames().values(), *self.playoffs.frames().values(), *lists):
            content.update(frame.write_csv().encode())
        return content.hexdigest()

    def season_counts(self, *, playoffs: bool = False) -> pl.DataFrame:
        """Makes and attempts by player and season, for each shot and each throw of a trip."""
        return (
            (self.playoffs if playoffs else self.regular)
            .player_totals()
            .join(self.players, on="player_id", maintain_order="left")
            .select("player_id", "name", "season", "shot", "made", "attempts")
        )

    def team_counts(self, *, playoffs: bool = False) -> pl.DataFrame:
        """Makes and attempts by team and season, for and against."""
        return (self.playoffs if playoffs else self.regular).team_totals()

    def rookie_years(self) -> pl.DataFrame:
        """Each listed player's first season: the listed one, else his first here, else null."""
        return (
            self.players.join(self._debuts(), on="player_id", how="left")
            .select("player_id", rookie_year=pl.coalesce("listed_season", "year"))
            .sort("player_id")
        )

    def active_players(self) -> list[str]:
        """The ids of those who played in the latest regular season or the one before."""
        recent = self.shots.filter(pl.col("year") >= pl.max("year") - 1)
        return recent["player_id"].unique().sort().to_list()

    def _debuts(self) -> pl.DataFrame:
        both = (shots.select("player_id", "year") for shots in (self.shots, self.playoffs.shots))
        return pl.concat(both, how="vertical_relaxed").group_by("player_id").agg(pl.min("year"))

    def _of_periods(self, *columns: str) -> pl.DataFrame:
        both = (periods.select(columns) for periods in (self.periods, self.playoffs.periods))
        return pl.concat(both, how="vertical_relaxed")

    def _filter(self, condition: pl.Expr) -> Tallies:
        return self._with(self.regular.filter(condition), self.playoffs.filter(condition))

    def _with(self, regular: Phase, playoffs: Phase) -> Tallies:
        frames: dict[str, Any] = regular.frames()
        return replace(self, playoffs=playoffs, **frames)


def _refuse_split(periods: pl.DataFrame, day: date) -> None:
    begun = periods.filter(pl.col("first_game") <= day)
    for split in begun.filter(pl.col("last_game") > day).iter_rows(named=True):
        before = begun.filter(pl.col("last_game") <= day).select(pl.max("period")).item()
        nearest = f"boundaries are {before} and" if before else "boundary is"
        raise SmallSampleError(
            f"{day} falls inside a stored period. The nearest {nearest} {split['period']}. "
            f"To stop at {day}, import or fetch the games of {split['season']} with --cut {day}."
        )
