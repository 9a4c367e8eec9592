"""A site about one team: the team's shooting as a whole."""

import polars as pl
from scipy.special import betaincinv

from smallsample.inference.thresholds import TAILS
from smallsample.models.luck import with_luck
from smallsample.profiles.seasons import count_by_shot, raw_rate, shot_order
from smallsample.profiles.splits import last_month
from smallsample.tallies import Tallies


def team_totals(tallies: Tallies, shots: list[str]) -> pl.DataFrame:
    """Everyone's shots by season. With no league to lean on, the estimate has a flat prior."""
    totals = _totals(tallies.shots, shots)
    made, attempts = totals["made"].to_numpy(), totals["attempts"].to_numpy()
    lower, upper = (betaincinv(made + 1, attempts - made + 1, tail) for tail in TAILS)
    return totals.with_columns(mean=(made + 1) / (attempts + 2), lower=lower, upper=upper)


def team_month(tallies: Tallies, totals: pl.DataFrame, shots: list[str]) -> pl.DataFrame:
    recent = _totals(tallies.shots.join(last_month(tallies), on="period", how="semi"), shots)
    skill = totals.select("season", "shot", expected="mean")
    return with_luck(recent.join(skill, on=["season", "shot"]))


def _totals(rows: pl.DataFrame, shots: list[str]) -> pl.DataFrame:
    totals = count_by_shot(rows, ["season"], shots).filter(pl.col("attempts") > 0)
    return totals.with_columns(raw=raw_rate()).sort("season", shot_order())
