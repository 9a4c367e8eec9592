"""What teams and their opponents will shoot in the rest of the season, or in the next."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from smallsample.models.skill.data.horizon import Horizon, find_horizon
from smallsample.models.skill.data.league import league_level
from smallsample.models.skill.data.panel import day_number, make_panel
from smallsample.models.skill.data.skills import Skills
from smallsample.models.skill.filter.logit_normal import REACH, describe_rate
from smallsample.models.teams.counts import FOR, by_shot, half_months, in_order
from smallsample.models.teams.gaps import league_gaps, stack
from smallsample.tallies import Tallies
from smallsample.tallies.season_end import usual_season

VOLUME_HALF_LIFE, PRESENCE_HALF_LIFE = 60.0, 45.0
"""In days: of a player's attempts per game, and of the games that show that he is playing."""


@dataclass(frozen=True)
class Blend:
    """The weights of two gaps from the league. Rosters change, so they sum to less than one."""

    roster: float
    record: float
    doubt_left: float
    """The share of the variance that the team's record leaves which its roster leaves too."""


THIS_SEASON, NEXT_SEASON = Blend(0.7, 0.2, doubt_left=0.7), Blend(0.4, 0.4, doubt_left=0.9)


def team_forecasts(tallies: Tallies, player_forecasts: pl.DataFrame) -> pl.DataFrame:
    """A row per team of the latest season, side and shot. `player_forecasts` is `forecast`'s.

    `lower` and `upper` bound the percentage that will be shot, luck included, in about
    `expected_attempts`. `skill_lower` and `skill_upper` bound the true rate behind it.
    """
    halves = half_months(tallies)
    horizon = find_horizon(tallies, player_forecasts["as_of"][0])
    columns = {"team": str, "gap": float, "variance": float, "dispersion": float}
    gaps = stack(league_gaps(tallies), lambda one: one.ahead(horizon), columns)
    rosters = _rosters(tallies, player_forecasts)
    league, gap, roster = pl.col("league"), pl.col("gap"), pl.col("roster")
    weights = NEXT_SEASON if horizon.season_over else THIS_SEASON
    # Opponents have no roster, and a team that is alone in the data has no gap.
    blend = league + weights.roster * (roster - league) + weights.record * gap
    mean, league_variance = pl.col("mean"), pl.col("league_variance")
    left = pl.when(roster.is_null()).then(1).otherwise(weights.doubt_left)
    variance = pl.max_horizontal(left * pl.col("variance") + league_variance, "roster_variance")
    luck = pl.col("dispersion").fill_null(1) * mean * (1 - mean) / pl.col("expected_attempts")
    table = (
        _attempts_ahead(tallies, halves, horizon)
        .join(gaps, on=["team", "side", "shot"], how="left")
        .join(rosters, on=["team", "side", "shot"], how="left")
        .join(_league_ahead(tallies, horizon), on="shot")
        .with_columns(mean=pl.coalesce(blend, league + gap, roster).clip(0, 1))
        .drop_nulls("mean")
        .select(
            "team",
            "side",
            "shot",
            mean,
            *_interval("", variance + luck),
            *_interval("skill_", variance),
            "expected_attempts",
        )
    )
    return in_order(table, "team")


def lasting_share(tallies: Tallies, shots: Sequence[str] = ()) -> pl.DataFrame:
    """How much of a team's gap from the league this season to expect in the games to come.

    Those are next season's once this one is over. It has no rows where there is one team.
    `shots` leaves the others out.
    """
    gaps = league_gaps(tallies, tuple(shots)) if shots else league_gaps(tallies)
    horizon = find_horizon(tallies, tallies.as_of)
    columns = {"share": float, "lower": float, "upper": float}
    return in_order(stack(gaps, lambda one: one.lasting_share(horizon), columns))


def _interval(prefix: str, variance: pl.Expr) -> list[pl.Expr]:
    return [
        (pl.col("mean") + sign * REACH * variance.sqrt()).clip(0, 1).alias(prefix + end)
        for end, sign in (("lower", -1), ("upper", 1))
    ]


def _rosters(tallies: Tallies, player_forecasts: pl.DataFrame) -> pl.DataFrame:
    """The players' forecasts, each with his last team, weighted by the shots that he may take."""
    recent = tallies.shots.filter(pl.col("year") >= pl.max("year") - 1)
    days = (pl.max("period") - pl.col("period")).dt.total_days()
    volume, games = 0.5 ** (days / VOLUME_HALF_LIFE), pl.col("games").clip(1)
    weights = (
        by_shot(recent, ["player_id", "period", "games"], tallies.main_shots)
        .drop_nulls("attempts")
        .with_columns(volume=volume, presence=0.5 ** (days / PRESENCE_HALF_LIFE))
        .group_by("player_id", "shot", maintain_order=True)
        # The root, because those who have missed games tend to come back.
        .agg(
            weight=pl.col("attempts").dot("volume")
            / games.dot("volume")
            * games.dot("presence").sqrt()
        )
    )
    share, sd = pl.col("weight") / pl.sum("weight"), (pl.col("upper") - pl.col("lower")) / 2 / REACH
    return (
        weights.filter(pl.col("weight") > 0)
        .join(_last_teams(tallies), on="player_id", maintain_order="left")
        .join(player_forecasts, on=["player_id", "shot"], maintain_order="left")
        .group_by("team", "shot")
        .agg(side=pl.lit(FOR), roster=share.dot("mean"), roster_variance=((share * sd) ** 2).sum())
    )


def _last_teams(tallies: Tallies) -> pl.DataFrame:
    """Of a player's two teams in one period, the later is the one that he joined later."""
    return (
        tallies.shots.filter(pl.col("year") == pl.max("year"))
        .group_by("player_id", "team")
        .agg(left=pl.max("period"), joined=pl.min("period"))
        .sort("left", "joined", "team")
        .unique("player_id", keep="last")
        .select("player_id", "team")
    )


def _league_ahead(tallies: Tallies, horizon: Horizon) -> pl.DataFrame:
    shots = tallies.main_shots
    level = league_level(make_panel(tallies, Skills.of(shots)), horizon)
    rate = describe_rate(level.ahead, level.ahead_variance)["mean"]
    variance = level.ahead_variance * (rate * (1 - rate)) ** 2
    return pl.DataFrame({"shot": shots, "league": rate, "league_variance": variance})


def _attempts_ahead(tallies: Tallies, halves: pl.DataFrame, horizon: Horizon) -> pl.DataFrame:
    """As many again next season; else at the pace so far, within the games that are left."""
    year = tallies.periods["year"].max()
    so_far = halves.filter(year=year).group_by("team", "side", "shot").agg(pl.sum("attempts"))
    played = tallies.teams.filter(year=year, side=FOR).group_by("team").agg(pl.sum("games"))
    ratio, games = pl.lit(1.0), pl.col("games")
    if not horizon.season_over:
        days = day_number(tallies.as_of) - horizon.opening + 1
        left = usual_season(tallies).games - games
        by_games = pl.when(left > 0, games > 0).then(left / games)
        ratio = pl.min_horizontal((horizon.last_day - horizon.first_day + 1) / days, by_games)
    return so_far.join(played, on="team").select(
        "team", "side", "shot", expected_attempts=(ratio * pl.col("attempts")).ceil().cast(pl.Int64)
    )
