"""Is the second free throw easier for everyone, is there a hot hand, and what is it worth?"""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np
import polars as pl

from smallsample.errors import MissingDataError
from smallsample.figures.axes import points_axis
from smallsample.figures.base import literal, word
from smallsample.figures.intervals import Intervals, interval_rows
from smallsample.models.posterior import estimate, estimate_columns
from smallsample.models.warm_up import WarmUpFit, fit_warm_up, league, player_warm_ups
from smallsample.models.warm_up.splits import shooter_rate
from smallsample.models.warm_up.trips import PAIRS, player_seasons
from smallsample.profiles.evidence import ESTIMATE, RATE_STEP, evidence, side_of_zero
from smallsample.study import Study

FEWEST_SHOOTERS = 50
"""In one season, which is more than any one team has."""
FEWEST_TRIPS = 1000
"""With fewer, even a warm-up of several points is lost in the luck."""
CHARTED = 15
SKILL_BOUNDS = (0, 0.6, 0.7, 0.8, 0.85, 1)
GAIN = points_axis(word("axis_gain"))
RAW_GAIN = (pl.col("second_made") - pl.col("first_made")) / pl.col("trips")


def run(study: Study) -> None:
    counts = player_seasons(study.tallies).with_columns(rate=shooter_rate())
    require_a_league(counts)
    fit = fit_warm_up(study.tallies, study.sampler)
    study.table("parameters", fit.fit.summary())
    study.summary(
        totals=counts.select(pl.sum("trips", "splits", "first_made", "second_made", *PAIRS)).row(
            0, named=True
        ),
        shooters=counts.filter(pl.col("trips") > 0)["player_id"].n_unique(),
        **{
            name: estimate(fit.fit.draws(name))
            for name in ("rookie", "skill", "player_sd", "season_sd")
        },
        warm_up=estimate(fit.fit.draws("warm_up")),
        spread=estimate(league.spread_between_players(counts, fit)),
        own_spread=estimate(league.own_spread_in_rate(counts, fit)),
    )
    export_situations(study, counts, fit)
    export_groups(study, counts, fit)
    export_players(study, fit)
    export_hot_hand(study, counts, fit)


def require_a_league(counts: pl.DataFrame) -> None:
    shooters = max(counts.filter(pl.col("trips") > 0)["season"].unique_counts(), default=0)
    if (trips := int(counts["trips"].sum())) < FEWEST_TRIPS or shooters < FEWEST_SHOOTERS:
        raise MissingDataError(
            f"it needs a league's free throws in order: {FEWEST_TRIPS} two-shot trips, and "
            f"{FEWEST_SHOOTERS} shooters in a season. The data has {trips} and {shooters}."
        )


def gains_table(key: str, draws: Mapping[str, np.ndarray]) -> pl.DataFrame:
    return pl.DataFrame(
        {key: name, **estimate_columns("gain", one), "p_gain": (one > 0).mean()}
        for name, one in draws.items()
    ).with_columns(direction=side_of_zero("gain_lower", "gain_upper", step=RATE_STEP))


def draw_gains(study: Study, name: str, rows: pl.DataFrame, labels: list[str], table: str) -> None:
    series = [
        Intervals.of(word("key.estimate"), rows, "gain"),
        Intervals(word("raw_gain"), rows["raw_gain"], role="raw"),
    ]
    study.figure(name, interval_rows(labels, series, GAIN, reference=0), data=table)


def export_situations(study: Study, counts: pl.DataFrame, fit: WarmUpFit) -> None:
    found = league.situations(counts, fit)
    rows = gains_table("situation", {name: draws for name, (_, draws) in found.items()})
    rows = rows.with_columns(attempts=pl.Series([throws for throws, _ in found.values()]))
    study.table("situations", rows)
    study.summary(situations={row["situation"]: row for row in rows.to_dicts()})
    labels = [word(name) for name in found]
    axis = points_axis(word("axis_situation"))
    figure = interval_rows(labels, [Intervals.of("", rows, "gain")], axis, reference=0)
    study.figure("situations", figure, data="situations")

    # A table of one's own may name no teams, and then their games cannot be counted.
    teams = study.tallies.teams.filter(side="for").join(counts, on="season", how="semi")
    games, (throws, gain) = teams["games"].sum(), found["second_of_two"]
    study.summary(points_per_team_game=estimate(gain * throws / games) if games else None)


def export_groups(study: Study, counts: pl.DataFrame, fit: WarmUpFit) -> None:
    bands = pairwise(SKILL_BOUNDS)
    groupings = {
        "experience": {"rookies": pl.col("rookie"), "veterans": ~pl.col("rookie")},
        "seasons": {season: pl.col("season") == season for season in fit.data.splits.seasons},
        "skill": {
            f"skill_{100 * low:.0f}": pl.col("rate").is_between(low, high, closed="left")
            for low, high in bands
        },
    }
    for name, members in groupings.items():
        totals = pl.concat(
            counts.filter(member).select(
                pl.lit(group).alias("group"), pl.sum("trips", "first_made", "second_made")
            )
            for group, member in members.items()
        ).filter(evidence(pl.col("trips")) == ESTIMATE)
        study.summary(**{f"compares_{name}": totals.height > 1})
        if totals.is_empty():
            continue
        draws = {group: league.group_gain(counts, fit, members[group]) for group in totals["group"]}
        rows = totals.with_columns(raw_gain=RAW_GAIN).join(
            gains_table("group", draws), on="group", maintain_order="left"
        )
        study.table(name, rows)
        label = literal if name == "seasons" else word
        draw_gains(study, name, rows, [label(group) for group in draws], name)


def export_players(study: Study, fit: WarmUpFit) -> None:
    rows = (
        study.tallies.players.select("player_id", "name")
        .join(player_warm_ups(study.tallies, fit), on="player_id")
        .filter(pl.col("trips") > 0)
        .with_columns(raw_gain=RAW_GAIN)
        .sort("trips", "player_id", "season", descending=True)
    )
    careers = rows.filter(pl.col("season").is_null()).drop("season")
    careers = careers.with_columns(evidence=evidence(pl.col("trips")))
    study.table("players", careers)
    # In the order of their trips: an order of gains would be mostly an order of luck.
    busiest = careers.filter(evidence=ESTIMATE).head(CHARTED)
    if busiest.height:
        labels = [literal(name) for name in busiest["name"]]
        draw_gains(study, "players", busiest, labels, "players")
    study.summary(busiest=busiest, busiest_season=rows.drop_nulls("season").row(0, named=True))


def export_hot_hand(study: Study, counts: pl.DataFrame, fit: WarmUpFit) -> None:
    after_make = counts.select((pl.sum("11") + 0.5) / (pl.sum("first_made") + 1)).item()
    ratios = league.hot_hands(study.tallies, counts, fit)
    gains = {name: league.hot_hand_in_rate(draws, after_make) for name, draws in ratios.items()}
    rows = gains_table("comparison", gains).with_columns(
        odds_ratio=np.exp([draws.mean() for draws in ratios.values()])
    )
    study.table("hot_hand", rows)
    labels, axis = [word(name) for name in ratios], points_axis(word("axis_hot_hand"))
    figure = interval_rows(labels, [Intervals.of("", rows, "gain")], axis, reference=0)
    study.figure("hot_hand", figure, data="hot_hand")
