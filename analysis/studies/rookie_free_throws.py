"""Are rookies better on the second free throw? Tomás Capretto's analysis, for any season."""

from dataclasses import replace
from functools import partial

import numpy as np
import polars as pl

from smallsample.figures.axes import Axis, count_axis, points_axis, rate_axis
from smallsample.figures.base import word
from smallsample.figures.densities import Density, densities
from smallsample.figures.histogram import histogram
from smallsample.figures.intervals import Intervals, interval_rows, labels_with_counts
from smallsample.figures.panels import stacked
from smallsample.inference.sampler import Effort, Fit
from smallsample.models.named import fit_hierarchical_rookies, fit_pooled_rookies
from smallsample.models.posterior import estimate, estimate_columns
from smallsample.models.rookies import checks, throws
from smallsample.models.rookies.hierarchical import (
    PUBLISHED_PRIOR,
    WIDE_PRIOR,
    RookieThrows,
    hierarchical_model,
)
from smallsample.models.warm_up.trips import count_trips
from smallsample.profiles.evidence import ESTIMATE, FEW_ATTEMPTS, GUESS, NONE, evidence_of_change
from smallsample.study import Study

CHARTED = 10
# Early in a season the wide prior leaves a long tail, which takes shorter steps.
CAREFUL = Effort(target_accept=0.92)
RATE = rate_axis(word("axis_rate"))
GAIN = points_axis(word("axis_gain"))
SPREAD = points_axis(word("axis_spread"), signed=False)


def run(study: Study) -> None:
    counts = throws.rookie_counts(study.tallies)
    places, rookies = throws.by_place(counts), throws.by_rookie(counts)
    data = throws.rookie_throws(rookies)

    pooled = fit_pooled_rookies(study.tallies, study.sampler)
    fit = fit_hierarchical_rookies(study.tallies, study.sampler)
    wide = study.sampler.fit(
        "rookies-wide-prior", hierarchical_model, replace(data, spread=WIDE_PRIOR), CAREFUL
    )

    export_counts(study, counts, places)
    export_population(study, pooled, fit)
    export_rookies(study, rookies, fit)
    export_checks(study, data, pooled, fit)
    export_priors(study, fit, wide)
    export_comparison(study, places, pl.concat([pooled.summary(), fit.summary()]))


def export_counts(study: Study, counts: pl.DataFrame, places: pl.DataFrame) -> None:
    study.table("places", places)
    trips = study.tallies.trips.join(counts, on=["player_id", "season"], how="semi")
    pairs = count_trips(trips, by=["season"]).select("trips", "first_made", "second_made")
    study.summary(throws=places["attempts"].sum(), pairs=pairs.row(0, named=True))


def export_population(study: Study, pooled: Fit, fit: Fit) -> None:
    study.table("parameters", pl.concat([pooled.summary(), fit.summary()]))
    delta, delta_mu = pooled.draws("delta"), fit.draws("delta_mu")
    spread = np.sqrt(fit.draws("delta_sigma2"))
    study.summary(
        delta=estimate(delta),
        spread=estimate(spread),
        **{name: estimate(fit.draws(name)) for name in ("pi_mu", "pi_kappa", "delta_mu")},
    )

    rates = [
        Density(word("first"), pooled.draws("pi_1"), "contrast"),
        Density(word("second"), pooled.draws("pi_2")),
    ]
    panels = [densities(rates, RATE, height=210), densities([Density("", delta)], GAIN, 0, 190)]
    study.figure("pooled", stacked(panels), data="parameters")

    population = [
        (fit.draws("pi_mu"), rate_axis(word("axis_pi_mu"))),
        (fit.draws("pi_kappa"), count_axis(word("axis_pi_kappa"))),
        (delta_mu, points_axis(word("axis_delta_mu"))),
        (spread, SPREAD),
    ]
    panels = [densities([Density("", draws)], axis, height=160) for draws, axis in population]
    study.figure("population", stacked(panels), data="parameters")

    both = [Density(word("pooled"), delta, "contrast"), Density(word("hierarchical"), delta_mu)]
    study.figure("both_models", densities(both, GAIN, reference=0), data="parameters")


