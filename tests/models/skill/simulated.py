"""Leagues whose true skills are known, drawn without any of the model's own code."""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta

import numpy as np
import polars as pl
from scipy.special import expit, logit

from smallsample.basketball.leagues import League
from smallsample.basketball.shots import SHOTS
from smallsample.models.skill import SkillFit, estimate_skill
from smallsample.models.skill.data.traits import SIZE_PER_INCH, list_traits
from smallsample.models.skill.filter.population import Population
from smallsample.models.skill.fitting.fit import approximate_skill, modelled_skills
from smallsample.tallies import Tallies
from smallsample.tallies.phase import Phase

BOX = ("three", "free_throw")
ZONES = ("rim", "paint", "mid_range")
RATES = {"three": 0.36, "free_throw": 0.76, "rim": 0.63, "paint": 0.42, "mid_range": 0.39}
GAMES = 7
COUNTS = [column for shot in SHOTS.values() for column in (shot.made, shot.attempts)]


@dataclass(frozen=True)
class Truth:
    """In logits. Each value is well away from its prior's centre, so only data can find it."""

    permanent: float = 0.22
    slow: float = 0.24
    form: float | tuple[float, ...] = 0.12
    correlation: float = 0.6
    fade: tuple[float, float] = (0.3, 0.3)
    effects: dict = field(default_factory=lambda: {"three_volume": 0.2, "size": -0.15})
    """One number for every skill alike, or an array of them."""

    def covariance(self, skills):
        links = self.correlation + (1 - self.correlation) * np.eye(skills)
        return np.stack([self.permanent**2 * links, self.slow**2 * links])

    def as_fit(self, tallies):
        skills = modelled_skills(tallies)
        count = len(skills.names)
        effect = [self.effects.get(trait.name, 0) * np.ones(count) for trait in list_traits(skills)]
        population = Population(
            self.covariance(count),
            extra=np.zeros((2, count)),
            form=np.full(count, np.square(self.form)),
            fade=np.array(self.fade),
            effect=np.array(effect),
        )
        return SkillFit(skills, population)


TRUTH = Truth()


@dataclass(frozen=True)
class Simulated:
    tallies: Tallies
    truth: pl.DataFrame
    """player_id, season, date, shot, then `skill`, and `rate` with that half-month's form."""


def at_mode(tallies):
    return approximate_skill(tallies, modelled_skills(tallies), np.random.default_rng(0))


def half_months(year):
    """From 1 November to 15 April, then one of playoffs."""
    starts = pl.date_range(date(year, 11, 1), date(year + 1, 4, 1), "1mo", eager=True)
    for start, end in zip(starts, starts.dt.month_end(), strict=True):
        yield start, start.replace(day=15)
        yield start.replace(day=16), end


def simulate_league(
    players=150, seasons=4, seed=0, attempts=20, truth=TRUTH, skills=BOX, college=0, rates=None
):
    """`college` is his attempts there, and `rates` (player, skill) replaces the league's own."""
    rng, count = np.random.default_rng(seed), len(skills)
    ids = [f"p{number:05}" for number in range(players)]
    height = rng.normal(79, 4, players).round()
    volume = np.exp(rng.normal(0, 0.5, (players, count)))
    effect = dict.fromkeys(["three_volume", "size", "rookie", "playoffs"], 0) | truth.effects
    traits = effect["three_volume"] * np.log(volume[:, 0] / volume[:, 0].mean())
    traits += effect["size"] * SIZE_PER_INCH * (height - height.mean())
    debut = rng.integers(-4, seasons, players)
    retirement = np.maximum(debut, 0) + rng.integers(1, 12, players)

    def draw(part):
        return rng.multivariate_normal(np.zeros(count), truth.covariance(count)[part], players)

    level = logit([RATES[skill] for skill in skills] if rates is None else rates)
    permanent, slow, clock = level + traits[:, None] + draw(0), draw(1), None
    periods, shots, known = ([], []), ([], []), []
    for index, year in enumerate(range(2020 - seasons, 2020)):
        season = {"season": f"{year}-{(year + 1) % 100:02}", "year": year}
        playing = (debut <= index) & (index < retirement)
        for first, last in half_months(year):
            playoffs = last == date(year + 1, 4, 30)
            if playoffs and "playoffs" not in truth.effects:
                continue
            now = truth.fade[0] * last.toordinal() / 365.25 + truth.fade[1] * year
            kept, clock = np.exp((clock or now) - now), now
            slow = kept * slow + np.sqrt(1 - kept**2) * draw(1)
            skill = permanent + slow + effect["rookie"] * (debut == index)[:, None]
            rate = expit(rng.normal(skill + effect["playoffs"] * playoffs, truth.form))
            taken = rng.poisson(attempts * volume)
            span = {"period": last, "first_game": first, "last_game": last, "games": GAMES}
            periods[playoffs].append(season | span | {"dated": True, "extra": False})
            row = season | {"period": last, "half": last, "player_id": ids, "team": "AAA"}
            row |= {"games": GAMES, "minutes": 20.0 * GAMES}
            counts = _counts(skills, rng.binomial(taken, rate), taken)
            shots[playoffs].append(pl.DataFrame(row).hstack(counts).filter(playing))
            if not playoffs:
                when = {"player_id": ids, "season": season["season"], "date": last}
                for shot, values in _with_twos(skills, volume, expit(skill), rate).items():
                    known.append(pl.DataFrame(when | {"shot": shot} | values).filter(playing))

    people = pl.DataFrame({"player_id": ids, "name": ids, "height": height}).with_columns(
        listed_season=pl.Series(2020 - seasons + debut),
        position=pl.lit(None, pl.String),
        birth_date=pl.lit(None, pl.Date),
        country=pl.lit(None, pl.String),
    )
    regular, playoffs = (
        Phase(pl.DataFrame(spans), pl.concat(rows).cast({"year": pl.Int64, "games": pl.Int64}))
        if spans
        else Phase()
        for spans, rows in zip(periods, shots, strict=True)
    )
    before = _counts(
        skills, rng.binomial(college, expit(permanent)), np.full(volume.shape, college)
    )
    earlier = people.select("player_id").hstack(before).head(players if college else 0)
    tallies = Tallies(League(), people, **regular.frames(), playoffs=playoffs, earlier=earlier)
    return Simulated(tallies, pl.concat(known))


