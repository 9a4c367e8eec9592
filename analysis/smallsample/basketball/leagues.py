"""The table of leagues. One that is not here has only a name, and its data must say the rest."""

from dataclasses import dataclass
from typing import Literal

from smallsample.basketball.calendar import Calendar

type Gender = Literal["masculine", "feminine"]


@dataclass(frozen=True)
class ReleaseFiles:
    """SportsDataverse's files, below the base address. `{}` is the year in which a season ends."""

    first_year: int
    box_scores: str
    schedule: str
    play_by_play: str
    rosters: str
    box_scores_since: int = 0
    """Earlier seasons may have only their play-by-play."""


@dataclass(frozen=True)
class Cup:
    """Its final is not regular season, and nothing in ESPN's box scores says so."""

    finals: tuple[str, ...]
    """Their ids at ESPN."""
    listed_until: int
    """The start year of the last season whose final is among them."""
    played_between: tuple[str, str]
    """Month and day."""


@dataclass(frozen=True)
class League:
    name: str = ""
    calendar: Calendar | None = None
    gender: Gender | None = None
    """Of its players, in the languages whose words agree with it."""
    game_id_prefix: str | None = None
    """Of stats.nba.com's game ids, whose next digit tells All-Star games and cup finals."""
    feed: tuple[str, str] | None = None
    """The name and address to credit for data with those ids."""
    cup: Cup | None = None
    release_files: ReleaseFiles | None = None
    arc: float = 221.5
    """The three-point line's radius in tenths of a foot, for drawing. The default is FIBA's."""


NBA = League(
    "NBA",
    Calendar((10, 22), (4, 13), games=82),
    "masculine",
    game_id_prefix="00",
    feed=("NBA.com", "https://www.nba.com/stats"),
    cup=Cup(("401607495", "401734908", "401809839"), 2025, ("12-07", "12-21")),
    release_files=ReleaseFiles(
        first_year=1996,
        box_scores="nba_stats_player_boxscores/player_boxscores_{}.parquet",
        schedule="nba_stats_schedules/nba_schedule_{}.parquet",
        play_by_play="nba_stats_pbp/nba_play_by_play_{}.parquet",
        rosters="nba_stats_rosters/rosters_{}.parquet",
    ),
    arc=237.5,
)
LEAGUES = (
    NBA,
    League(
        "WNBA",
        Calendar((5, 15), (9, 15), games=44),
        "feminine",
        game_id_prefix="10",
        feed=("WNBA", "https://stats.wnba.com"),
        cup=Cup(
            ("401353913", "401430112", "401507376", "401677672", "401736430", "401857321"),
            2026,
            ("06-22", "07-04"),
        ),
        release_files=ReleaseFiles(
            first_year=1997,
            box_scores="wnba_stats_player_boxscores/player_boxscores_{}.parquet",
            schedule="wnba_stats_schedules/wnba_schedule_{}.parquet",
            play_by_play="wnba_stats_pbp/wnba_play_by_play_{}.parquet",
            rosters="wnba_stats_rosters/rosters_{}.parquet",
            box_scores_since=2026,
        ),
    ),
    League(
        "G League",
        Calendar((11, 7), (3, 28)),
        "masculine",
        game_id_prefix="20",
        feed=("NBA G League", "https://stats.gleague.nba.com"),
        arc=NBA.arc,
    ),
)


def league_named(name: str) -> League:
    return next((row for row in LEAGUES if row.name.casefold() == name.casefold()), League(name))
