"""Who shoots threes better than last season? A published model, and what happened next."""

from dataclasses import replace

import numpy as np
import polars as pl
from scipy.special import expit

from smallsample.backtest.change_simulation import Simulation, two_season_changes
from smallsample.figures.axes import Role, count_axis, label_axis, points_axis, rate_axis
from smallsample.figures.base import word
from smallsample.figures.densities import Density, densities
from smallsample.figures.histogram import histogram
from smallsample.figures.intervals import Intervals, interval_rows, labels_with_counts
from smallsample.figures.lines import Line, lines_with_bands
from smallsample.figures.panels import stacked
from smallsample.models.posterior import estimate, estimate_columns, is_claim
from smallsample.models.three_point_change.exact import exact_posterior
from smallsample.models.three_point_change.model import fit_change
from smallsample.models.three_point_change.seasons import both_seasons, two_seasons
from smallsample.profiles.evidence import ESTIMATE, FEW_ATTEMPTS, GUESS, evidence_of_change
from smallsample.study import Study

LISTED = 10
LEAGUES = 50
RATE = rate_axis(word("axis_rate"))
CHANGE = points_axis(word("axis_change"))


def run(study: Study) -> None:
    counts = both_seasons(study.tallies, study.through_season)
    fit = fit_change(two_seasons(counts), study.sampler)

    last, this = np.moveaxis(expit(fit.draws("theta")), -1, 0)
    players = counts.with_columns(
        **estimate_columns("change", this - last),
        p_improved=(this > last).mean(axis=0),
        **estimate_columns("last", last),
        **estimate_columns("this", this),
        **{f"{x}_raw": rate(x) for x in ("last", "this", "rest")},
        evidence=evidence_of_change(pl.col("this_attempts"), pl.col("last_attempts")),
    )
    first = ["player_id", "name", "change", "p_improved"]
    ranked = players.select(*first, pl.exclude(first)).sort("change", "player_id", descending=True)
    seasons = study.tallies.periods["season"].unique(maintain_order=True)
    study.table("players", ranked)
    study.table("parameters", fit.summary())
    noted = ranked.filter(evidence=ESTIMATE)
    study.notes(noted.with_columns(season=pl.lit(seasons[-1]), day=study.tallies.as_of))
    study.summary(last_season=seasons[-2], league=estimate(expit(fit.draws("theta_bar"))))

    export_featured(study, players, last, this)
    export_movers(study, ranked)
    export_false_claims(study, ranked)
    published = study.parameters.get("published", {})
    study.summary(published=published if published.get("as-of") == study.tallies.as_of else None)


def rate(part: str) -> pl.Expr:
    return (pl.col(f"{part}_made") / pl.col(f"{part}_attempts")).fill_nan(None)


def export_featured(
    study: Study, players: pl.DataFrame, last: np.ndarray, this: np.ndarray
) -> None:
    """The front matter's `featured` player or, without him, the one with most attempts."""
    ids, wanted = players["player_id"].to_list(), str(study.parameters.get("featured"))
    row = ids.index(wanted) if wanted in ids else int(players["this_attempts"].to_numpy().argmax())
    counts = two_seasons(players)
    exact = exact_posterior(counts.made, counts.attempts)
    study.summary(featured=players.row(row, named=True), featured_exact=exact.change[row])
    seasons = [
        Density(word("last"), last[:, row], "contrast"),
        Density(word("this"), this[:, row]),
    ]
    change = densities([Density("", this[:, row] - last[:, row])], CHANGE, 0, height=190)
    study.figure(
        "featured", stacked([densities(seasons, RATE, height=210), change]), data="players"
    )


def export_movers(study: Study, ranked: pl.DataFrame) -> None:
    listed = min(LISTED, ranked.height // 2)
    groups = {"improved": ranked.head(listed), "declined": ranked.reverse().head(listed)}
    study.summary(**groups, few=FEW_ATTEMPTS)
    labels = labels_with_counts(ranked, "last", "this", guesses=ranked["evidence"] == GUESS)
    series = [
        Intervals.of(word("key.estimate"), ranked, "change"),
        Intervals(word("raw_change"), ranked["this_raw"] - ranked["last_raw"], role="raw"),
    ]
    places = range(ranked.height)
    for group, order in zip(groups, (places, places[::-1]), strict=True):
        figure = interval_rows(
            labels, series, CHANGE, reference=0, ids=ranked["player_id"], shown=order[:listed]
        )
        study.figure(group, figure, data="players")

    has_sequel = all(rows["rest_attempts"].sum() for rows in groups.values())
    study.summary(has_sequel=has_sequel)
    if has_sequel:
        export_sequel(study, groups)


def export_sequel(study: Study, groups: dict[str, pl.DataFrame]) -> None:
    """Each group's rates, all weighted by the attempts still to come, so that they compare."""
    weight = pl.col("rest_attempts")
    rates = (pl.col("last_raw", "this_raw", "this", "rest_raw") * weight).sum() / weight.sum()
    sequel = pl.concat(
        rows.select(pl.lit(group).alias("group"), pl.sum("rest_made", "rest_attempts"), rates)
        for group, rows in groups.items()
    )
    study.table("sequel", sequel)
    stages = [word(stage) for stage in ("stage_last", "stage_this", "stage_rest")]
    roles: dict[str, Role] = {"improved": "estimate", "declined": "contrast"}
    lines = []
    for group, last, this, expected, rest in sequel.drop("rest_made", "rest_attempts").rows():
        shot = Line(word(group), stages, [last, this, rest], role=roles[group])
        model = Line(word(f"{group}_model"), stages[1:], [expected] * 2, role=roles[group])
        lines += [replace(shot, mode="lines+markers"), replace(model, dash="dot")]
    figure = lines_with_bands(lines, label_axis(), RATE)
    figure["layout"]["height"] = 380
    study.figure("sequel", figure, data="sequel")


def export_false_claims(study: Study, ranked: pl.DataFrame) -> None:
    called = ranked.filter(is_claim(ranked["p_improved"].to_numpy()))
    simulation = Simulation(study.tallies.last_seasons(2), ("three",))
    rng = np.random.default_rng(study.sampler.seed)
    leagues = (two_season_changes(simulation.league(0, rng)) for _ in range(LEAGUES))
    claims = np.array([is_claim(league["p_gain"].to_numpy()).sum() for league in leagues])
    study.table("no_change", pl.DataFrame({"claims": claims}).with_row_index("league", offset=1))
    study.summary(
        gains=called.filter(pl.col("p_improved") > 0.5)["player_id"].to_list(),
        losses=called.filter(pl.col("p_improved") < 0.5)["player_id"].reverse().to_list(),
        clear=called.filter(pl.col("change_lower") * pl.col("change_upper") > 0)[
            "player_id"
        ].to_list(),
        false_claims=estimate(claims),
        as_many=(claims >= called.height).sum(),
    )
    edges = np.arange(-0.5, max(claims.max(), called.height, 4) + 1)
    axes = count_axis(word("axis_claims")), count_axis(word("axis_leagues"))
    figure = histogram(claims, edges, *axes, references=[called.height])
    study.figure("no_change", figure, data="no_change")
