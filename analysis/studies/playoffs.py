"""How far does shooting fall in the playoffs, and is anyone a playoff shooter?"""

import polars as pl
from scipy.stats import binom

from smallsample.backtest.scores import bias
from smallsample.basketball.shots import SHOTS
from smallsample.errors import MissingDataError
from smallsample.figures.axes import points_axis
from smallsample.figures.base import literal, word
from smallsample.figures.intervals import Intervals, interval_rows
from smallsample.models.luck import with_luck
from smallsample.models.playoffs import fit_playoff_shots
from smallsample.models.pooling import normal_columns
from smallsample.models.skill.data.skills import Skills
from smallsample.profiles.evidence import ESTIMATE, FEW_ATTEMPTS, evidence
from smallsample.study import Study

FEWEST_TEAMS, FEWEST_JUDGED, FEWEST_IN_GROUP = 4, 5, 15
CHARTED = 15
ATTEMPTS = pl.col("attempts")
RAW = pl.col("made") / ATTEMPTS
IS_JUDGED = pl.col("evidence") == ESTIMATE
DROP = points_axis(word("axis_drop"))


def run(study: Study) -> None:
    tallies = study.tallies
    fit = fit_playoff_shots(tallies, Skills.of(tallies.recorded_shots).shots)
    players = (
        tallies.players.select("player_id", "name")
        .join(with_luck(fit.players), on="player_id", maintain_order="right")
        .with_columns(raw=RAW, raw_own=RAW - pl.col("expected"), evidence=evidence(ATTEMPTS))
        .sort("attempts", "player_id", descending=True, maintain_order=True)
    )
    judged = players.filter(IS_JUDGED)
    shots = [
        shot
        for shot in fit.league["shot"]
        if SHOTS[shot].parent is None and judged.filter(shot=shot).height >= FEWEST_JUDGED
    ]
    teams = tallies.playoffs.teams["team"].n_unique()
    if teams < FEWEST_TEAMS or not shots:
        raise MissingDataError(
            f"Judging a league's playoffs needs {FEWEST_TEAMS} teams (the data has {teams}), and "
            f"{FEWEST_JUDGED} players with {FEW_ATTEMPTS} playoff attempts of one shot."
        )

    study.table("players", players)
    study.summary(
        shots=shots, enough=FEW_ATTEMPTS, seasons=fit.runs["season"].unique().sort().to_list()
    )
    league = fit.league.with_columns(raw=RAW)
    export_drops(study, league, fit.runs.filter(shot=shots[0]))
    export_shooters(study, league, judged.filter(pl.col("shot").is_in(shots)))
    export_busiest(study, judged.filter(shot=shots[0]))
    export_next_time(study, fit.runs.filter(shot=shots[0]))


def margins(runs: pl.DataFrame, over: str, by: str) -> pl.DataFrame:
    """Each group's rate less the one in a column, with an interval clustered by player."""
    rows = bias(runs.with_columns(mean=over), [by])
    margin = normal_columns("margin", rows["bias"].to_numpy(), rows["bias_se"].to_numpy() ** 2)
    return rows.select(by, "attempts", **margin)


def export_drops(study: Study, league: pl.DataFrame, runs: pl.DataFrame) -> None:
    study.table("shots", league)
    labels = [word(f"shot.{shot}") for shot in league["shot"]]
    figure = interval_rows(labels, [Intervals.of("", league, "drop")], DROP, reference=0)
    study.figure("shots", figure, data="shots")

    seasons = margins(runs, over="regular", by="season")
    study.table("seasons", seasons)
    labels = [literal(season) for season in seasons["season"]]
    figure = interval_rows(labels, [Intervals.of("", seasons, "margin")], DROP, reference=0)
    study.figure("seasons", figure, data="seasons")


def export_shooters(study: Study, league: pl.DataFrame, judged: pl.DataFrame) -> None:
    """How many fall outside luck's range, how many should, and whose own effect is clear."""
    attempts, rate, lower, upper = (
        judged.select("attempts", "expected", "luck_lower", "luck_upper").to_numpy().T
    )
    # Makes are whole, so the range holds a little more than its name says.
    chance = binom.cdf((lower * attempts).round() - 1, attempts, rate)
    chance += binom.sf((upper * attempts).round(), attempts, rate)
    better, worse = pl.col("own_lower") > 0, pl.col("own_upper") < 0
    counts = (
        judged.with_columns(by_chance=chance)
        .group_by("shot")
        .agg(
            judged=pl.len(),
            outside=(pl.col("luck") != "within").sum(),
            by_chance=pl.sum("by_chance"),
            clear=(better | worse).sum(),
        )
    )
    spreads = league.select("shot", "spread", "spread_lower", "spread_upper")
    study.table("shooters", spreads.join(counts, on="shot", maintain_order="left"))
    study.summary(better=judged.filter(better), worse=judged.filter(worse))


def export_busiest(study: Study, judged: pl.DataFrame) -> None:
    rows = judged.sort("raw_own", "player_id", descending=True)
    is_busy = rows["player_id"].is_in(judged["player_id"].head(CHARTED).implode())
    series = [
        Intervals.of(word("key.estimate"), rows, "own"),
        Intervals(word("raw_own"), rows["raw_own"], role="raw"),
    ]
    figure = interval_rows(
        [literal(name) for name in rows["name"]],
        series,
        points_axis(word("axis_own")),
        reference=0,
        ids=rows["player_id"],
        shown=is_busy.arg_true(),
    )
    study.table("margins", rows)
    study.figure("players", figure, data="margins")
    study.summary(busiest=rows.filter(is_busy), hottest=rows.row(0, named=True))


def export_next_time(study: Study, runs: pl.DataFrame) -> None:
    """Runs by those who had been above or below expectation in their earlier playoffs."""
    surplus = pl.col("made") - ATTEMPTS * pl.col("expected")
    earlier = {
        name: (values.cum_sum() - values).over("player_id", order_by="season")
        for name, values in {"tried": ATTEMPTS, "surplus": surplus}.items()
    }
    rows = (
        runs.with_columns(**earlier)
        .filter(evidence(pl.col("tried")) == ESTIMATE)
        .with_columns(record=(pl.col("surplus") > 0).replace_strict({True: "hot", False: "cold"}))
    )
    before = (pl.col("surplus") / pl.col("tried")).dot("attempts") / ATTEMPTS.sum()
    groups = rows.group_by("record").agg(shooters=pl.n_unique("player_id"), before=before)
    # The intervals are clustered by player, which takes more than a handful.
    has_next_time = groups.filter(pl.col("shooters") >= FEWEST_IN_GROUP).height == 2
    study.summary(has_next_time=has_next_time)
    if has_next_time:
        groups = groups.join(margins(rows, over="expected", by="record"), on="record")
        groups = groups.sort("before", descending=True)
        study.table("next_time", groups)
        series = [
            Intervals.of(word("next"), groups, "margin"),
            Intervals(word("before"), groups["before"], role="raw"),
        ]
        labels = [word(record) for record in groups["record"]]
        figure = interval_rows(labels, series, points_axis(word("axis_own")), reference=0)
        study.figure("next_time", figure, data="next_time")
