"""The contest for teams: their forecasts at every cut, beside what was then shot."""

import numpy as np
import polars as pl

from smallsample.backtest.baselines import RAW_LIMIT
from smallsample.backtest.contest import Contest
from smallsample.backtest.scores import gain, log_likelihood
from smallsample.models.teams import team_forecasts
from smallsample.models.teams.counts import half_months, in_order
from smallsample.tallies import Tallies

KEYS = ["as_of", "team", "side", "shot"]
PADDINGS = np.geomspace(10, 1e6, 101)


def team_entries(
    tallies: Tallies, contest: Contest, tuning: Contest, player_forecasts: pl.DataFrame
) -> pl.DataFrame:
    """A row per cut, side, shot and team that played on, with the rivals tuned on `tuning`."""
    ours = pl.concat(
        team_forecasts(tallies.until(cut), players).select(pl.lit(cut).alias("as_of"), pl.all())
        for (cut,), players in player_forecasts.partition_by("as_of", as_dict=True).items()
    )
    halves = half_months(tallies)
    table = (
        ours.join(_around_cuts(halves, contest), on=KEYS)
        .join(_best_paddings(_around_cuts(halves, tuning)), on=["side", "shot"], how="left")
        .with_columns(
            raw=_padded(pl.lit(1e-9)).clip(RAW_LIMIT, 1 - RAW_LIMIT),
            tuned_padding=_padded(pl.col("padding").fill_null(PADDINGS[-1])),
        )
        .drop("padding", "made_so_far", "attempts_so_far")
    )
    return in_order(table, "as_of", "team")


def score_teams(entries: pl.DataFrame) -> pl.DataFrame:
    """Our score, the rivals' and the coverage: at all cuts, within the season and before it."""
    by = ["cuts", "side", "shot"]
    when = pl.when("before_season").then(pl.lit("opening")).otherwise(pl.lit("in_season"))
    rows = pl.concat(entries.with_columns(cuts=cuts) for cuts in (pl.lit("all"), when))
    inside = (pl.col("made") / pl.col("attempts")).is_between("lower", "upper")
    table = rows.group_by(by).agg(forecasts=pl.len(), held=inside.mean())
    for name, column, over in (
        ("score", "mean", "league_rate"),
        ("raw_score", "raw", "league_rate"),
        ("rival_score", "tuned_padding", "league_rate"),
        ("lead", "mean", "tuned_padding"),
    ):
        found = gain(rows, column, over, by, cluster="team")
        named = {name: "score"} | ({f"{name}_se": "score_se"} if column == "mean" else {})
        table = table.join(found.select(*by, **named), on=by)
    return in_order(table, "cuts")


def _around_cuts(halves: pl.DataFrame, contest: Contest) -> pl.DataFrame:
    """The season's shots up to each cut and after it, and the league's rate at the cut."""
    cuts = pl.DataFrame(
        {"as_of": one.cut, "year": one.year, "before_season": one.before_season}
        | {"shot": shot, "league_rate": contest.league_rate[index, 0, column]}
        for index, one in enumerate(contest.rounds)
        for column, shot in enumerate(contest.shots)
    )
    counts, after = pl.col("made", "attempts"), pl.col("half") > pl.col("as_of")
    return (
        halves.join(cuts, on=["year", "shot"])
        .group_by(*KEYS, "season", "before_season")
        .agg(
            counts.filter(after).sum(),
            counts.filter(~after).sum().name.suffix("_so_far"),
            pl.first("league_rate"),
        )
        .filter(pl.col("attempts") > 0)
        .sort(KEYS)
    )


def _padded(padding: pl.Expr) -> pl.Expr:
    made = pl.col("made_so_far") + padding * pl.col("league_rate")
    return made / (pl.col("attempts_so_far") + padding)


def _best_paddings(rows: pl.DataFrame) -> pl.DataFrame:
    tried = rows.join(pl.DataFrame({"padding": PADDINGS}), how="cross", maintain_order="left_right")
    fit = log_likelihood(
        *tried.select(_padded(pl.col("padding")).alias("rate"), "made", "attempts").to_numpy().T
    )
    return (
        tried.with_columns(fit=fit)
        .group_by("side", "shot", "padding")
        .agg(pl.sum("fit"))
        .sort("fit", "padding")
        .unique(["side", "shot"], keep="last")
        .drop("fit")
    )
