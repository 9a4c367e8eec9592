"""The stored tables. `docs/stored-format.md` describes every column."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from datetime import date

import polars as pl

from smallsample.basketball.shots import SHOTS

COUNTS = tuple(column for shot in SHOTS.values() for column in (shot.made, shot.attempts))
COUNT_TYPES: dict[str, type] = dict.fromkeys(COUNTS, int)

FINGERPRINTS = ("box_rows", "throw_rows", "field_goal_rows")
"""Of the rows that a game was counted from, for each kind. Null where it had none."""

UNDATED_MARK = "#"
"""In the id of a game whose source gave no date. The stored one is then a stand-in."""
UNDATED = pl.col("game_id").str.contains(UNDATED_MARK, literal=True)

TRIP_KINDS = ("regular", "flagrant", "clear_path", "technical")


@dataclass(frozen=True)
class Form:
    """One kind of CSV file."""

    name: str
    columns: pl.Schema
    key: tuple[str, ...]
    """What no two rows of a season share."""
    required: tuple[str, ...]


def _form(name: str, columns: dict[str, type], key: str, required: str) -> Form:
    return Form(name, pl.Schema(columns), tuple(key.split()), tuple(required.split()))


PLAYER_LIST = _form(
    "players",
    {"player_id": str, "name": str, "listed_season": int, "position": str, "height": int}
    | {"birth_date": date, "country": str},
    key="player_id",
    required="player_id name",
)
EARLIER = _form(
    "earlier",
    {"player_id": str, "name": str, "file_id": str} | COUNT_TYPES,
    key="player_id name file_id",
    required="name",
)
GAMES = _form(
    "games",
    {"period": date, "date": date, "game_id": str, "play_by_play": bool}
    | dict.fromkeys(("box_shots", "event_shots", *FINGERPRINTS), str),
    key="game_id",
    required="period date game_id play_by_play",
)
PLAYER_COUNTS = _form(
    "shots",
    {"period": date, "player_id": str, "team": str, "games": int, "minutes": float} | COUNT_TYPES,
    key="period player_id team",
    required="period player_id games",
)
OPPONENT_COUNTS = _form(
    "opponents",
    {"period": date, "team": str, "games": int} | COUNT_TYPES,
    key="period team",
    required="period team games",
)
# On disk a player's patterns share a row ("10:2 11:5"), as do his places ("r0:3/4 heave:0/1").
PACKED_TRIPS = _form(
    "trips",
    {"period": date, "player_id": str, "kind": str, "patterns": str},
    key="period player_id kind",
    required="period player_id kind patterns",
)
PACKED_PLACES = _form(
    "places",
    {"player_id": str, "team": str, "places": str},
    key="player_id team",
    required="player_id places",
)
TRIP_COUNTS = pl.Schema(
    {"period": date, "player_id": str, "kind": str, "pattern": str, "trips": int}
)
PLACE_COUNTS = pl.Schema(
    {"player_id": str, "team": str, "place": str, "made": int, "attempts": int}
)


def _empty(columns: pl.Schema) -> Callable[[], pl.DataFrame]:
    return pl.Schema({"season": pl.String(), **columns}).to_frame


@dataclass(frozen=True)
class Counted:
    """The stored tables of one phase, regular season or playoffs, each with a `season` column."""

    games: pl.DataFrame = field(default_factory=_empty(GAMES.columns))
    shots: pl.DataFrame = field(default_factory=_empty(PLAYER_COUNTS.columns))
    opponents: pl.DataFrame = field(default_factory=_empty(OPPONENT_COUNTS.columns))
    trips: pl.DataFrame = field(default_factory=_empty(TRIP_COUNTS))
    places: pl.DataFrame = field(default_factory=_empty(PLACE_COUNTS))

    def __iter__(self) -> Iterator[pl.DataFrame]:
        return iter((self.games, self.shots, self.opponents, self.trips, self.places))

    def __add__(self, other: Counted) -> Counted:
        return Counted(*(pl.concat(pair, how="diagonal") for pair in zip(self, other, strict=True)))

    @property
    def seasons(self) -> set[str]:
        return set(self.shots["season"].unique())

    def of(self, seasons: Collection[str]) -> Counted:
        return Counted(*(table.filter(pl.col("season").is_in(list(seasons))) for table in self))


def recorded_sum(column: str | pl.Expr) -> pl.Expr:
    """A sum that is null, not zero, where nothing was recorded."""
    values = pl.col(column) if isinstance(column, str) else column
    return pl.when(values.count() > 0).then(values.sum())
