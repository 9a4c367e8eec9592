"""The tables behind the team pages."""

import polars as pl

from smallsample.basketball.teams import team_key, team_name
from smallsample.profiles.bios import alphabetical
from smallsample.profiles.evidence import RATE_STEP, word_for_side
from smallsample.profiles.seasons import BOUNDS, count_by_shot, raw_rate, shot_order, stints
from smallsample.tallies import Tallies


def team_table(tallies: Tallies) -> pl.DataFrame:
    teams = tallies.teams.group_by("team").agg(last_season=pl.max("season")).sort("team")
    codes, key = teams["team"].to_list(), pl.col("key")
    namesake = pl.int_range(1, pl.len() + 1).over(key)
    return (
        teams.with_columns(
            key=pl.Series([team_key(code) for code in codes]),
            name=pl.Series([team_name(tallies.league.name, code) for code in codes]),
        )
        .with_columns(
            key=pl.when(namesake > 1).then(pl.format("{}_{}", key, namesake)).otherwise(key)
        )
        .select("team", "key", "name", "last_season")
        .sort("name")
    )


def team_season_table(seasons: pl.DataFrame) -> pl.DataFrame:
    """`seasons` is the team model's. Adds what its intervals allow a page to say."""
    levels = "below", "usual", "above"
    return seasons.with_columns(
        raw=raw_rate(),
        fortune=word_for_side("luck_points", ("cost", "unclear", "added"), step=1),
        level=word_for_side("expected", levels, step=RATE_STEP, against="league_rate"),
    ).sort("team", "season", maintain_order=True)


def roster_table(tallies: Tallies, seasons: pl.DataFrame, shots: list[str]) -> pl.DataFrame:
    """For each team's latest season, each player's shots for it and his skill, in order of name."""
    keys, season = ["player_id", "season"], pl.col("season")
    played = (
        stints(tallies)
        .with_columns(left=pl.col("team") != pl.last("team").over(keys))
        .filter(season == season.max().over("team"))
    )
    skill = seasons.select(*keys, "name", "shot", *BOUNDS, "evidence")
    return (
        count_by_shot(tallies.shots, [*keys, "team"], shots)
        .join(played.select(*keys, "team", "games", "left"), on=[*keys, "team"])
        .join(skill, on=[*keys, "shot"])
        .with_columns(raw=raw_rate())
        .sort("team", alphabetical("name"), "player_id", shot_order())
    )
