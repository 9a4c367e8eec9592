"""What the skill model learnt about shooting, and whether its claims of change can be trusted."""

import numpy as np
import polars as pl

from smallsample.backtest.change_simulation import Simulation, both_models_changes, judge_changes
from smallsample.errors import MissingDataError
from smallsample.figures.axes import Role, Spec, count_axis, label_axis, rate_axis
from smallsample.figures.base import literal, word
from smallsample.figures.histogram import histogram
from smallsample.figures.lines import Line, lines_with_bands
from smallsample.figures.panels import stacked
from smallsample.figures.scatter import Points, scatter
from smallsample.inference.thresholds import CLAIM
from smallsample.models.posterior import estimate, estimate_columns, is_claim
from smallsample.models.skill import Estimates, estimate_skill, fit_skill
from smallsample.models.skill.evidence import follow_streak, implications
from smallsample.models.skill.fitting import modelled_skills, sample_population
from smallsample.models.skill.population import Parameters
from smallsample.profiles.seasons import CHANGE
from smallsample.profiles.verdicts import is_own_change
from smallsample.study import Study
from smallsample.tallies.season_end import usual_season

FEATURED = ("three", "free_throw")
SIMULATED_SEASONS = 4
REGULAR_ATTEMPTS = 200
"""In a season, to count as a regular; of each shot in all, to appear in the scatter."""
STREAK = 0.10
LONGEST_STREAK = 5000


def run(study: Study) -> None:
    tallies = study.tallies
    counts = tallies.season_counts().filter(pl.col("attempts") > 0)
    featured = counts.filter(pl.col("shot").is_in(FEATURED))
    regulars = featured.filter(pl.col("attempts") >= REGULAR_ATTEMPTS, season=tallies.season)
    seasons = featured.group_by("shot").agg(pl.n_unique("season"))["season"]
    if regulars["shot"].n_unique() < len(FEATURED) or (seasons < SIMULATED_SEASONS).any():
        raise MissingDataError(
            f"The post needs {SIMULATED_SEASONS} seasons of threes and free throws and, in the "
            f"last, a player with {REGULAR_ATTEMPTS} attempts of each."
        )
    estimates = estimate_skill(tallies, fit_skill(tallies, study.sampler))
    study.summary(regular_attempts=REGULAR_ATTEMPTS, streak=STREAK)
    describe_population(study, counts)
    show_career(study, estimates, counts, regulars)
    link_shots(study, featured)
    follow_streaks(study, estimates, regulars)
    list_changes(study, estimates, counts)
    simulate(study)


def describe_population(study: Study, counts: pl.DataFrame) -> None:
    fit, skills = sample_population(study.tallies, study.sampler), modelled_skills(study.tallies)
    rate, usual = pl.sum("made") / pl.sum("attempts"), usual_season(study.tallies)
    league = np.array([counts.filter(shot=shot).select(rate).item() for shot in skills.names])
    populations = list(map(Parameters(skills).population, fit.draws("theta")))
    found = implications(populations, league, (usual.closes - usual.opens).days)
    three, free_throw = map(skills.names.index, FEATURED)
    rows = pl.DataFrame({"shot": skills.names})
    for name in ("spread", "yearly_change", "carry_over"):
        rows = rows.with_columns(**estimate_columns(name, found[name]))
    study.table("skills", rows)
    study.summary(
        fit=fit.name,
        skills=rows.rows_by_key("shot", named=True, unique=True),
        mixes=[shot for shot in skills.shots if shot not in skills.names],
        **{
            name: estimate(found[name][:, three, free_throw])
            for name in ("link", "gain_with", "attempts_worth")
        },
    )


def show_career(
    study: Study, estimates: Estimates, counts: pl.DataFrame, regulars: pl.DataFrame
) -> None:
    """The regular whose raw three-point rate has swung most over his busy seasons."""
    threes = counts.filter(pl.col("attempts") >= REGULAR_ATTEMPTS, shot="three").with_columns(
        raw=pl.col("made") / pl.col("attempts")
    )
    player_id = (
        threes.join(regulars.filter(shot="three"), on="player_id", how="semi")
        .group_by("player_id")
        .agg(swing=pl.col("raw").diff().abs().sum())
        .sort("swing", "player_id")["player_id"][-1]
    )
    rows = (
        threes.filter(player_id=player_id)
        .join(estimates.seasons, on=["player_id", "season", "shot"], maintain_order="left")
        .select("player_id", "name", "season", "made", "attempts", "raw", "mean", "lower", "upper")
    )
    lines = [
        Line(word("estimate"), rows["season"], rows["mean"], rows["lower"], rows["upper"]),
        Line(word("raw"), rows["season"], rows["raw"], role="raw", mode="markers"),
    ]
    study.table("career", rows)
    study.figure(
        "career",
        lines_with_bands(lines, label_axis(), rate_axis(word("axis_three"))),
        data="career",
    )
    study.summary(example=player_id)


