"""The difficulty model's answers as tables."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from smallsample.errors import MissingDataError
from smallsample.models.difficulty.edges import edge_table
from smallsample.models.difficulty.located import NAMES, Located, counts
from smallsample.models.difficulty.making import player_table
from smallsample.models.difficulty.places import PlaceRates, fit_places
from smallsample.tallies import Tallies
from smallsample.tallies.phase import SEVERAL_TEAMS

FEWEST_SHOTS, FEWEST_SHOOTERS = 300, 5


@dataclass(frozen=True)
class Difficulty:
    """Tables of the regular season's located shots, with rows only where there are attempts."""

    players: pl.DataFrame
    """By season, for threes, twos and both. Shot-making is in points per 100 shots."""
    player_places: pl.DataFrame
    team_places: pl.DataFrame
    league_places: pl.DataFrame


def fit_difficulty(tallies: Tallies) -> Difficulty:
    places = tallies.places.filter(pl.col("attempts") > 0)
    located, shooters = places["attempts"].sum(), places["player_id"].n_unique()
    if located < FEWEST_SHOTS or shooters < FEWEST_SHOOTERS:
        raise MissingDataError(
            f"Shot difficulty needs the locations of {FEWEST_SHOTS} shots by {FEWEST_SHOOTERS} "
            f"players; the data has {located} by {shooters}."
        )
    seasons = places["season"].unique().sort()
    players = Located.of(places, "player_id", seasons)
    rates = fit_places(players)
    of_one_team = places.filter(pl.col("team") != "", ~pl.col("team").str.contains(SEVERAL_TEAMS))
    return Difficulty(
        players=player_table(players, rates),
        player_places=edge_table(players, rates),
        team_places=edge_table(Located.of(of_one_team, "team", seasons), rates),
        league_places=_league_table(players, rates),
    )


def _league_table(shots: Located, rates: PlaceRates) -> pl.DataFrame:
    made, attempts = shots.by_season(shots.made), shots.by_season(shots.attempts)
    cells = season, place = np.nonzero(attempts)
    return pl.DataFrame([shots.seasons.gather(season), NAMES.gather(place)]).with_columns(
        **counts(made[cells], attempts[cells]), expected=rates.expected[cells]
    )
