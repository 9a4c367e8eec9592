"""Who each player is, and how much of his career the data holds."""

import polars as pl

from smallsample.basketball.shots import SHOTS
from smallsample.profiles.seasons import shots_taken
from smallsample.tallies import Tallies

# A season counts half as much as the one after it towards a place in search results.
PROMINENCE_DECAY = 0.5
# The table's first shot opens a page unless his commonest outnumbers it this many times.
COMMONEST_LEAD = 4


def player_table(tallies: Tallies) -> pl.DataFrame:
    periods = tallies.periods.select("period", "last_game")
    shots = tallies.shots.join(periods, on="period", maintain_order="left")
    columns = {shot: SHOTS[shot].attempts for shot in shots_taken(tallies)}
    attempts = pl.sum_horizontal(*columns.values())
    careers = (
        shots.sort("period", maintain_order=True)
        .with_columns(weight=PROMINENCE_DECAY ** (pl.max("year") - pl.col("year")))
        .group_by("player_id")
        .agg(
            team=pl.last("team").replace("", None),
            first_season=pl.first("season"),
            last_season=pl.last("season"),
            last_game=pl.last("last_game"),
            prominence=(attempts * pl.col("weight")).sum().round(1),
            lead_shot=_lead_shot({shot: pl.sum(column) for shot, column in columns.items()}),
        )
    )
    active = pl.col("player_id").is_in(tallies.active_players())
    day = pl.when(active).then(tallies.as_of).otherwise("last_game")
    born = pl.col("birth_date")
    before_birthday = day.dt.strftime("%m%d") < born.dt.strftime("%m%d")
    return (
        tallies.players.join(careers, on="player_id")
        .join(tallies.rookie_years(), on="player_id")
        .select(
            *("player_id", "name", "team", "position", "first_season", "last_season"),
            active=active,
            age=day.dt.year() - born.dt.year() - before_birthday.cast(pl.Int32),
            cut_short=pl.col("rookie_year") < tallies.periods["year"].min(),
            lead_shot="lead_shot",
            prominence="prominence",
        )
        .sort(
            pl.col("name").str.normalize("NFKD").str.replace_all(r"\p{M}", "").str.to_lowercase(),
            "player_id",
        )
    )


def _lead_shot(attempts: dict[str, pl.Expr]) -> pl.Expr:
    first, most = next(iter(attempts)), pl.max_horizontal(*attempts.values())
    cases = [(first, COMMONEST_LEAD * attempts[first] > most)]
    cases += [(shot, count == most) for shot, count in attempts.items()]
    return pl.coalesce(pl.when(holds).then(pl.lit(shot)) for shot, holds in cases)
