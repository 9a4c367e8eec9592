"""The forecast contest: the skill model against simpler methods, on seasons set aside."""

from dataclasses import asdict

import polars as pl

from smallsample.backtest.baselines import PUBLISHED_PADDING, tune_baselines
from smallsample.backtest.contest import make_rounds
from smallsample.backtest.forecasts import contest_forecasts
from smallsample.backtest.scores import bias, calibration, coverage, gain, log_likelihood
from smallsample.errors import MissingDataError
from smallsample.figures.axes import Axis, Spec, rate_axis
from smallsample.figures.base import word
from smallsample.figures.intervals import Intervals, interval_rows
from smallsample.figures.panels import stacked
from smallsample.figures.scatter import Points, scatter
from smallsample.inference.thresholds import SHOTS
from smallsample.models.skill.logit_normal import REACH
from smallsample.models.skill.panel import make_panel
from smallsample.study import Study

BASELINES = ("decay", "marcel", "tuned_padding", "padding", "two_seasons", "raw")
FEW_ATTEMPTS, MANY_ATTEMPTS = 100, 1000
MISSES = 3


def run(study: Study) -> None:
    tallies, panel = study.tallies, make_panel(study.tallies)
    tested, tuned = study.parameters["test_seasons"], study.parameters["tuning_seasons"]
    years = panel.steps.years[-tested - tuned - 1 :].tolist()
    consecutive = years == list(range(years[-1] - tested - tuned, years[-1] + 1))
    if (
        not consecutive
        or not panel.steps.dated[panel.steps.years[panel.steps.season] >= years[0]].all()
    ):
        raise MissingDataError(f"The backtest needs {tested + tuned + 1} dated seasons in a row.")

    tuning_rounds = make_rounds(tallies, panel, years[1:-tested])
    rounds = make_rounds(tallies, panel, years[-tested:])
    tuning = tune_baselines(tuning_rounds)
    forecasts = contest_forecasts(tallies, rounds, tuning, study.sampler)
    study.table("forecasts", forecasts)

    scores, groups = score_methods(forecasts), score_groups(forecasts)
    bins = calibration(forecasts)
    study.table("scores", scores)
    study.table("groups", groups)
    study.table("calibration", bins)
    study.table("misses", worst_misses(forecasts))
    study.figure("scores", stacked([score_panel(scores, shot) for shot in SHOTS]), data="scores")
    study.figure("groups", stacked([group_panel(groups, shot) for shot in SHOTS]), data="groups")
    panels = [calibration_panel(bins, shot) for shot in SHOTS]
    study.figure("calibration", stacked(panels), data="calibration")

    settings = asdict(tuning) | {"published_padding": PUBLISHED_PADDING}
    study.summary(
        looks=study.parameters["looks"],
        cuts=len(rounds),
        forecasts=forecasts.filter(pl.col("attempts") > 0).height,
        tested=[rounds[0].season, rounds[-1].season],
        tuned=[tuning_rounds[0].season, tuning_rounds[-1].season],
        few_attempts=FEW_ATTEMPTS,
        many_attempts=MANY_ATTEMPTS,
        reach=REACH,
    )
    for index, shot in enumerate(SHOTS):
        ranked = scores.filter(shot=shot).sort("score", descending=True)
        result = {
            "skill": ranked.filter(method="skill").row(0, named=True),
            "rival": ranked.filter(pl.col("method") != "skill").row(0, named=True),
            "score": dict(ranked.select("method", "score").iter_rows()),
            "held": coverage(forecasts.filter(shot=shot), ["shot"])["held"].item(),
            "largest_gap": bins.filter(shot=shot)
            .select((pl.col("observed") - pl.col("mean")).abs().max())
            .item(),
            "tuning": {name: values[index] for name, values in settings.items()},
        }
        study.summary(**{shot: result})


def score_methods(forecasts: pl.DataFrame) -> pl.DataFrame:
    def score(method: str, column: str) -> pl.DataFrame:
        lead = lead_over(forecasts, column, ["shot"])
        scored = gain(forecasts, column, "league_rate", ["shot"]).drop("attempts")
        return scored.join(lead, on="shot").select(pl.lit(method).alias("method"), pl.all())

    scores = pl.concat([score("skill", "mean"), *(score(name, name) for name in BASELINES)])
    others = pl.when(pl.col("method") != "skill").then(pl.col("lead", "lead_se"))
    return scores.with_columns(others).sort("shot", "score", descending=True)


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


def score_panel(scores: pl.DataFrame, shot: str) -> Spec:
    # The raw rate scores so far below the rest that it would flatten the chart.
    rows = scores.filter(pl.col("method") != "raw", shot=shot)
    axis = Axis(word(f"axis_score_{shot}"), "~g", ".2f")
    labels = [word(method) for method in rows["method"]]
    return interval_rows(labels, [with_errors("score", rows, "score")], axis, reference=0)


def group_panel(groups: pl.DataFrame, shot: str) -> Spec:
    rows = groups.filter(pl.col("kind") != "record", shot=shot)
    labels = [g if kind == "season" else word(g) for kind, g in rows.select("kind", "group").rows()]
    axis = Axis(word(f"axis_lead_{shot}"), "~g", "+.2f")
    return interval_rows(labels, [with_errors("lead", rows, "lead")], axis, reference=0)


def calibration_panel(bins: pl.DataFrame, shot: str) -> Spec:
    rows = bins.filter(shot=shot)
    x, y = rate_axis(word(f"axis_forecast_{shot}")), rate_axis(word("axis_observed"))
    figure = scatter([Points("", rows["mean"], rows["observed"])], x, y, diagonal=True)
    trace = figure["data"][0]
    reach = y.values(rows["upper"] - rows["observed"])
    trace["error_y"] = {"array": reach, "color": trace["marker"]["color"], "width": 0}
    return figure