def export_rookies(study: Study, rookies: pl.DataFrame, fit: Fit) -> None:
    gain = checks.gains(fit)
    rookies = rookies.with_columns(
        **estimate_columns("first", fit.draws("pi")),
        **estimate_columns("second", fit.draws("theta")),
        **estimate_columns("gain", gain),
        p_better=(gain > 0).mean(axis=0),
        evidence=evidence_of_change(pl.col("second_attempts"), pl.col("first_attempts")),
    )
    study.table("players", rookies)
    study.summary(few=FEW_ATTEMPTS)
    study.notes(rookies.filter(evidence=ESTIMATE).with_columns(season=pl.lit(study.tallies.season)))

    rookies = rookies.filter(pl.col("evidence") != NONE)
    # The busiest, then an even spread of the others down to the one with fewest throws.
    others = np.linspace(CHARTED, rookies.height - 1, CHARTED).round().astype(int).tolist()
    shown = [row for row in range(rookies.height) if row < CHARTED or row in others]
    labels = labels_with_counts(rookies, "first", "second", guesses=rookies["evidence"] == GUESS)
    rows = partial(interval_rows, labels, ids=rookies["player_id"], shown=shown)
    rates = [
        Intervals.of(word("first"), rookies, "first", "contrast"),
        Intervals.of(word("second"), rookies, "second"),
    ]
    study.figure("rates", rows(rates, RATE), data="players")
    gains = [Intervals.of("", rookies, "gain")]
    study.figure("gains", rows(gains, GAIN, reference=0), data="players")

    chance = rate_axis(word("axis_chance"), limits=(0, 1))
    edges, count = np.linspace(0, 1, 26), count_axis(word("axis_rookies"))
    chances = histogram(rookies["p_better"], edges, chance, count, references=[0.5])
    study.figure("chances", chances, data="players")


def export_checks(study: Study, data: RookieThrows, pooled: Fit, fit: Fit) -> None:
    rng = np.random.default_rng(study.sampler.seed)
    observed = checks.statistics(data, data.y_1, data.y_2)
    replicas = {
        "pooled": checks.replicated(data, pooled.draws("pi_1"), pooled.draws("pi_2"), rng),
        "hierarchical": checks.replicated(data, fit.draws("pi"), fit.draws("theta"), rng),
    }
    table = pl.DataFrame({"statistic": list(observed), "observed": np.array([*observed.values()])})
    for model, found in replicas.items():
        table = table.with_columns(**estimate_columns(model, np.column_stack([*found.values()])))
    study.table("checks", table)

    def panel(statistic: str, axis: Axis) -> dict[str, object]:
        curves = [
            Density(word("pooled"), replicas["pooled"][statistic], "contrast"),
            Density(word("hierarchical"), replicas["hierarchical"][statistic]),
        ]
        return densities(curves, axis, reference=float(observed[statistic]), height=200)

    spreads = ("first_spread", "gain_spread")
    panels = [panel(name, replace(SPREAD, title=word(f"axis_{name}"))) for name in spreads]
    study.figure("checks", stacked(panels), data="checks")


def export_priors(study: Study, fit: Fit, wide: Fit) -> None:
    priors = pl.DataFrame(
        [
            {"prior": "narrow", **checks.sensitivity(PUBLISHED_PRIOR, fit)},
            {"prior": "wide", **checks.sensitivity(WIDE_PRIOR, wide)},
        ]
    )
    study.table("priors", priors)
    study.summary(wide_prior=vars(WIDE_PRIOR), narrow_prior=vars(PUBLISHED_PRIOR))
    spreads = [
        Intervals.of(word("before"), priors, "before", "contrast"),
        Intervals.of(word("after"), priors, "after"),
    ]
    labels = [word(prior) for prior in priors["prior"]]
    study.figure("priors", interval_rows(labels, spreads, SPREAD), data="priors")


def export_comparison(study: Study, places: pl.DataFrame, ours: pl.DataFrame) -> None:
    """Our figures beside the front matter's `published` ones, if they are of the same throws."""
    published = study.parameters.get("published", {})
    data = (study.tallies.season, places["attempts"].sum())
    same = data == (published.get("season"), published.get("throws"))
    study.summary(compared=same)
    if not same:
        return
    theirs = pl.DataFrame(
        [(name, *figures) for name, figures in published["figures"].items()],
        schema={"parameter": str, "published_mean": float, "published_sd": float},
        orient="row",
    )
    both = ours.select("parameter", "mean", "sd").join(theirs, "parameter", maintain_order="left")
    gap = (pl.col("mean") - pl.col("published_mean")) / pl.col("published_sd")
    study.table("comparison", both.with_columns(gap=gap))
