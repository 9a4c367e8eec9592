"""Each player's seasons and career curve: his counts beside the skill model's estimates."""

import polars as pl

from smallsample.basketball.shots import SHOTS
from smallsample.models.skill import Estimates
from smallsample.tallies import Tallies

KEY = ["player_id", "shot"]
CHANGE = ["change", "change_lower", "change_upper", "p_gain", "usual_change"]
# The share of a year that a season fills on a career chart; the rest is the break.
SEASON_WIDTH = 0.9


def shots_taken(tallies: Tallies) -> list[str]:
    """The shots that pages show: modelled, no kind of another, and taken in a regular season."""
    recorded = (SHOTS[name] for name in tallies.recorded_shots)
    return [shot.name for shot in recorded if shot.prior and not shot.parent]


def shot_order() -> pl.Expr:
    return pl.col("shot").cast(pl.Enum(list(SHOTS)))


def recorded_sum(column: str) -> pl.Expr:
    """A sum that stays null where nothing was recorded."""
    return pl.when(pl.count(column) > 0).then(pl.sum(column))


def raw_rate(made: str = "made", attempts: str = "attempts") -> pl.Expr:
    return pl.when(pl.col(attempts) > 0).then(pl.col(made) / pl.col(attempts))


def career_table(tallies: Tallies, estimates: Estimates) -> pl.DataFrame:
    """The curve, with `time` counting seasons so that summers take no room on a chart."""
    regular_season = tallies.periods.join(tallies.shots, on="period", how="semi")
    spans = regular_season.group_by("season").agg(
        pl.first("year"), start=pl.min("first_game"), end=pl.max("period")
    )
    # An unfinished season is drawn as part of a year, not stretched to fill one.
    length = (pl.col("end") - pl.col("start")).dt.total_days()
    spans = spans.with_columns(days=pl.max_horizontal(length, length.median(), 1))
    elapsed = ((pl.col("date") - pl.col("start")).dt.total_days() / pl.col("days")).clip(0, 1)
    return (
        estimates.career.join(spans, on="season")
        .with_columns(time=pl.col("year") + SEASON_WIDTH * elapsed)
        .select(*KEY, "season", "date", "time", "mean", "lower", "upper")
        .sort(*KEY, "date")
    )


def season_table(tallies: Tallies, estimates: Estimates, careers: pl.DataFrame) -> pl.DataFrame:
    # In the order in which he last played for each, so that the latest team comes last.
    teams = pl.col("team").reverse().unique(maintain_order=True).reverse().str.join("/")
    played = tallies.shots.sort("period", maintain_order=True).group_by(
        "player_id", "season", "year"
    )
    counts = pl.concat(
        played.agg(
            teams=teams.replace("", None),
            games=pl.sum("games"),
            shot=pl.lit(shot),
            made=recorded_sum(SHOTS[shot].made),
            attempts=recorded_sum(SHOTS[shot].attempts),
        )
        for shot in estimates.shots
    )
    middles = careers.group_by(*KEY, "season").agg(time=(pl.min("time") + pl.max("time")) / 2)
    recorded = pl.col("attempts").is_not_null()
    both_recorded = recorded & recorded.shift().over(KEY)
    return (
        counts.join(estimates.seasons, on=[*KEY, "season"])
        .join(middles, on=[*KEY, "season"])
        .join(tallies.players.select("player_id", "name"), on="player_id")
        .join(tallies.rookie_years(), on="player_id")
        .sort("player_id", "year", shot_order())
        .with_columns(raw=raw_rate(), rookie=pl.col("year") == pl.col("rookie_year"))
        .with_columns(raw_change=pl.col("raw").diff().over(KEY))
        .with_columns(pl.when(both_recorded).then(pl.col(CHANGE)))
        .select(
            *("player_id", "name", "season", "teams", "games", "rookie", "shot"),
            *("made", "attempts", "raw", "mean", "lower", "upper"),
            *("raw_change", *CHANGE, "time"),
        )
    )


def league_rates(seasons: pl.DataFrame) -> pl.DataFrame:
    totals = seasons.group_by("season", "shot").agg(pl.sum("made", "attempts"))
    return totals.select("season", "shot", league_rate=raw_rate()).sort("season", "shot")
