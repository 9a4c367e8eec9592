"""What every layout is read into."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

import polars as pl

from smallsample.sources.options import YearIs
from smallsample.tallies import Credit
from smallsample.tallies.tables import COUNT_TYPES, PLAYER_LIST

_WHO_AND_WHEN = {"season": str, "date": date, "game_id": str, "player_id": str, "team": str}
_COUNTS = {"minutes": float} | COUNT_TYPES

LINES = pl.Schema(_WHO_AND_WHEN | {"opponent": str} | _COUNTS)
"""One player in one game. A shot that the source does not give is null, not zero.

Only a game without an id needs `opponent`.
"""
TRIPS = pl.Schema(_WHO_AND_WHEN | {"kind": str, "pattern": str})
"""One trip to the line. A throw whose place in its trip is unknown has no kind."""
FIELD_GOAL_EVENTS = pl.Schema(
    {**pl.Schema(_WHO_AND_WHEN), "event": pl.Int32(), "made": pl.Boolean()}
    | dict.fromkeys(("points", "x", "y", "seconds_left"), pl.Int16())
)
"""One attempt from the field, with the whole seconds left in its quarter."""
TOTALS = pl.Schema(
    {"season": str, "player_id": str, "team": str, "playoffs": bool, "games": int} | _COUNTS
)
PEOPLE = pl.Schema({**PLAYER_LIST.columns, "last_season": pl.Int64()})
SCHEDULE = pl.Schema({"season": str, "date": date, "game_id": str})

PLAYER_GAME = ["game_id", "player_id"]
ISSUED = pl.col("player_id").str.contains(r"^\d+$")
"""An id that a publisher gave. Those made from names always hold a letter."""
NAMED_BY_DATE = pl.col("game_id").str.contains("-", literal=True)
"""A game whose source gave it no id."""
THROWS_TAKEN = pl.col("pattern").str.count_matches("[01]").cast(pl.Int64)
THROWS_MADE = pl.col("pattern").str.count_matches("1", literal=True).cast(pl.Int64)


@dataclass(frozen=True)
class GameRows:
    """The three kinds of row that games are counted from, in the order of their fingerprints."""

    lines: pl.DataFrame = field(default_factory=LINES.to_frame)
    trips: pl.DataFrame = field(default_factory=TRIPS.to_frame)
    field_goals: pl.DataFrame = field(default_factory=FIELD_GOAL_EVENTS.to_frame)

    def __iter__(self) -> Iterator[pl.DataFrame]:
        return iter((self.lines, self.trips, self.field_goals))

    def __len__(self) -> int:
        return sum(map(len, self))

    def map(self, change: Callable[[pl.DataFrame], pl.DataFrame]) -> GameRows:
        return GameRows(*map(change, self))

    def filter(self, condition: pl.Expr) -> GameRows:
        return self.map(lambda rows: rows.filter(condition))

    def ranked(self, rank: int) -> GameRows:
        """Marked 0 if they were kept from earlier imports, or else by their table, from 1."""
        return self.map(lambda rows: rows.with_columns(rank=pl.lit(rank, pl.Int32)))

    def distinct(self, *columns: str) -> pl.DataFrame:
        return pl.concat(rows.select(columns).unique() for rows in self).unique()

    @staticmethod
    def concat(parts: Sequence[GameRows]) -> GameRows:
        return GameRows(*(pl.concat(kind, how="diagonal") for kind in zip(*parts, strict=True)))


@dataclass
class Rows:
    """One table's content. Season, and the date of a game with an id, may still be null."""

    origin: str
    layout: str
    league: str = ""
    credit: Credit = field(default_factory=Credit)
    ids: str = ""
    """Who issued the player ids. Empty for ids that are still to be found from names."""
    games: GameRows = field(default_factory=GameRows)
    playoff_games: frozenset[str] = frozenset()
    totals: pl.DataFrame = field(default_factory=TOTALS.to_frame)
    people: pl.DataFrame = field(default_factory=PEOPLE.to_frame)
    schedule: pl.DataFrame = field(default_factory=SCHEDULE.to_frame)
    is_player_list: bool = False
    """A player list corrects what is known of a player; other files only fill gaps."""
    path: Path | None = None
    says_phase: bool = False
    year_is: YearIs | None = None

    @property
    def is_empty(self) -> bool:
        return not any(map(len, (*self.games, self.totals, self.people, self.schedule)))

    @property
    def in_playoffs(self) -> pl.Expr:
        return among(pl.Series("game_id", list(self.playoff_games), pl.String))

    def precedence(self) -> tuple[date, int]:
        """Within one import the table that runs later wins, and then the longer one."""
        days = pl.concat(rows["date"] for rows in (*self.games, self.schedule))
        return days.to_frame().max().item() or date.min, len(days)


def conform(rows: pl.DataFrame, schema: pl.Schema) -> pl.DataFrame:
    """Exactly these columns, null where there are none."""
    return rows.match_to_schema(schema, missing_columns="insert", extra_columns="ignore")


def among(values: pl.Series) -> pl.Expr:
    """Whether the column of the same name holds one of these values."""
    return pl.col(values.name).is_in(pl.lit(values).unique().implode())


def people_in(rows: pl.DataFrame, *facts: str) -> pl.DataFrame:
    """The distinct spellings and facts that a table gives for its players."""
    return conform(rows.select("player_id", "name", *facts).unique(maintain_order=True), PEOPLE)


def playoff_games_in(rows: pl.DataFrame) -> frozenset[str]:
    return frozenset(rows.filter("playoffs")["game_id"].unique())
