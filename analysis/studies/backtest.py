"""The forecast contest: the skill model against simpler methods, on seasons set aside."""

from dataclasses import asdict
from functools import partial

import polars as pl

from smallsample.backtest.baselines import tune_baselines
from smallsample.backtest.contest import Contest, make_rounds
from smallsample.backtest.forecasts import contest_forecasts
from smallsample.backtest.scores import (
    bias,
    calibration,
    coverage,
    gain,
    log_likelihood,
    miss_by_luck,
    typical_miss,
    with_ranges,
)
from smallsample.backtest.seasons import contest_seasons, has_teams
from smallsample.backtest.teams import score_teams, team_entries
from smallsample.basketball.shots import SHOTS
from smallsample.figures.axes import Axis, Spec, rate_axis
from smallsample.figures.base import word
from smallsample.figures.intervals import Intervals, interval_rows
from smallsample.figures.panels import stacked
from smallsample.figures.scatter import Points, scatter
from smallsample.models.skill import fit_skill
from smallsample.models.skill.data.panel import make_panel
from smallsample.models.skill.filter.logit_normal import REACH
from smallsample.study import Study

BASELINES = ("decay", "marcel", "tuned_padding", "padding", "two_seasons", "raw")
FEW_ATTEMPTS, MANY_ATTEMPTS = 100, 1000
MISSES = 2


def run(study: Study) -> None:
    tallies = study.tallies
    most = study.parameters["test_seasons"], study.parameters["tuning_seasons"]
    chosen = contest_seasons(tallies, *most)
    skills, panel = chosen.skills, make_panel(tallies, chosen.skills)
    trial, contest = (
        Contest(panel, make_rounds(tallies, years)) for years in (chosen.tuned, chosen.tested)
    )
    tuning, fit = tune_baselines(trial), partial(fit_skill, sampler=study.sampler)
    forecasts = with_ranges(contest_forecasts(tallies, contest, tuning, fit))
    if teams := has_teams(tallies, chosen):
        export_teams(study, team_entries(tallies, contest, trial, forecasts))

    in_order = pl.col("shot").cast(pl.Enum(skills.shots))
    scores, groups, bins, misses = (
        make(forecasts).sort(in_order, maintain_order=True)
        for make in (score_methods, score_groups, calibration, worst_misses)
    )
    results = best_rivals(scores)
    results = results.join(in_plain_terms(forecasts, results), "shot", maintain_order="left")
    recipes = pl.DataFrame(
        {"shot": shot, "method": method, **asdict(recipe)}
        for shot, methods in tuning.items()
        for method, recipe in methods.items()
    )
    study.table("forecasts", forecasts)
    study.table("results", results)
    study.table("scores", scores)
    study.table("recipes", recipes)
    study.table("groups", groups)
    study.table("calibration", bins)
    study.table("misses", misses)

    charted = [shot for shot in skills.shots if not SHOTS[shot].parent]
    study.figure("leads", lead_chart(results), data="results")
    study.figure("scores", stacked([score_panel(scores, shot) for shot in charted]), data="scores")
    study.figure("groups", stacked([group_panel(groups, shot) for shot in charted]), data="groups")
    panels = [calibration_panel(bins, shot) for shot in charted]
    study.figure("calibration", stacked(panels), data="calibration")

    gap = (pl.col("observed") - pl.col("mean")).abs().max()
    ahead = pl.col("lead") > REACH * pl.col("lead_se")
    study.summary(
        **{name: study.parameters[name] for name in ("looks", "team_looks", "chosen_on")},
        is_nba=tallies.league.name == "NBA",
        has_teams=teams,
        reach=REACH,
        cuts=len(contest.rounds),
        months=cut_months(contest),
        forecasts=forecasts.filter(pl.col("attempts") > 0).height,
        tested=[panel.labels[year] for year in chosen.tested],
        tuned=[panel.labels[year] for year in chosen.tuned],
        charted=charted,
        clear=scores.group_by("shot").agg(clear=ahead.all())["clear"].sum(),
        bins=bins["bin"].max(),
        largest_gap=bins.filter(pl.col("shot").is_in(charted)).select(gap).item(),
        has_earlier=not tallies.earlier.is_empty(),
        few_attempts=FEW_ATTEMPTS,
        many_attempts=MANY_ATTEMPTS,
    )


def export_teams(study: Study, entries: pl.DataFrame) -> None:
    study.table("team_forecasts", entries)
    study.table("team_scores", score_teams(entries))


def cut_months(contest: Contest) -> list[str]:
    """The months that have a cut, in the order of a season."""
    inside = (one for one in contest.rounds if not one.before_season)
    months = sorted({(one.cut.year - one.year, one.cut.month) for one in inside})
    return [f"month_{month}" for _, month in months]


def in_plain_terms(forecasts: pl.DataFrame, results: pl.DataFrame) -> pl.DataFrame:
    """For each shot, how far off the forecasts were, and how often each kind of interval held."""
    made, attempts = pl.col("made"), pl.col("attempts")
    rows = forecasts.filter(attempts > 0).join(results.select("shot", "rival"), on="shot")
    rival = pl.coalesce(pl.when(rival=name).then(name) for name in BASELINES)
    misses = {
        "miss": "mean",
        "rival_miss": "rival",
        "raw_miss": "raw",
        "league_miss": "league_rate",
    }
    return (
        rows.with_columns(rival=rival, luck=miss_by_luck(rows))
        .group_by("shot")
        .agg(
            **{name: typical_miss(column) for name, column in misses.items()},
            luck_miss=pl.sum("luck") / attempts.sum(),
            held=pl.mean("held"),
            held_with_edges=made.is_between("made_lower", "made_upper").mean(),
            within_skill=(made / attempts).is_between("lower", "upper").mean(),
        )
    )


