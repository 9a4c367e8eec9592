"""What every layout is read into."""

from dataclasses import dataclass, field
from datetime import date

import polars as pl

from smallsample.sources.dates import DateOrder
from smallsample.tallies import League, store

_WHO_AND_WHEN = {"season": str, "date": date, "game_id": str, "player_id": str, "team": str}
_COUNTS = {"minutes": float} | dict.fromkeys(store.COUNTS, int)

LINES = pl.Schema(_WHO_AND_WHEN | _COUNTS)
"""One player in one game. A shot that the source does not give is null, not zero."""
TRIPS = pl.Schema(_WHO_AND_WHEN | {"kind": str, "pattern": str})
"""One trip to the line. A throw whose place in its trip is unknown has no kind."""
TOTALS = pl.Schema({"season": str, "player_id": str, "team": str, "games": int} | _COUNTS)
PEOPLE = pl.Schema(dict(store.PLAYERS) | {"last_season": pl.Int64()})
SCHEDULE = pl.Schema({"season": str, "date": date, "game_id": str})


@dataclass(frozen=True)
class Options:
    """What the user says about files that do not say it themselves."""

    season: str | None = None
    league: str | None = None
    date_order: DateOrder | None = None


@dataclass
class Rows:
    """One table's content. Season, and the date of a game with an id, may still be null."""

    origin: str
    layout: str
    league: League = field(default_factory=League)
    ids: str = ""
    """Who issued the player ids. Empty for ids that are still to be found from names."""
    lines: pl.DataFrame = field(default_factory=LINES.to_frame)
    trips: pl.DataFrame = field(default_factory=TRIPS.to_frame)
    totals: pl.DataFrame = field(default_factory=TOTALS.to_frame)
    people: pl.DataFrame = field(default_factory=PEOPLE.to_frame)
    schedule: pl.DataFrame = field(default_factory=SCHEDULE.to_frame)
    is_player_list: bool = False
    """A player list corrects what is known of a player; other files only fill gaps."""

    @property
    def is_empty(self) -> bool:
        return not any(map(len, (self.lines, self.trips, self.totals, self.people, self.schedule)))

    def precedence(self) -> tuple[date, int]:
        """Within one import the table that runs later wins, and then the longer one."""
        days = pl.concat(rows["date"] for rows in (self.lines, self.trips, self.schedule))
        return days.to_frame().max().item() or date.min, len(days)


def conform(rows: pl.DataFrame, schema: pl.Schema) -> pl.DataFrame:
    """Exactly these columns, null where there are none."""
    return rows.match_to_schema(schema, missing_columns="insert", extra_columns="ignore")


def people_in(rows: pl.DataFrame, *facts: str) -> pl.DataFrame:
    """The distinct spellings and facts that a table gives for its players."""
    return conform(rows.select("player_id", "name", *facts).unique(maintain_order=True), PEOPLE)