def link_shots(study: Study, counts: pl.DataFrame) -> None:
    rows = (
        counts.group_by("player_id", "name", "shot")
        .agg(pl.sum("made", "attempts"))
        .filter(pl.col("attempts") >= REGULAR_ATTEMPTS)
        .with_columns(rate=pl.col("made") / pl.col("attempts"))
        .pivot("shot", on_columns=FEATURED, index=["player_id", "name"], values="rate")
        .drop_nulls()
        .sort("player_id")
    )
    names = [literal(name) for name in rows["name"]]
    points = Points("", rows["free_throw"], rows["three"], names, role="raw")
    x, y = rate_axis(word("axis_free_throw")), rate_axis(word("axis_three"))
    study.table("both_shots", rows)
    study.figure("both_shots", scatter([points], x, y), data="both_shots")
    study.summary(raw_link=rows.select(pl.corr(*FEATURED)).item())


def follow_streaks(study: Study, estimates: Estimates, regulars: pl.DataFrame) -> None:
    known = estimates.now.join(regulars, on=["player_id", "shot"], how="semi")
    attempts = np.arange(1.0, LONGEST_STREAK + 1)
    tables = []
    for shot in FEATURED:
        typical = known.filter(shot=shot).select("logit_mean", "logit_sd").median().row(0)
        for who, (mean, sd) in {"newcomer": estimates.newcomer[shot], "regular": typical}.items():
            believed, chance = follow_streak(mean, sd, STREAK, attempts)
            curve = {"attempts": attempts.astype(int), "believed": believed, "p_better": chance}
            tables.append(pl.DataFrame({"shot": shot, "who": who, **curve}))
    curves = pl.concat(tables)
    needed = curves.group_by("shot", "who", maintain_order=True).agg(
        to_claim=pl.col("attempts").filter(pl.col("p_better") > CLAIM).min(),
        to_half=pl.col("attempts").filter(pl.col("believed") > 0.5).min(),
    )
    drawn = curves.filter(
        pl.col("attempts").is_in(np.geomspace(10, 2000, 40).round().astype(int).tolist())
    )
    study.table("streak_lengths", needed)
    study.table("streaks", drawn)
    study.figure(
        "streaks", stacked([streak_panel(drawn, shot) for shot in FEATURED]), data="streaks"
    )
    study.summary(needed={f"{row['shot']}_{row['who']}": row for row in needed.to_dicts()})


def streak_panel(curves: pl.DataFrame, shot: str) -> Spec:
    def line(who: str, role: Role, dash: str) -> Line:
        rows = curves.filter(shot=shot, who=who)
        return Line(word(who), rows["attempts"], rows["believed"], role=role, dash=dash)

    figure = lines_with_bands(
        [line("newcomer", "contrast", "dash"), line("regular", "estimate", "solid")],
        count_axis(word(f"axis_attempts_{shot}"), log=True),
        rate_axis(word("axis_believed"), (0, 1)),
        reference=0.5,
    )
    figure["layout"]["xaxis"]["tickvals"] = [10, 30, 100, 300, 1000]
    return figure


def list_changes(study: Study, estimates: Estimates, counts: pl.DataFrame) -> None:
    changes = (
        counts.filter(season=study.tallies.season)
        .join(estimates.seasons.drop_nulls("change"), on=["player_id", "season", "shot"])
        .select("player_id", "name", "shot", *CHANGE, own_change=is_own_change())
        .sort("shot", "change", "player_id", descending=True)
    )
    claimed = is_claim(pl.col("p_gain")) & pl.col("own_change")
    study.table("changes", changes)
    study.summary(
        claims={
            shot: changes.filter(shot=shot).select(n=claimed.sum(), of=pl.len()).row(0, named=True)
            for shot in FEATURED
        }
    )


def simulate(study: Study) -> None:
    """Halfway through the last season, when the two seasons' samples differ in size."""
    halves = study.tallies.shots.filter(season=study.tallies.season)["half"].unique().sort()
    real = study.tallies.until(halves[(len(halves) - 1) // 2]).last_seasons(SIMULATED_SEASONS)
    simulation, rng = Simulation(real, FEATURED), np.random.default_rng(study.sampler.seed)
    changes = pl.concat(
        both_models_changes(simulation.league(plan["drift"], rng), rng).with_columns(
            drift=float(plan["drift"]), league=league
        )
        for plan in study.parameters["simulations"]
        for league in range(plan["leagues"])
    )
    verdicts = judge_changes(changes)
    still = changes.filter(drift=0).select("model", "league", "player_id", "p_gain")
    study.table("simulation", verdicts)
    study.table("no_change", still)
    panels = [
        chance_panel(still, "two_seasons", "contrast"),
        chance_panel(still, "skill", "estimate"),
    ]
    study.figure("no_change", stacked(panels), data="no_change")
    study.summary(
        simulated_to=real.as_of,
        simulated_seasons=SIMULATED_SEASONS,
        simulated_players=still["player_id"].n_unique(),
        false_claims=dict(verdicts.filter(drift=0).select("model", "claims").iter_rows()),
    )


def chance_panel(changes: pl.DataFrame, model: str, role: Role) -> Spec:
    x = rate_axis(word(f"axis_chance_{model}"), (0, 1))
    chances, edges = changes.filter(model=model)["p_gain"], np.linspace(0, 1, 21)
    figure = histogram(
        chances, edges, x, count_axis(word("axis_players")), [1 - CLAIM, CLAIM], role
    )
    figure["layout"]["xaxis"]["tickvals"] = [1 - CLAIM, 0.5, CLAIM]
    return figure
