"""What the skill model learnt about shooting, and whether its claims of change can be trusted."""

import numpy as np
import polars as pl
from scipy.special import ndtri

from smallsample.backtest.change_simulation import Simulation, both_models_changes, judge_changes
from smallsample.errors import MissingDataError
from smallsample.figures.axes import Role, Spec, count_axis, label_axis, rate_axis
from smallsample.figures.base import literal, word
from smallsample.figures.histogram import histogram
from smallsample.figures.lines import Line, lines_with_bands
from smallsample.figures.panels import stacked
from smallsample.figures.scatter import Points, scatter
from smallsample.inference.thresholds import CLAIM, TAILS
from smallsample.models.posterior import estimate, estimate_columns
from smallsample.models.skill import Estimates, estimate_skill, fit_skill
from smallsample.models.skill.estimates.evidence import follow_streak, implications
from smallsample.models.skill.filter.population import Parameters
from smallsample.models.skill.fitting.fit import modelled_skills, sample_population
from smallsample.profiles.change import ESTIMATED
from smallsample.profiles.evidence import ESTIMATE
from smallsample.profiles.seasons import season_table
from smallsample.study import Study
from smallsample.tallies.season_end import usual_season

FEATURED = ("three", "free_throw")
SIMULATED_SEASONS = 4
SCATTER_ATTEMPTS = 200
FEWEST_SHOOTERS = 50
"""In the latest season, which is more than any one team has."""
FEWEST_POINTS = 20
STREAK = 0.10
LONGEST_STREAK = 5000
MEDIAN_SIZE = float(ndtri(0.75))
"""Half of a normal's draws lie within this many standard deviations of its mean."""


def run(study: Study) -> None:
    tallies = study.tallies
    counts = tallies.season_counts().filter(pl.col("attempts") > 0)
    both_shots = career_rates(counts)
    require_a_league(counts, both_shots, tallies.season)
    estimates = estimate_skill(tallies, fit_skill(tallies, study.sampler))
    seasons = season_table(tallies, estimates.seasons)
    regulars = seasons.filter("qualified")
    describe_population(study, counts)
    show_career(study, regulars.filter(shot="three"))
    link_shots(study, both_shots)
    follow_streaks(study, estimates, regulars.filter(season=tallies.season))
    list_changes(study, seasons.filter(season=tallies.season))
    simulate(study)


def require_a_league(counts: pl.DataFrame, both_shots: pl.DataFrame, season: str) -> None:
    recent = counts.filter(
        pl.col("season").rank("dense", descending=True) <= SIMULATED_SEASONS,
        pl.col("shot").is_in(FEATURED),
    )
    latest = recent.filter(season=season)["player_id"].n_unique()
    recorded = recent.select("season", "shot").n_unique()
    if recorded < SIMULATED_SEASONS * len(FEATURED):
        raise MissingDataError(f"it needs {SIMULATED_SEASONS} seasons of threes and free throws.")
    if latest < FEWEST_SHOOTERS or both_shots.height < FEWEST_POINTS:
        raise MissingDataError(
            f"it needs a league: {FEWEST_SHOOTERS} shooters in {season}, and {FEWEST_POINTS} in "
            f"all with {SCATTER_ATTEMPTS} threes and as many free throws. The data has {latest} "
            f"and {both_shots.height}."
        )


def describe_population(study: Study, counts: pl.DataFrame) -> None:
    fit, skills = sample_population(study.tallies, study.sampler), modelled_skills(study.tallies)
    rate, usual = pl.sum("made") / pl.sum("attempts"), usual_season(study.tallies)
    league = np.array([counts.filter(shot=shot).select(rate).item() for shot in skills.names])
    populations = list(map(Parameters(skills).population, fit.draws("theta")))
    found = implications(populations, league, (usual.closes - usual.opens).days)
    three, free_throw = map(skills.names.index, FEATURED)
    rows = pl.DataFrame({"shot": skills.names})
    found["typical_change"] = MEDIAN_SIZE * found["yearly_change"]
    for name in ("spread", "yearly_change", "carry_over", "typical_change"):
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


def show_career(study: Study, regulars: pl.DataFrame) -> None:
    """How far regulars' raw rates move, and the widest swing of a busy one who still plays."""
    by_player = pl.col("season").shift().over("player_id")
    moves = regulars.filter(pl.col("previous_season") == by_player)["raw_change"].abs()
    busy = regulars.filter(pl.col("attempts") >= pl.median("attempts").over("season"))
    swings = (
        busy.group_by("player_id")
        .agg(pl.max("season"), swing=pl.max("raw") - pl.min("raw"))
        .filter(pl.col("swing") > 0, season=study.tallies.season)
    )
    if swings.is_empty():
        raise MissingDataError("it needs a player with two busy seasons of threes.")
    player_id = swings.sort("swing", "player_id")["player_id"][-1]
    rows = regulars.filter(player_id=player_id).select(
        "player_id", "name", "season", "made", "attempts", "raw", "mean", "lower", "upper"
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
    study.summary(example=player_id, raw_move=moves.median())


def career_rates(counts: pl.DataFrame) -> pl.DataFrame:
    return (
        counts.group_by("player_id", "name", "shot")
        .agg(pl.sum("made", "attempts"))
        .filter(pl.col("attempts") >= SCATTER_ATTEMPTS, pl.col("shot").is_in(FEATURED))
        .with_columns(rate=pl.col("made") / pl.col("attempts"))
        .pivot("shot", on_columns=FEATURED, index=["player_id", "name"], values="rate")
        .drop_nulls()
        .sort("player_id")
    )


def link_shots(study: Study, rows: pl.DataFrame) -> None:
    names = [literal(name) for name in rows["name"]]
    points = Points("", rows["free_throw"], rows["three"], names, role="raw", ids=rows["player_id"])
    x, y = rate_axis(word("axis_free_throw")), rate_axis(word("axis_three"))
    study.table("both_shots", rows)
    study.figure("both_shots", scatter([points], x, y), data="both_shots")
    study.summary(
        raw_link=rows.select(pl.corr(*FEATURED)).item(), scatter_attempts=SCATTER_ATTEMPTS
    )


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
        to_claim=pl.col("attempts").filter(pl.col("p_better") > TAILS[1]).min(),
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
    study.summary(
        streak=STREAK,
        longest_streak=LONGEST_STREAK,
        needed=needed.filter(shot="three", who="regular").row(0, named=True),
        regular_attempts=dict(
            regulars.group_by("shot").agg(pl.min("attempts")).sort("shot").rows()
        ),
    )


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


def list_changes(study: Study, latest: pl.DataFrame) -> None:
    """The same changes and verdicts as on the players' pages."""
    changes = (
        latest.drop_nulls("change")
        .select(
            *("player_id", "name", "shot", *ESTIMATED, "own_change"),
            *("previous_season", "change_evidence", "trend"),
        )
        .sort("shot", "change", "player_id", descending=True)
    )
    real = pl.col("trend").is_in(["gain", "loss"])
    judged = changes.filter(pl.col("shot").is_in(FEATURED), change_evidence=ESTIMATE)
    study.table("changes", changes)
    study.summary(
        real_changes=judged.filter(real).sort(-pl.col("change").abs(), "player_id", "shot"),
        claims={
            shot: judged.filter(shot=shot).select(n=real.sum(), of=pl.len()).row(0, named=True)
            for shot in FEATURED
        },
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
    verdicts = judge_changes(changes).with_columns(
        all_claims=(pl.col("claims") * pl.col("leagues")).round().cast(pl.Int64)
    )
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
