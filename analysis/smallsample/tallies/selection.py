"""A league's counts as polars frames, and the selections that studies make from them."""

from dataclasses import astuple, dataclass, replace
from datetime import date

import polars as pl
import xxhash

from smallsample.errors import MissingDataError, SmallSampleError
from smallsample.inference.thresholds import SHOTS

PLACES = ("first", "second", "third")


@dataclass(frozen=True)
class League:
    name: str = ""
    credit: str = ""
    credit_url: str = ""


@dataclass(frozen=True, eq=False)
class Tallies:
    """Counts by player and period. `docs/data.md` describes every column."""

    league: League
    players: pl.DataFrame
    periods: pl.DataFrame
    shots: pl.DataFrame
    trips: pl.DataFrame

    @property
    def as_of(self) -> date:
        """The day of the last game."""
        return self.periods.select(pl.max("last_game")).item()

    @property
    def season(self) -> str:
        """The season of the last game."""
        return self.periods.sort("last_game")["season"][-1]

    def until(self, day: date) -> "Tallies":
        """What was known at the end of a day. The player list stays whole."""
        begun = self.periods.filter(pl.col("first_game") <= day)
        if begun.is_empty():
            first = self.periods.select(pl.min("first_game")).item()
            raise MissingDataError(f"There are no games up to {day}: the first is on {first}.")
        for split in begun.filter(pl.col("last_game") > day).iter_rows(named=True):
            before = begun.filter(pl.col("last_game") <= day).select(pl.max("period")).item()
            nearest = f"boundaries are {before} and" if before else "boundary is"
            raise SmallSampleError(
                f"{day} falls inside a stored period. The nearest {nearest} {split['period']}. "
                f"To stop at {day}, import or fetch the games of {split['season']} "
                f"with --cut {day}."
            )
        known = pl.col("period") <= begun.select(pl.max("period")).item()
        return replace(
            self, periods=begun, shots=self.shots.filter(known), trips=self.trips.filter(known)
        )

    def through_season(self, day: date) -> "Tallies":
        """Everything up to the end of the season that was last under way on a day."""
        begun = self.periods.filter(pl.col("first_game") <= day).sort("first_game")
        if begun.is_empty():
            return self.until(day)
        season = self.periods.filter(season=begun["season"][-1])
        return self.until(season.select(pl.max("last_game")).item())

    def digest(self) -> str:
        """A hash of the content. Players who have no game here do not change it."""
        players = self.players.join(self.shots, on="player_id", how="semi").sort("player_id")
        content = xxhash.xxh3_128(repr(astuple(self.league)).encode())
        for frame in (self.periods, self.shots, self.trips, players):
            content.update(frame.write_csv().encode())
        return content.hexdigest()

    def season_counts(self) -> pl.DataFrame:
        """Makes and attempts by player and season, for each shot and each place in a trip."""

        def total(rows: pl.DataFrame, shot: str, made: pl.Expr, attempts: pl.Expr) -> pl.DataFrame:
            return rows.group_by("player_id", "season").agg(
                shot=pl.lit(shot), made=made.sum(), attempts=attempts.sum()
            )

        tables = [
            total(self.shots, shot, pl.col(f"{shot}_made"), pl.col(f"{shot}_attempts"))
            for shot in SHOTS
        ]
        for index, place in enumerate(PLACES):
            result = pl.col("pattern").str.slice(index, 1)
            taken = self.trips.filter(result.is_in(["0", "1"]))
            tables.append(total(taken, place, pl.col("trips") * (result == "1"), pl.col("trips")))
        return (
            pl.concat(tables, how="vertical_relaxed")
            .join(self.players, on="player_id", maintain_order="left")
            .sort("player_id", "season", maintain_order=True)
            .select("player_id", "name", "season", "shot", "made", "attempts")
        )

    def rookie_years(self) -> pl.DataFrame:
        """Each player's first season here, or his listed one if that is earlier and not stored."""
        listed, played = pl.col("listed_season"), pl.col("year")
        unseen = (listed < played) & ~listed.is_in(self.periods["year"].unique().to_list())
        return (
            self.shots.group_by("player_id")
            .agg(played.min())
            .join(self.players, on="player_id")
            .select("player_id", rookie_year=pl.when(unseen).then(listed).otherwise(played))
            .sort("player_id")
        )

    def active_players(self) -> list[str]:
        """The ids of those who played in the latest season or the one before."""
        recent = self.shots.filter(pl.col("year") >= pl.max("year") - 1)
        return recent["player_id"].unique().sort().to_list()
