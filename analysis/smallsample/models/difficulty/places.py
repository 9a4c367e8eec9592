"""Each place's difficulty in each season, from how the same shooters do in different places."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import block_diag
from scipy.special import expit

from smallsample.basketball.court import HEAVE, PLACES
from smallsample.models.difficulty.located import KIND, NAMES, OF_KIND, ZONES, Located
from smallsample.models.skill.data.panel import Floats

SHOOTER_SD = 0.5
"""Far wider than shooters differ. Shrinking them would credit their skill to their places."""
ZONE_SD, RING_SD, WEDGE_SD = 1.5, 0.5, 0.06
"""What lasts from season to season, in logits. Distance matters far more than angle."""
ZONE_DRIFT, RING_DRIFT = 0.15, 0.05
HEAVE_DRIFT = 1.5
"""Scorers may charge missed heaves to the team, so one season says little about another."""
MOST_STEPS, TOLERANCE = 30, 1e-3


@dataclass(frozen=True)
class PlaceRates:
    """Arrays by season and place."""

    expected: Floats
    """Of an average shooter: one who would match the league on the league's threes, or twos."""
    league: Floats
    """Of those who did shoot from there, smoothed where they were few."""
    covariance: Floats
    """Of the logits of `expected`: season, place, place."""


def fit_places(shots: Located) -> PlaceRates:
    """Newton's method on places and shooters together, and the normal at the mode."""
    seasons, places = len(shots.seasons), len(NAMES)
    prior = np.linalg.inv(_prior_covariance(seasons))
    rows = [np.flatnonzero(shots.season == season) for season in range(seasons)]
    made, attempts = shots.by_season(shots.made), shots.by_season(shots.attempts)
    logits = np.log((made + 1) / (attempts - made + 1))
    shooters = np.zeros((len(shots.keys), OF_KIND.shape[1]))
    same_kind = OF_KIND @ OF_KIND.T
    for _ in range(MOST_STEPS):
        rate = expit(logits[shots.season] + shooters[:, KIND])
        surplus, weight = shots.made - shots.attempts * rate, shots.attempts * rate * (1 - rate)
        # Each shooter is solved for in closed form, which leaves a small system in the places.
        variance = 1 / (weight @ OF_KIND + SHOOTER_SD**-2)
        alone = variance * (surplus @ OF_KIND - shooters / SHOOTER_SD**2)
        share = weight * variance[:, KIND]
        blocks = (np.diag(weight[r].sum(0)) - same_kind * (share[r].T @ weight[r]) for r in rows)
        precision = block_diag(*blocks) + prior
        slope = shots.by_season(surplus - weight * alone[:, KIND]).ravel() - prior @ logits.ravel()
        step = np.linalg.solve(precision, slope).reshape(seasons, places).clip(-1, 1)
        logits += step
        shooters += (alone - (share * step[shots.season]) @ OF_KIND).clip(-1, 1)
        if np.abs(step).max() < TOLERANCE:
            break

    fitted = shots.by_season(shots.attempts * expit(logits[shots.season] + shooters[:, KIND]))
    expected = _matching_the_league(logits, made, attempts)
    covariance = np.linalg.inv(precision).reshape(seasons, places, seasons, places)
    return PlaceRates(
        expected,
        league=np.where(attempts > 0, fitted / attempts.clip(1), expected),
        covariance=_given_the_league(
            np.einsum("sasb->sab", covariance), attempts * expected * (1 - expected)
        ),
    )


def _prior_covariance(seasons: int) -> Floats:
    is_heave = (NAMES == HEAVE).to_numpy()
    zones = np.where(is_heave, HEAVE, ZONES)
    feet = np.array([place.feet[0] for place in PLACES.values()])
    same_zone = zones[:, None] == zones
    same_ring = same_zone & (feet[:, None] == feet)
    lasting = ZONE_SD**2 * same_zone + RING_SD**2 * same_ring + WEDGE_SD**2 * np.eye(len(zones))
    passing = ZONE_DRIFT**2 * same_zone + RING_DRIFT**2 * same_ring
    # A sliver for every place and season keeps the matrix invertible.
    passing += np.diag(np.where(is_heave, HEAVE_DRIFT, WEDGE_SD / 4) ** 2)
    return np.kron(np.ones((seasons, seasons)), lasting) + np.kron(np.eye(seasons), passing)


def _matching_the_league(logits: Floats, made: Floats, attempts: Floats) -> Floats:
    """The rates, with threes and twos each moved until they add up to the season's makes."""
    shift = np.zeros((len(logits), OF_KIND.shape[1]))
    for _ in range(5):
        rate = expit(logits + shift[:, KIND])
        surplus, weight = made - attempts * rate, attempts * rate * (1 - rate)
        shift += (surplus @ OF_KIND - shift) / (weight @ OF_KIND + 1)
    return expit(logits + shift[:, KIND])


def _given_the_league(covariance: Floats, weight: Floats) -> Floats:
    """The doubt about each place against its kind, plus the luck in that kind's total."""
    total, same_kind = (weight @ OF_KIND + 1)[:, KIND, None], OF_KIND @ OF_KIND.T
    contrast = np.eye(len(KIND)) - same_kind * weight[:, None, :] / total
    return contrast @ covariance @ contrast.mT + same_kind / total
