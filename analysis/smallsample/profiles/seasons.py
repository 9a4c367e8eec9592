"""Each player's seasons and career curve: his counts beside the skill model's estimates."""

import polars as pl

from smallsample.inference.thresholds import SHOTS
from smallsample.models.skill import Estimates
from smallsample.tallies import Tallies

KEY = ["player_id", "shot"]
# The share of a year that a season fills on a career chart; the rest is the break.
SEASON_WIDTH = 0.9


def shots_taken(tallies: Tallies) -> list[str]:
    return [shot for shot in SHOTS if tallies.shots[f"{shot}_attempts"].sum()]


def raw_rate(made: str = "made", attempts: str = "attempts") -> pl.Expr:
    return pl.when(pl.col(attempts) > 0).then(pl.col(made) / pl.col(attempts))


def career_table(tallies: Tallies, estimates: Estimates) -> pl.DataFrame:
    """The curve, with `time` counting seasons so that summers take no room on a chart."""
    spans = tallies.periods.group_by("season").agg(
        pl.first("year"), start=pl.min("first_game"), end=pl.max("period")
    )
    # An unfinished season is drawn as part of a year, not stretched to fill one.
    length = (pl.col("end") - pl.col("start")).dt.total_days()
    spans = spans.with_columns(days=pl.max_horizontal(length, length.median(), 1))
    elapsed = ((pl.col("date") - pl.col("start")).dt.total_days() / pl.col("days")).clip(0, 1)
    return (
        estimates.career.filter(pl.col("shot").is_in(shots_taken(tallies)))
        .join(spans, on="season")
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
            made=pl.sum(f"{shot}_made"),
            attempts=pl.sum(f"{shot}_attempts"),
        )
        for shot in shots_taken(tallies)
    )
    middles = careers.group_by(*KEY, "season").agg(time=(pl.min("time") + pl.max("time")) / 2)
    return (
        counts.join(estimates.seasons, on=[*KEY, "season"])
        .join(middles, on=[*KEY, "season"])
        .join(tallies.players.select("player_id", "name"), on="player_id")
        .join(tallies.rookie_years(), on="player_id")
        .sort("player_id", "year", "shot", descending=[False, False, True])
        .with_columns(raw=raw_rate(), rookie=pl.col("year") == pl.col("rookie_year"))
        .with_columns(raw_change=pl.col("raw").diff().over(KEY))
        .select(
            *("player_id", "name", "season", "teams", "games", "rookie", "shot"),
            *("made", "attempts", "raw", "mean", "lower", "upper"),
            *("raw_change", "change", "change_lower", "change_upper", "p_gain", "time"),
        )
    )


def league_rates(seasons: pl.DataFrame) -> pl.DataFrame:
    totals = seasons.group_by("season", "shot").agg(pl.sum("made", "attempts"))
    return totals.select("season", "shot", league_rate=raw_rate()).sort("season", "shot")
