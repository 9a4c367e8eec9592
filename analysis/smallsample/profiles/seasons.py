"""Each player's seasons: his counts beside as much of the estimates as they can bear."""

import polars as pl

from smallsample.basketball.shots import SHOTS
from smallsample.profiles.change import CHANGE, with_change
from smallsample.profiles.evidence import evidence, qualified, where_attempted
from smallsample.tallies import Tallies
from smallsample.tallies.tables import recorded_sum

KEY = ["player_id", "shot"]
BOUNDS = ["mean", "lower", "upper"]


def shot_order() -> pl.Expr:
    return pl.col("shot").cast(pl.Enum(list(SHOTS)))


def raw_rate(made: str = "made", attempts: str = "attempts") -> pl.Expr:
    return pl.when(pl.col(attempts) > 0).then(pl.col(made) / pl.col(attempts))


def count_by_shot(rows: pl.DataFrame, keys: list[str], shots: list[str]) -> pl.DataFrame:
    """From a column for each shot to a row for each, summed over the keys."""
    return pl.concat(
        rows.group_by(keys).agg(
            shot=pl.lit(shot),
            made=recorded_sum(SHOTS[shot].made),
            attempts=recorded_sum(SHOTS[shot].attempts),
        )
        for shot in shots
    )


def stints(tallies: Tallies) -> pl.DataFrame:
    """A row for each player, season and team, in the order in which he left them."""
    return (
        tallies.shots.group_by("player_id", "season", "year", "team")
        .agg(pl.sum("games"), joined=pl.min("period"), left=pl.max("period"))
        .sort("player_id", "year", "left", "joined", "team")
    )


def season_table(tallies: Tallies, skills: pl.DataFrame) -> pl.DataFrame:
    """`skills` is the estimate for each player, season and shot."""
    played = (
        stints(tallies)
        .group_by("player_id", "season", "year")
        .agg(pl.sum("games"), teams=pl.col("team").str.join("/").replace("", None))
        .join(tallies.players.select("player_id", "name"), on="player_id")
        .join(tallies.rookie_years(), on="player_id")
    )
    shots, attempts = skills["shot"].unique().to_list(), pl.col("attempts")
    counts = (
        count_by_shot(tallies.shots, ["player_id", "season"], shots)
        .join(played, on=["player_id", "season"])
        .join(skills, on=[*KEY, "season"], how="left")
        .sort("player_id", "year", shot_order())
        .with_columns(
            raw=raw_rate(),
            rookie=pl.col("year") == pl.col("rookie_year"),
            league_rate=(pl.sum("made") / attempts.sum()).fill_nan(None).over("season", "shot"),
            evidence=evidence(attempts, attempts.fill_null(0).cum_sum().over(KEY)),
        )
        .with_columns(qualified=qualified(attempts, pl.col("evidence"), "season", "shot"))
    )
    return with_change(counts).select(
        *("player_id", "name", "season", "teams", "games", "rookie", "shot"),
        *("made", "attempts", "raw", where_attempted("evidence", *BOUNDS)),
        *("evidence", "qualified", "league_rate", *CHANGE),
    )
