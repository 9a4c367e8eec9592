"""The playoff model's answers as tables."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import expit

from smallsample.errors import MissingDataError
from smallsample.models.playoffs.effects import DROP_SD, fit_effects
from smallsample.models.playoffs.runs import KEYS, playoff_runs
from smallsample.models.pooling import group_numbers, normal_columns
from smallsample.models.skill import Estimates
from smallsample.models.skill.data.panel import Floats
from smallsample.models.skill.filter.logit_normal import mean_rate
from smallsample.tallies import Tallies

FEWEST_SHOOTERS = 5


@dataclass(frozen=True)
class Playoffs:
    """Tables with a row for each shot that has playoff attempts. Effects are changes in a rate."""

    league: pl.DataFrame
    players: pl.DataFrame
    """Over all of a player's playoffs."""
    runs: pl.DataFrame
    """Each of a player's playoffs apart, with the rates that are expected of it."""


def fit_playoffs(tallies: Tallies, estimates: Estimates) -> Playoffs:
    """For the shots that have a skill estimate."""
    return fit_playoff_shots(tallies, estimates.shots)


def fit_playoff_shots(tallies: Tallies, shots: Sequence[str]) -> Playoffs:
    playoffs = tallies.playoffs.player_totals().filter(
        pl.col("attempts") > 0, pl.col("shot").is_in(shots)
    )
    if (shooters := playoffs["player_id"].n_unique()) < FEWEST_SHOOTERS:
        raise MissingDataError(
            f"The playoff model needs playoff shots by {FEWEST_SHOOTERS} players; "
            f"the data has them for {shooters}."
        )
    regular = tallies.regular.player_totals()
    fits = [
        _fit_shot(playoff_runs(regular.filter(shot=shot), playoffs.filter(shot=shot), shot))
        for shot in shots
        if shot in playoffs["shot"]
    ]
    return Playoffs(
        league=pl.concat(fit.league for fit in fits),
        players=pl.concat(fit.players for fit in fits).sort("player_id", maintain_order=True),
        runs=pl.concat(fit.runs for fit in fits).sort(KEYS, maintain_order=True),
    )


def _fit_shot(runs: pl.DataFrame) -> Playoffs:
    made, attempts, skill, own_variance, shared_sd = (
        runs.select("made", "attempts", "skill", "own_variance", "shared_sd").to_numpy().T
    )
    player, variance = group_numbers(runs, "player_id"), own_variance + shared_sd**2
    drop = _drop(made, attempts, skill, variance)
    regular, expected = mean_rate(skill, variance), mean_rate(skill + drop, variance)
    information = attempts * expected * (1 - expected)
    effects = fit_effects(made - attempts * expected, information, own_variance, shared_sd, player)

    def per_attempt(values: Floats) -> Floats:
        return np.bincount(player, values) / np.bincount(player, attempts)

    totals, slope = pl.sum("made", "attempts"), per_attempt(information)
    by_player = runs.group_by("player_id", "shot", maintain_order=True).agg(totals)
    players = by_player.with_columns(
        regular=per_attempt(attempts * regular),
        expected=per_attempt(attempts * expected),
        **normal_columns("own", effects.own * slope, effects.own_variance * slope**2),
    )
    share, league_slope = attempts / attempts.sum(), information.sum() / attempts.sum()
    spread = league_slope * effects.spread
    league = runs.select(
        pl.first("shot"),
        totals,
        regular=share @ regular,
        **normal_columns(
            "drop", share @ (expected - regular), effects.drop_variance * league_slope**2
        ),
        **dict(zip(("spread", "spread_lower", "spread_upper"), spread, strict=True)),
    )
    each = runs.select(*KEYS, "shot", "made", "attempts", regular=regular, expected=expected)
    return Playoffs(league, players, each)


def _drop(made: Floats, attempts: Floats, skill: Floats, variance: Floats) -> float:
    """The change in every logit with which the expected makes add up to the real ones.

    Every shot counts the same. Those who miss go home early, so an average of players would not do.
    """
    drop = 0.0
    for _ in range(6):
        rate = expit(skill + drop)
        surplus = made.sum() - attempts @ mean_rate(skill + drop, variance)
        information = attempts @ (rate * (1 - rate)) + DROP_SD**-2
        drop += float((surplus - drop / DROP_SD**2) / information)
    return drop
