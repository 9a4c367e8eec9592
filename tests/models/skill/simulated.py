"""Leagues drawn from the skill model itself, so that the truth is known."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

import numpy as np
import polars as pl
from scipy.special import expit, logit

from smallsample.inference.thresholds import SHOTS
from smallsample.models.skill import SkillFit
from smallsample.models.skill.panel import day_number
from smallsample.models.skill.population import SHOT_OF_STATE, Population
from smallsample.tallies import League, Tallies

# Each value is well away from its prior's centre, so that only the data can have found it.
TRUTH = Population(
    spread=np.array([[0.22, 0.25], [0.18, 0.30], [0.10, 0.15]]),
    correlation=np.array([0.7, 0.1, 0.4]),
    fade=np.array([0.3, 0.3, 5.0]),
    effect=np.array([[0, 0], [0.25, 0.1], [0, 0], [-0.1, -0.2], [0, 0]]),
)
KNOWN = SkillFit(None, TRUTH)
LEAGUE_RATES = np.array([0.36, 0.76])
GAMES = 7


@dataclass(frozen=True)
class Simulated:
    tallies: Tallies
    truth: pl.DataFrame
    """player_id, season, date, shot, rate."""


def half_months(year):
    starts = pl.date_range(date(year, 11, 1), date(year + 1, 4, 1), "1mo", eager=True)
    for start, end in zip(starts, starts.dt.month_end(), strict=True):
        yield start, start.replace(day=15)
        yield start.replace(day=16), end


def simulate_league(players=150, seasons=4, seed=0, attempts=20, population=TRUTH):
    rng = np.random.default_rng(seed)
    ids = [f"p{number:05}" for number in range(players)]
    height = rng.normal(79, 4, players).round()
    volume = np.exp(rng.normal(0, 0.5, (players, 2)))
    traits = np.column_stack(
        [np.ones(players), np.log(volume / volume.mean(axis=0)), (height - height.mean()) / 4]
    )
    expected = logit(LEAGUE_RATES) + traits @ population.effect[:4]
    debut = rng.integers(-4, seasons, players)
    retirement = np.maximum(debut, 0) + rng.integers(1, 12, players)
    root = np.linalg.cholesky(population.covariance())
    state, clock = rng.normal(size=(players, 6)) @ root.T, None

    periods, shots, truth = [], [], []
    for index, year in enumerate(range(2020 - seasons, 2020)):
        season = {"season": f"{year}-{(year + 1) % 100:02}", "year": year}
        playing = (debut <= index) & (index < retirement)
        for first, last in half_months(year):
            now = population.clock(np.array((day_number(first) + day_number(last)) / 2), year)
            kept, clock = np.exp(0 * now if clock is None else clock - now), now
            state = kept * state + np.sqrt(1 - kept**2) * (rng.normal(size=(players, 6)) @ root.T)
            rates = expit(expected + state @ SHOT_OF_STATE.T)
            taken = rng.poisson(attempts * volume)
            made = rng.binomial(taken, rates)
            span = {"period": last, "first_game": first, "last_game": last}
            periods.append(season | span | {"games": 100, "dated": True, "extra": False})
            row = season | {"period": last, "half": last, "player_id": ids, "team": "AAA"}
            row |= {"games": GAMES, "minutes": 20.0 * GAMES}
            for column, shot in enumerate(SHOTS):
                row |= {f"{shot}_made": made[:, column], f"{shot}_attempts": taken[:, column]}
                rate = {"date": last, "shot": shot, "rate": rates[:, column]}
                frame = pl.DataFrame({"player_id": ids, "season": season["season"], **rate})
                truth.append(frame.filter(playing))
            shots.append(pl.DataFrame(row).filter(playing))

    people = pl.DataFrame({"player_id": ids, "name": ids, "height": height}).with_columns(
        listed_season=pl.Series(2020 - seasons + debut),
        position=pl.lit(None, pl.String),
        birth_date=pl.lit(None, pl.Date),
        country=pl.lit(None, pl.String),
    )
    text, whole = pl.String, pl.Int64
    trips = pl.DataFrame(
        schema={"season": text, "year": whole, "period": pl.Date, "player_id": text}
        | {"kind": text, "pattern": text, "trips": whole}
    )
    all_shots = pl.concat(shots).cast({"year": whole, "games": whole})
    return Simulated(
        Tallies(League(), people, pl.DataFrame(periods), all_shots, trips), pl.concat(truth)
    )


def with_extra_cut(tallies, half):
    """The same games, with the period that ends on `half` stored as two."""
    cut = half - timedelta(days=7)
    split = pl.col("period") == half
    counts = pl.col("games", "minutes", "^.*_(made|attempts)$")

    def halve(frame, columns, earlier, later):
        rows = frame.filter(split)
        return pl.concat(
            [
                frame.filter(~split),
                rows.with_columns(columns // 2, period=cut, **earlier),
                rows.with_columns(columns - columns // 2, **later),
            ]
        ).sort("period", maintain_order=True)

    earlier, later = {"last_game": cut, "extra": True}, {"first_game": cut + timedelta(days=1)}
    return replace(
        tallies,
        periods=halve(tallies.periods, pl.col("games"), earlier, later),
        shots=halve(tallies.shots, counts, {}, {}),
    )
