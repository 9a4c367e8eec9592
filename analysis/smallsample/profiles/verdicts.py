"""For each player and shot, the headline figure and all that his page says around it.

The headline is his skill over his latest season, so it is also his row on that season's board.
"""

import polars as pl

from smallsample.profiles.change import CHANGE, MOSTLY
from smallsample.profiles.evidence import ESTIMATE, evidence, where_attempted
from smallsample.profiles.percentiles import with_percentiles
from smallsample.profiles.seasons import BOUNDS, KEY, raw_rate, shot_order
from smallsample.tallies.tables import recorded_sum

BELIEF = [*BOUNDS, "logit_mean", "logit_sd"]
SHARES = ["prior_share", "earlier_share"]
FORECAST = [f"forecast_{bound}" for bound in BOUNDS]


def estimate_table(
    players: pl.DataFrame,
    seasons: pl.DataFrame,
    skills: pl.DataFrame,
    shares: pl.DataFrame,
    forecasts: pl.DataFrame,
) -> pl.DataFrame:
    peak = pl.when(pl.col("evidence") == ESTIMATE).then("mean")
    latest = seasons.group_by(KEY).agg(
        pl.last("name", "season", "made", "attempts", "raw", "qualified", "league_rate", *CHANGE),
        pl.last(*BOUNDS).name.prefix("season_"),
        pl.col("made", "attempts", "raw", *BOUNDS).shift().last().name.prefix("previous_"),
        career_made=recorded_sum("made"),
        career_attempts=recorded_sum("attempts"),
        # A peak needs another season to stand above.
        best_season=pl.when(peak.count() > 1).then(pl.col("season").get(peak.arg_max())),
        best_mean=pl.when(peak.count() > 1).then(peak.max()),
    )
    ahead = forecasts.join(players.filter("active"), on="player_id", how="semi")
    table = (
        latest.join(skills.select(*KEY, "season", *BELIEF), on=[*KEY, "season"], how="left")
        .join(shares.select(*KEY, *SHARES), on=KEY, how="left")
        .join(ahead.select(*KEY, pl.col(BOUNDS).name.prefix("forecast_")), on=KEY, how="left")
        .with_columns(
            career_raw=raw_rate("career_made", "career_attempts"),
            evidence=evidence(pl.when(pl.col("mean").is_not_null()).then("career_attempts")),
        )
        .with_columns(where_attempted("evidence", *BELIEF, *SHARES, *FORECAST))
        .with_columns(
            own_share=1 - pl.col("prior_share"), mostly_prior=pl.col("prior_share") > MOSTLY
        )
    )
    first = ["player_id", "name", "shot", "season", "made", "attempts", "raw", *BOUNDS, "evidence"]
    return (
        with_percentiles(table, seasons, players)
        .select(*first, pl.exclude(first))
        .sort("player_id", shot_order())
    )


def newcomers(
    modelled: dict[str, tuple[float, float]], estimates: pl.DataFrame
) -> dict[str, tuple[float, float]]:
    """The logit's mean and sd for an unknown player. Failing the model's, all shooters'."""
    logit, sd = pl.col("logit_mean"), pl.col("logit_sd")
    spreads = (
        estimates.drop_nulls("mean")
        .group_by("shot", maintain_order=True)
        .agg(mean=logit.mean(), sd=(logit.var(ddof=0) + (sd**2).mean()).sqrt())
    )
    return {shot: (round(mean, 6), round(sd, 6)) for shot, mean, sd in spreads.rows()} | modelled