def score_methods(forecasts: pl.DataFrame) -> pl.DataFrame:
    def score(method: str, column: str) -> pl.DataFrame:
        entered = forecasts.drop_nulls(column)
        lead = lead_over(entered, column, ["shot"])
        scored = gain(entered, column, "league_rate", ["shot"]).drop("attempts")
        return scored.join(lead, on="shot").select(pl.lit(method).alias("method"), pl.all())

    scores = pl.concat([score("skill", "mean"), *(score(name, name) for name in BASELINES)])
    others = pl.when(pl.col("method") != "skill").then(pl.col("lead", "lead_se"))
    return scores.with_columns(others).sort("shot", "score", descending=True)


def best_rivals(scores: pl.DataFrame) -> pl.DataFrame:
    """For each shot, the skill model's score beside that of the best other method."""
    rivals = scores.filter(pl.col("method") != "skill").unique(
        "shot", maintain_order=True, keep="first"
    )
    return (
        scores.filter(method="skill")
        .select("shot", "score")
        .join(
            rivals.select("shot", "lead", "lead_se", rival="method", rival_score="score"),
            on="shot",
            maintain_order="left",
        )
    )


def lead_over(forecasts: pl.DataFrame, column: str, by: list[str]) -> pl.DataFrame:
    lead = gain(forecasts, "mean", column, by)
    return lead.select(*by, lead="score", lead_se="score_se")


def score_groups(forecasts: pl.DataFrame) -> pl.DataFrame:
    """The lead over decay, the bias and the coverage: by season, by cut and by earlier attempts."""
    seen, month = pl.col("attempts_before"), pl.col("as_of").dt.month()
    cut = pl.when("before_season").then(pl.lit("opening")).otherwise(pl.format("month_{}", month))
    record = (seen > 0).cast(pl.Int64) + (seen >= FEW_ATTEMPTS) + (seen >= MANY_ATTEMPTS)
    splits = {
        "season": (pl.col("season"), pl.col("season").rank("dense")),
        "cut": (cut, pl.col("as_of").rank("dense").over("season")),
        "record": (pl.format("record_{}", record), record),
    }
    by, tables = ["shot", "group"], []
    for kind, (group, order) in splits.items():
        rows = forecasts.with_columns(group=group, order=order)
        tables.append(
            bias(rows, by)
            .join(lead_over(rows, "decay", by), on=by)
            .join(coverage(rows, by), on=by)
            .join(rows.group_by("group").agg(pl.max("order")), on="group")
            .sort("order", "group", "shot")
            .select(pl.lit(kind).alias("kind"), pl.exclude("order"))
        )
    return pl.concat(tables)


def worst_misses(forecasts: pl.DataFrame) -> pl.DataFrame:
    """The forecasts made before a season that lost most to hindsight."""
    rows = forecasts.filter("before_season", pl.col("attempts") > 0)
    mean, made, attempts = rows.select("mean", "made", "attempts").to_numpy().T
    loss = log_likelihood(made / attempts, made, attempts) - log_likelihood(mean, made, attempts)
    return (
        rows.with_columns(observed=made / attempts, loss=loss)
        .sort("shot", "loss", descending=True)
        .filter(pl.int_range(pl.len()).over("shot") < MISSES)
        .select("player_id", "name", "season", "shot", "mean", "made", "attempts", "observed")
    )


def with_errors(name: str, rows: pl.DataFrame, column: str) -> Intervals:
    middle, reach = rows[column], REACH * rows[f"{column}_se"]
    return Intervals(word(name), middle, middle - reach, middle + reach)


def titled(key: str, shot: str) -> str:
    return f"{word(key)}: {word(f'shot.{shot}.inline')}"


def lead_chart(results: pl.DataFrame) -> Spec:
    labels = [word(f"shot.{shot}") for shot in results["shot"]]
    axis = Axis(word("axis_best_lead"), "~g", "+.2f")
    return interval_rows(
        labels, [with_errors("axis_best_lead", results, "lead")], axis, reference=0
    )


def score_panel(scores: pl.DataFrame, shot: str) -> Spec:
    # The raw rate scores so far below the rest that it would flatten the chart.
    rows = scores.filter(pl.col("method") != "raw", shot=shot)
    axis = Axis(titled("score", shot), "~g", ".2f")
    labels = [word(method) for method in rows["method"]]
    return interval_rows(labels, [with_errors("score", rows, "score")], axis, reference=0)


def group_panel(groups: pl.DataFrame, shot: str) -> Spec:
    rows = groups.filter(pl.col("kind") != "record", shot=shot)
    labels = [g if kind == "season" else word(g) for kind, g in rows.select("kind", "group").rows()]
    axis = Axis(titled("axis_lead", shot), "~g", "+.2f")
    return interval_rows(labels, [with_errors("lead", rows, "lead")], axis, reference=0)


def calibration_panel(bins: pl.DataFrame, shot: str) -> Spec:
    rows = bins.filter(shot=shot)
    x, y = rate_axis(titled("axis_forecast", shot)), rate_axis(word("axis_observed"))
    figure = scatter([Points("", rows["mean"], rows["observed"])], x, y, diagonal=True)
    trace = figure["data"][0]
    reach = y.values(rows["upper"] - rows["observed"])
    trace["error_y"] = {"array": reach, "color": trace["marker"]["color"], "width": 0}
    return figure
