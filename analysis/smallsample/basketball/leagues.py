"""The table of leagues. One that is not here has only a name, and its data must say the rest."""

from dataclasses import dataclass
from typing import Literal

from smallsample.basketball.calendar import Calendar

type Gender = Literal["masculine", "feminine"]


@dataclass(frozen=True)
class Assets:
    """SportsDataverse's files, below the base address. `{}` is the year in which a season ends."""

    first_year: int
    box_scores: str
    schedule: str
    play_by_play: str
    rosters: str


@dataclass(frozen=True)
class League:
    name: str = ""
    calendar: Calendar | None = None
    gender: Gender | None = None
    """Of its players, in the languages whose words agree with it."""
    game_id_prefix: str | None = None
    """Of stats.nba.com's game ids, whose next digit tells All-Star games and cup finals."""
    all_star_teams: str = r"^Team |All.?Star"
    """A pattern for their names at ESPN, which files their games as regular season."""
    cup_finals: tuple[str, ...] = ()
    """Their ids at ESPN, where nothing in a box score tells them from the regular season."""
    assets: Assets | None = None


NBA = League(
    "NBA",
    Calendar((10, 22), (4, 13), games=82),
    "masculine",
    game_id_prefix="00",
    cup_finals=("401607495", "401734908", "401809839"),
    assets=Assets(
        first_year=1996,
        box_scores="nba_stats_player_boxscores/player_boxscores_{}.parquet",
        schedule="nba_stats_schedules/nba_schedule_{}.parquet",
        play_by_play="nba_stats_pbp/nba_play_by_play_{}.parquet",
        rosters="nba_stats_rosters/rosters_{}.parquet",
    ),
)
LEAGUES = (
    NBA,
    League(
        "WNBA",
        Calendar((5, 15), (9, 15), games=44),
        "feminine",
        game_id_prefix="10",
        cup_finals=("401353913", "401430112", "401507376", "401677672", "401736430", "401857321"),
    ),
    League("G League", Calendar((11, 7), (3, 28)), "masculine", game_id_prefix="20"),
)


def league_named(name: str) -> League:
    return next((row for row in LEAGUES if row.name.casefold() == name.casefold()), League(name))