def _counts(skills, made, attempts):
    columns = {}
    for kind, values in (("made", made), ("attempts", attempts)):
        columns |= {f"{skill}_{kind}": one for skill, one in zip(skills, values.T, strict=True)}
        if "rim" in skills:
            columns[f"two_{kind}"] = sum(columns[f"{zone}_{kind}"] for zone in ZONES)
    return pl.DataFrame({name: columns.get(name) for name in COUNTS}, dict.fromkeys(COUNTS, int))


def _with_twos(skills, volume, skill, rate):
    weights = dict(zip(skills, np.eye(len(skills)), strict=True))
    if "rim" in skills:
        weights["two"] = volume * np.isin(skills, ZONES)
    return {
        shot: {
            name: np.average(values, axis=1, weights=weight)
            for name, values in (("skill", skill), ("rate", rate))
        }
        for shot, weight in weights.items()
    }


def simulate_team(seed):
    """One season of a club's twelve, who differ far more than professionals do."""
    rng = np.random.default_rng(seed)
    rates = np.column_stack([rng.uniform(0.08, 0.42, 12), rng.uniform(0.4, 0.85, 12)])
    still = Truth(permanent=1e-6, slow=1e-6, form=0, effects={})
    return simulate_league(12, seasons=1, seed=seed, attempts=5, truth=still, rates=rates)


def now_beside_truth(team, skill_fit):
    now = estimate_skill(team.tallies, skill_fit).now
    return now.join(team.truth.filter(date=team.tallies.as_of), on=["player_id", "shot"])


def held(rows, truth, lower="lower", upper="upper"):
    return rows.select(pl.col(truth).is_between(lower, upper).mean()).item()


def with_extra_cut(tallies, half):
    """The same games, with the period that ends on `half` stored as two."""
    cut = half - timedelta(days=7)
    split = pl.col("period") == half

    def halve(frame, columns, earlier, later):
        rows = frame.filter(split)
        return pl.concat(
            [
                frame.filter(~split),
                rows.with_columns(columns // 2, period=cut, **earlier),
                rows.with_columns(columns - columns // 2, **later),
            ]
        ).sort("period", maintain_order=True)

    earlier, later = {"last_game": cut, "extra": True}, {"first_game": cut + timedelta(days=1)}
    return replace(
        tallies,
        periods=halve(tallies.periods, pl.col("games"), earlier, later),
        shots=halve(tallies.shots, pl.col("games", "minutes", *COUNTS), {}, {}),
    )


def unrecorded(tallies, shots, rows=True):
    """The same games, with some shots not recorded in some rows."""
    columns = [column for shot in shots for column in (SHOTS[shot].made, SHOTS[shot].attempts)]
    blank = pl.when(rows).then(None).otherwise(pl.col(columns)).name.keep()
    return replace(tallies, shots=tallies.shots.with_columns(blank))
