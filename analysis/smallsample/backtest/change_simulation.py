"""Leagues whose true changes are known, shot on the real attempts, to test claims of change."""

from dataclasses import replace

import numpy as np
import polars as pl
from scipy.special import expit, logit

from smallsample.inference.thresholds import SHOTS
from smallsample.models.posterior import is_claim
from smallsample.models.skill.estimates import season_table
from smallsample.models.skill.fitting import population_at_mode
from smallsample.models.skill.panel import day_number, make_panel
from smallsample.models.skill.smoothing import smooth
from smallsample.models.skill.tracking import track
from smallsample.models.three_point_change.exact import exact_posterior
from smallsample.tallies import Tallies


def simulate_changes(
    tallies: Tallies, rates: pl.DataFrame, drift: float, rng: np.random.Generator
) -> pl.DataFrame:
    """One league: each model's word on every three-point shooter of the last two seasons.

    `rates` (player_id, shot, mean) is the truth in the last season. From each season to the next
    every rate takes a step whose sd is `drift`. The skill model is fitted afresh, and told nothing.
    """
    truth = _true_rates(tallies, rates, drift, rng)
    shots = tallies.shots.join(truth, on=["player_id", "year"], maintain_order="left")
    shots = shots.with_columns(
        pl.Series(f"{shot}_made", rng.binomial(shots[f"{shot}_attempts"], shots[shot]))
        for shot in SHOTS
    )
    year = pl.col("year")
    two_seasons = (
        shots.filter(year >= year.max() - 1, pl.col("three_attempts") > 0)
        .group_by("player_id", "year")
        .agg(pl.sum("three_made", "three_attempts"), pl.first("three"))
        .filter(pl.len().over("player_id") == 2)
        .sort("player_id", "year")
    )
    made, attempts, true = (
        two_seasons[name].to_numpy().reshape(-1, 2)
        for name in ("three_made", "three_attempts", "three")
    )
    players = two_seasons.select("player_id").gather_every(2)
    players = players.with_columns(true_change=true[:, 1] - true[:, 0])
    unrelated = exact_posterior(made, attempts)
    answers = {
        "two_seasons": players.with_columns(change=unrelated.change, p_gain=unrelated.p_improved),
        "skill": players.join(
            _skill_changes(replace(tallies, shots=shots)), on="player_id", maintain_order="left"
        ),
    }
    return pl.concat(rows.with_columns(model=pl.lit(name)) for name, rows in answers.items())


def judge_changes(changes: pl.DataFrame) -> pl.DataFrame:
    """Summarise many leagues' rows, each with its `drift` and `league`, by drift and model."""
    p_gain, true = pl.col("p_gain"), pl.col("true_change")
    sureness = pl.max_horizontal(p_gain, 1 - p_gain)
    claimed = is_claim(p_gain)
    right = pl.when(p_gain > 0.5).then(true > 0).otherwise(true < 0)
    slope = pl.cov("change", "true_change") / pl.var("change")
    return changes.group_by("drift", "model", maintain_order=True).agg(
        leagues=pl.n_unique("league"),
        claims=claimed.sum() / pl.n_unique("league"),
        stated=sureness.filter(claimed).mean(),
        right=right.filter(claimed).mean(),
        slope=pl.when(true.std() > 0).then(slope),
    )


def _true_rates(
    tallies: Tallies, rates: pl.DataFrame, drift: float, rng: np.random.Generator
) -> pl.DataFrame:
    latest = rates.pivot("shot", index="player_id", values="mean").sort("player_id")
    logits = logit(latest.select(SHOTS).to_numpy())
    # Steps are on the logit scale, sized to be `drift` at the league's rate.
    league = np.array(
        [tallies.shots.select(pl.sum(f"{s}_made") / pl.sum(f"{s}_attempts")).item() for s in SHOTS]
    )
    seasons = []
    for year in tallies.periods["year"].unique().sort(descending=True):
        true = pl.DataFrame(expit(logits), schema=SHOTS, orient="row")
        seasons.append(true.with_columns(latest["player_id"], year=year))
        logits = logits + rng.normal(0, drift / (league * (1 - league)), logits.shape)
    return pl.concat(seasons).cast({"year": tallies.shots.schema["year"]})


def _skill_changes(tallies: Tallies) -> pl.DataFrame:
    tracking = track(make_panel(tallies), population_at_mode(tallies), day_number(tallies.as_of))
    seasons = season_table(tracking, smooth(tracking))
    return seasons.filter(shot="three", season=tallies.season).select(
        "player_id", "change", "p_gain"
    )
