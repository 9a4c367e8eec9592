"""Each team's season beside what was to be expected of it, and the points that luck made."""

import polars as pl

from smallsample.models.skill import Estimates
from smallsample.models.skill.filter.logit_normal import REACH
from smallsample.models.teams.counts import (
    AGAINST,
    FOR,
    by_shot,
    half_months,
    in_order,
    points_of,
)
from smallsample.models.teams.gaps import Gaps, league_gaps, stack
from smallsample.tallies import Tallies
from smallsample.tallies.tables import recorded_sum

KEYS = ["team", "season", "side", "shot"]
LEAGUE = ("season", "side", "shot")


def team_seasons(tallies: Tallies, estimates: Estimates) -> pl.DataFrame:
    """A row per team, season, side and shot, then the luck of each side and of both.

    Luck is what went in less what the true rates would give. The shots are known, so its interval
    is the doubt about those rates, with no binomial noise added.
    """
    halves = half_months(tallies)
    own = _own(_totals(halves.filter(side=FOR)), _shooters(tallies, estimates))
    return _with_luck(tallies, own, _opponents(tallies, halves))


def opponent_seasons(tallies: Tallies) -> pl.DataFrame:
    """The rows of `team_seasons` for opponents, which need no estimate of any player."""
    return _with_luck(tallies, _opponents(tallies, half_months(tallies)))


def _totals(halves: pl.DataFrame) -> pl.DataFrame:
    return (
        halves.group_by(*KEYS, "year")
        .agg(pl.sum("made", "attempts"))
        .sort(KEYS)
        .with_columns(
            league_rate=(pl.sum("made") / pl.sum("attempts")).over(LEAGUE),
            league_attempts=pl.sum("attempts").over(LEAGUE),
        )
    )


def _with_luck(tallies: Tallies, *sides: pl.DataFrame) -> pl.DataFrame:
    made, attempts, expected = pl.col("made"), pl.col("attempts"), pl.col("expected")
    worth = points_of(pl.col("shot")) * attempts
    sign = pl.when(side=FOR).then(1).otherwise(-1)
    shots = pl.concat(
        side.select(*KEYS, made, attempts, "league_rate", expected.clip(0, 1), "variance")
        for side in sides
    ).with_columns(
        expected_lower=(expected - REACH * pl.col("variance").sqrt()).clip(0),
        expected_upper=(expected + REACH * pl.col("variance").sqrt()).clip(upper_bound=1),
        luck_points=sign * worth * (made / attempts - expected),
        luck_variance=worth**2 * pl.col("variance"),
    )
    games = tallies.teams.filter(side=FOR).group_by("team", "season").agg(recorded_sum("games"))
    luck, reach = pl.col("luck_points"), REACH * pl.col("luck_variance").sqrt()
    table = (
        pl.concat([shots, _sums(shots)], how="diagonal")
        .join(games, on=["team", "season"])
        .with_columns(luck_points_lower=luck - reach, luck_points_upper=luck + reach)
        .select("team", "season", "games", pl.exclude("team", "season", "games", "^.*variance$"))
    )
    return in_order(table, "team", "season")


def _shooters(tallies: Tallies, estimates: Estimates) -> pl.DataFrame:
    """By team and season, a row per shooter: his attempts there, his skill and its variance."""
    keys = ["team", "season", "player_id"]
    skill = estimates.seasons.select(
        "player_id",
        "season",
        "shot",
        skill="mean",
        variance=((pl.col("upper") - pl.col("lower")) / (2 * REACH)) ** 2,
    )
    return (
        by_shot(tallies.shots, keys, tallies.main_shots)
        .group_by(*keys, "shot", maintain_order=True)
        .agg(taken=pl.sum("attempts"))
        .join(skill, on=["player_id", "season", "shot"], maintain_order="left")
    )


def _league_variance() -> pl.Expr:
    return pl.col("league_rate") * (1 - pl.col("league_rate")) / pl.col("league_attempts")


def _own(totals: pl.DataFrame, shooters: pl.DataFrame) -> pl.DataFrame:
    share, expected, attempts = pl.col("taken") / pl.col("attempts"), pl.col("expected"), "attempts"
    # Each shooter's doubt includes that about the league's level, which does not average out.
    shared = pl.min_horizontal(_league_variance(), pl.col("variance"))
    apart = pl.col("variance") - shared
    teams = (
        totals.join(shooters, on=["team", "season", "shot"], maintain_order="left_right")
        .group_by(totals.columns, maintain_order=True)
        .agg(
            expected=share.dot("skill"),
            variance=(share**2).dot(apart) + share.dot(shared.sqrt()) ** 2,
        )
    )
    # Skill is stated at mid-season, and a slow start that all teams share is no team's bad luck.
    everyone = pl.col("league_rate") - expected.dot(attempts).over(LEAGUE) / pl.col(
        "league_attempts"
    )
    return teams.with_columns(expected + everyone * (pl.len().over(LEAGUE) > 1))


def _opponents(tallies: Tallies, halves: pl.DataFrame) -> pl.DataFrame:
    totals = _totals(halves.filter(side=AGAINST))
    gaps = {key: one for key, one in league_gaps(tallies).items() if key[0] == AGAINST}
    real = stack(gaps, Gaps.by_season, {"team": str, "year": int, "gap": float, "variance": float})
    return (
        totals.filter(pl.col("attempts") < pl.col("league_attempts"))
        .join(real, on=["team", "year", "side", "shot"], maintain_order="left")
        .with_columns(
            expected=pl.col("league_rate") + pl.col("gap"),
            variance=pl.col("variance") + _league_variance(),
        )
    )


def _sums(shots: pl.DataFrame) -> pl.DataFrame:
    """All shots of each side, and both sides where both are known. Their errors are independent."""
    luck = pl.sum("luck_points", "luck_variance")
    sides = shots.group_by("team", "season", "side").agg(luck)
    known = sides.filter(pl.len().over("team", "season") > 1)
    both = known.group_by("team", "season").agg(pl.lit("both").alias("side"), luck)
    return pl.concat([sides, both]).with_columns(shot=pl.lit("all"))
