"""Is the percentage that opponents shoot from three defense, or luck?"""

import polars as pl
from scipy import stats

from smallsample.basketball.teams import team_name
from smallsample.errors import MissingDataError
from smallsample.figures.axes import Role, Spec, count_axis, points_axis, rate_axis
from smallsample.figures.base import literal, word
from smallsample.figures.intervals import Intervals, interval_rows
from smallsample.figures.lines import Line, lines_with_bands
from smallsample.figures.scatter import Points, scatter
from smallsample.inference.thresholds import TAILS
from smallsample.models.teams import gaps, lasting_share, opponent_seasons
from smallsample.models.teams.counts import AGAINST, FOR, half_months, in_order
from smallsample.profiles.teams import team_table
from smallsample.study import Study
from smallsample.tallies import Tallies

THREES = {"side": AGAINST, "shot": "three"}
FEWEST_TEAMS, FEWEST_HALF_MONTHS = 6, 4
EXTREME_SHARE = 0.2


def run(study: Study) -> None:
    tallies = study.tallies
    halves = half_months(tallies)
    require_league(halves.filter(**THREES, season=tallies.season))
    fitted = gaps.league_gaps(tallies)
    teams = latest_teams(tallies)
    threes = split_seasons(halves.filter(**THREES))
    shares = in_order(gaps.stack(fitted, gaps.Gaps.real_share, {}))
    lasting = lasting_by_games(tallies)

    study.table("teams", teams)
    study.table("halves", threes)
    study.table("shares", shares)
    study.table("lasting", lasting)
    study.figure("teams", team_chart(teams), data="teams")
    study.figure("halves", halves_chart(threes, tallies.league.name), data="halves")
    study.figure("shares", share_chart(shares), data="shares")
    study.figure("lasting", lasting_chart(lasting), data="lasting")

    model = fitted[AGAINST, "three"]
    study.summary(
        first_season=threes["season"].min(),
        team_seasons=threes.height,
        share=model.real_share().row(0, named=True),
        spread=model.spread().row(0, named=True),
        half_life=model.half_life().row(0, named=True),
        next_season=lasting_share(tallies, ["three"]).filter(**THREES).row(0, named=True),
        slope=slope(threes),
        extreme_share=EXTREME_SHARE,
        **extremes(threes),
        typical_luck=teams["luck_points"].abs().mean(),
        priors={
            "spread": gaps.TYPICAL_SPREAD,
            "half_life": gaps.TYPICAL_HALF_LIFE,
            "weight": gaps.DISPERSION_WEIGHT,
        },
    )


def require_league(latest: pl.DataFrame) -> None:
    if latest["team"].n_unique() < FEWEST_TEAMS or latest["half"].n_unique() < FEWEST_HALF_MONTHS:
        raise MissingDataError(
            f"It needs the opponents' threes of {FEWEST_TEAMS} teams, "
            f"over {FEWEST_HALF_MONTHS} half-months of the latest season."
        )


def latest_teams(tallies: Tallies) -> pl.DataFrame:
    """From the team whose opponents shot worst to the one whose opponents shot best."""
    rows = opponent_seasons(tallies).filter(**THREES, season=tallies.season).drop(*THREES)
    named = team_table(tallies).select("team", "name", "key")
    return (
        named.join(rows, on="team")
        .with_columns(raw=pl.col("made") / pl.col("attempts"))
        .sort("raw", "team")
    )


def split_seasons(halves: pl.DataFrame) -> pl.DataFrame:
    """Each team's gap from the league in the first and second half of each season's attempts."""
    attempts = pl.col("attempts")
    league = halves.group_by("season", "half").agg(attempts.sum()).sort("half")
    place = ((attempts.cum_sum() - attempts / 2) / attempts.sum()).over("season")
    part = pl.when(place < 0.5).then(pl.lit("first")).otherwise(pl.lit("second"))
    gap = pl.col("made") / attempts - (pl.sum("made") / attempts.sum()).over("season", "part")
    return (
        halves.join(league.select("season", "half", part=part), on=["season", "half"])
        .group_by("season", "part", "team")
        .agg(pl.sum("made", "attempts"))
        .with_columns(gap=gap)
        .pivot("part", index=["team", "season"], values="gap")
        .select("team", "season", first_half="first", second_half="second")
        .drop_nulls()
        .sort("season", "team")
    )


def slope(pairs: pl.DataFrame) -> dict[str, float]:
    """By least squares: a check on the model, and a figure whose interval can hold zero."""
    line = stats.linregress(pairs["first_half"], pairs["second_half"])
    reach = line.stderr * stats.t.ppf(TAILS[1], pairs.height - 2)
    return {"mean": line.slope, "lower": line.slope - reach, "upper": line.slope + reach}


def extremes(pairs: pl.DataFrame) -> dict[str, dict[str, float]]:
    """The mean gaps of each season's lowest and highest teams at halfway."""
    count = (EXTREME_SHARE * pl.len()).round()
    return {
        name: pairs.filter(
            (pl.col("first_half").rank("ordinal", descending=high) <= count).over("season")
        )
        .select(pl.mean("first_half", "second_half"))
        .row(0, named=True)
        for name, high in (("lowest", False), ("highest", True))
    }


def lasting_by_games(tallies: Tallies) -> pl.DataFrame:
    """The share of a gap from three that lasts, as it stood through the latest season."""
    tables = []
    days = tallies.teams.filter(season=tallies.season)["half"].unique().sort()
    for day in days[:-2]:
        known = tallies.until(day)
        played = known.teams.filter(season=tallies.season, side=FOR)
        games = played.select(pl.sum("games") / pl.n_unique("team")).item()
        shares = lasting_share(known, ["three"])
        tables.append(
            shares.select(
                pl.lit(day).alias("as_of"), pl.lit(round(games)).alias("games"), pl.exclude("shot")
            )
        )
    return pl.concat(tables)


def team_chart(teams: pl.DataFrame) -> Spec:
    series = [
        Intervals.of(word("defense"), teams, "expected"),
        Intervals(word("allowed"), teams["raw"], role="raw"),
    ]
    labels = [literal(name) for name in teams["name"]]
    axis = rate_axis(word("axis_allowed"))
    return interval_rows(labels, series, axis, teams["league_rate"][0], ids=teams["team"])


def halves_chart(pairs: pl.DataFrame, league: str) -> Spec:
    named = pairs.select("team", "season").rows()
    labels = [literal(f"{team_name(league, team)}, {season}") for team, season in named]
    points = Points("", pairs["first_half"], pairs["second_half"], labels, role="raw")
    x, y = points_axis(word("axis_first")), points_axis(word("axis_second"))
    return scatter([points], x, y, diagonal=True)


def share_chart(shares: pl.DataFrame) -> Spec:
    labels = [
        f"{word(f'shot.{shot}')},<br>{word(f'side_{side}')}"
        for side, shot in shares.select("side", "shot").rows()
    ]
    series = Intervals(word("real"), shares["share"], shares["lower"], shares["upper"])
    return interval_rows(labels, [series], rate_axis(word("axis_real"), (0, 1)), reference=0.5)


def lasting_chart(lasting: pl.DataFrame) -> Spec:
    def line(side: str, role: Role) -> Line:
        rows = lasting.filter(side=side)
        name = word(f"threes_{side}")
        return Line(name, rows["games"], rows["share"], rows["lower"], rows["upper"], role)

    lines = [line(FOR, "contrast"), line(AGAINST, "estimate")]
    return lines_with_bands(
        lines, count_axis(word("axis_games")), rate_axis(word("axis_lasts"), (0, 1))
    )
