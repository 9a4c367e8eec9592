"""Who each player is, and how much of his career the data holds."""

import polars as pl

from smallsample.tallies import Tallies

# A season counts half as much as the one after it towards a place in search results.
PROMINENCE_DECAY = 0.5
# Threes open a page unless free throws outnumber them this many times.
FREE_THROW_LEAD = 4


def player_table(tallies: Tallies) -> pl.DataFrame:
    periods = tallies.periods.select("period", "last_game")
    shots = tallies.shots.join(periods, on="period", maintain_order="left")
    attempts = pl.col("three_attempts") + pl.col("free_throw_attempts")
    careers = (
        shots.sort("period", maintain_order=True)
        .with_columns(weight=PROMINENCE_DECAY ** (pl.max("year") - pl.col("year")))
        .group_by("player_id")
        .agg(
            team=pl.last("team").replace("", None),
            first_season=pl.first("season"),
            last_season=pl.last("season"),
            first_year=pl.first("year"),
            last_game=pl.last("last_game"),
            prominence=(attempts * pl.col("weight")).sum().round(1),
            leads_with_threes=FREE_THROW_LEAD * pl.sum("three_attempts")
            > pl.sum("free_throw_attempts"),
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
            cut_short=pl.col("rookie_year") < pl.col("first_year"),
            lead_shot=pl.when("leads_with_threes")
            .then(pl.lit("three"))
            .otherwise(pl.lit("free_throw")),
            prominence="prominence",
        )
        .sort(
            pl.col("name").str.normalize("NFKD").str.replace_all(r"\p{M}", "").str.to_lowercase(),
            "player_id",
        )
    )
