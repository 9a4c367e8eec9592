"""Leagues of teams whose true rates are known, drawn without any of the model's own code."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import polars as pl

from smallsample.basketball.leagues import League
from smallsample.tallies import Phase, Tallies
from smallsample.tallies.tables import COUNTS, GAMES, Counted

RATES = {"three": 0.35, "free_throw": 0.76}
ROSTER, GAMES_IN_HALF = 8, 5
SKILL_SD = 0.035


@dataclass(frozen=True)
class Simulated:
    tallies: Tallies
    truth: pl.DataFrame
    """team, season, period, side, shot, made, attempts, and the makes that were `deserved`."""


def summer(year):
    """The first and last days of each half-month from mid-May to mid-September."""
    for month in range(5, 9):
        yield date(year, month, 16), pl.Series([date(year, month, 1)]).dt.month_end().item()
        yield date(year, month + 1, 1), date(year, month + 1, 15)


def simulate_teams(teams=30, seasons=4, seed=0, defence=0.015, half_life=400.0, attempts=25):
    """Shooters never change. Defence at threes wanders by `defence`; there is none at the line."""
    rng = np.random.default_rng(seed)
    codes = np.array([f"T{number:02}" for number in range(teams)])
    ids = [f"p{number:04}" for number in range(teams * ROSTER)]
    skill = {shot: rng.normal(rate, SKILL_SD, len(ids)) for shot, rate in RATES.items()}
    volume = attempts * np.exp(rng.normal(0, 0.4, len(ids)))
    real, clock = rng.normal(0, defence, teams), None
    games, rows = [], {"for": [], "against": []}
    for year in range(2020 - seasons, 2020):
        for first, last in summer(year):
            kept, clock = 0.5 ** ((last - (clock or last)).days / half_life), last
            real = kept * real + np.sqrt(1 - kept**2) * rng.normal(0, defence, teams)
            when = {"season": str(year), "period": last}
            games += [when | {"date": day, "game_id": str(day)} for day in (first, last)]
            own = {"player_id": ids, "team": codes.repeat(ROSTER), "minutes": 100.0}
            for shot in RATES:
                allowed = skill[shot].mean() + real * (shot == "three")
                for side, who, rate, taken in (
                    ("for", own, skill[shot], rng.poisson(volume)),
                    ("against", {"team": codes}, allowed, rng.poisson(ROSTER * attempts, teams)),
                ):
                    counts = {"made": rng.binomial(taken, rate), "attempts": taken}
                    keys = when | who | {"games": GAMES_IN_HALF, "shot": shot}
                    rows[side].append(pl.DataFrame(keys | counts | {"deserved": rate * taken}))
    long = {side: pl.concat(frames) for side, frames in rows.items()}
    counted = Counted(
        pl.concat([Counted().games, pl.DataFrame(games)], how="diagonal").cast(GAMES.columns),
        _wide(long["for"], Counted().shots),
        _wide(long["against"], Counted().opponents),
    )
    people = pl.DataFrame({"player_id": ids, "name": ids}).with_columns(
        listed_season=pl.lit(2010, pl.Int64),
        position=pl.lit(None, pl.String),
        height=pl.lit(None, pl.Int64),
    )
    truth = (
        pl.concat((one.with_columns(side=pl.lit(s)) for s, one in long.items()), how="diagonal")
        .group_by("team", "season", "period", "side", "shot")
        .agg(pl.sum("made", "attempts", "deserved"))
    )
    return Simulated(Tallies(League(), people, **Phase.of(counted).frames()), truth)


def _wide(rows, empty):
    wide = rows.drop("deserved").pivot("shot", values=["made", "attempts"])
    names = {f"{kind}_{shot}": f"{shot}_{kind}" for shot in RATES for kind in ("made", "attempts")}
    return pl.concat([empty, wide.rename(names)], how="diagonal_relaxed").cast(
        dict.fromkeys(COUNTS, pl.Int64)
    )
