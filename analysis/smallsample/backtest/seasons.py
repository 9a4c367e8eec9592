"""Which of a league's seasons the contest is played on."""

from dataclasses import dataclass

from smallsample.errors import MissingDataError
from smallsample.models.skill.data.skills import Skills
from smallsample.tallies import Tallies

FEWEST_SEASONS = 3
"""One to learn from, one to tune the rivals on and one to test."""
FEWEST_PLAYERS = 50
"""In each season. With fewer, which method wins is luck."""


@dataclass(frozen=True)
class ContestSeasons:
    tuned: list[int]
    tested: list[int]
    skills: Skills
    """The shots that all those seasons record, and the one before them."""


def contest_seasons(tallies: Tallies, most_tested: int, most_tuned: int) -> ContestSeasons:
    """The latest seasons in a row that can carry the contest. Up to half of them are tested."""
    years: list[int] = []
    shots = tallies.recorded_shots
    for year in (
        tallies.periods["year"].unique().sort(descending=True)[: most_tested + most_tuned + 1]
    ):
        season = tallies.before_season(year + 1).last_seasons(1)
        shared = [shot for shot in shots if shot in season.recorded_shots]
        in_a_row = not years or year == years[0] - 1
        if not (in_a_row and _is_dated_league(season) and Skills.of(shared).shots):
            break
        years, shots = [year, *years], shared
    if len(years) < FEWEST_SEASONS:
        raise MissingDataError(
            f"The backtest needs {FEWEST_SEASONS} dated seasons in a row, "
            f"each with {FEWEST_PLAYERS} players and more than one team."
        )
    tested = min(most_tested, len(years) // 2)
    return ContestSeasons(years[1:-tested][-most_tuned:], years[-tested:], Skills.of(shots))


def has_teams(tallies: Tallies, chosen: ContestSeasons) -> bool:
    """Whether teams are named in every test season, and in the one that leads up to them."""
    return {chosen.tuned[-1], *chosen.tested} <= set(tallies.teams["year"])


def _is_dated_league(season: Tallies) -> bool:
    enough = season.shots["player_id"].n_unique() >= FEWEST_PLAYERS
    return enough and season.periods["dated"].all() and season.teams["team"].n_unique() != 1
