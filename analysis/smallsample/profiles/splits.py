"""Parts of a player's record, each beside what his skill and luck alone would give."""

from datetime import timedelta

import polars as pl

from smallsample.models.luck import with_luck
from smallsample.profiles.evidence import RATE_STEP, evidence, word_for_side
from smallsample.profiles.seasons import KEY, count_by_shot, raw_rate, shot_order, stints
from smallsample.tallies import Tallies

# Counts are stored by half-month, so the last month is the periods that began in these days.
MONTH = timedelta(35)
EXPECTED = ["expected", "expected_lower", "expected_upper"]


def last_month(tallies: Tallies) -> pl.DataFrame:
    """The periods of recent form. There are none while they would be the whole season."""
    season = tallies.periods.filter(season=tallies.season)
    recent = season.filter(pl.col("first_game") > pl.max("last_game") - MONTH)
    return recent if season["dated"].all() and recent.height < season.height else recent.clear()


def split_table(
    tallies: Tallies, seasons: pl.DataFrame, shots: list[str], playoffs: pl.DataFrame | None
) -> pl.DataFrame:
    """`playoffs` is each player's playoff counts, with the rate expected of him there."""
    attempts, keys = pl.col("attempts"), ["player_id", "season"]
    skill = seasons.select(
        *(*KEY, "season"),
        on_record=attempts.fill_null(0).cum_sum().over(KEY),
        expected="mean",
        expected_lower="lower",
        expected_upper="upper",
    )
    recent = tallies.shots.join(last_month(tallies), on="period", how="semi")
    in_order = stints(tallies).select(*keys, "team", "games").with_row_index("order")
    traded = in_order.remove(team="").filter(pl.len().over(keys) > 1)
    by_team = count_by_shot(tallies.shots, [*keys, "team"], shots).join(traded, on=[*keys, "team"])
    parts = {"last_month": count_by_shot(recent, keys, shots), "team": by_team}
    parts = {name: rows.join(skill, on=[*KEY, "season"]) for name, rows in parts.items()}
    if playoffs is not None:
        parts |= _phases(tallies, seasons, playoffs.filter(pl.col("shot").is_in(shots)))
    rows = pl.concat(
        (rows.with_columns(split=pl.lit(name)) for name, rows in parts.items()),
        how="diagonal_relaxed",
    )
    return (
        with_luck(rows.filter(attempts > 0))
        .sort("player_id", shot_order(), "split", "season", "order")
        .select(
            *("player_id", "shot", "split", "season", "team", "games", "made", "attempts"),
            raw_rate().alias("raw"),
            *(*EXPECTED, "luck_lower", "luck_upper", "luck"),
            evidence=evidence(attempts, pl.col("on_record")),
        )
    )


def playoff_table(league: pl.DataFrame) -> pl.DataFrame:
    """`league` is the playoff model's. Adds the direction that its interval bears out."""
    way = word_for_side("drop", ("falls", "unclear", "rises"), step=RATE_STEP)
    return league.with_columns(way=way)


def _phases(
    tallies: Tallies, seasons: pl.DataFrame, playoffs: pl.DataFrame
) -> dict[str, pl.DataFrame]:
    """All of his playoffs, and the regular seasons that led to them."""
    attempts = pl.col("attempts")
    on_record = seasons.group_by(KEY).agg(on_record=attempts.sum())
    played = playoffs.select(*KEY, "made", "attempts", "expected").join(on_record, on=KEY)
    played = played.filter(attempts > 0, pl.col("on_record") > 0)
    regular = (
        seasons.join(tallies.playoffs.shots, on=["player_id", "season"], how="semi")
        .group_by(KEY)
        .agg(pl.sum("made", "attempts"), expected=attempts.dot("mean") / attempts.sum())
        .join(played.select(*KEY, "on_record"), on=KEY)
    )
    return {"playoffs": played, "before_playoffs": regular}
