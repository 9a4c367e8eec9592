"""Who each player is, and which shot his page opens with."""

import polars as pl

from smallsample.basketball.shots import SHOTS
from smallsample.profiles.evidence import ESTIMATE, evidence
from smallsample.profiles.seasons import stints
from smallsample.tallies import Tallies

# What a season counts for beside the one after it, and a former player beside a current one.
RECENCY = 0.5
# The table's first shot opens a page unless his commonest outnumbers it this many times.
COMMONEST_LEAD = 4


def player_table(tallies: Tallies) -> pl.DataFrame:
    periods = tallies.periods.select("period", "last_game")
    attempts = {shot: pl.col(SHOTS[shot].attempts) for shot in tallies.main_shots}
    careers = (
        tallies.shots.join(periods, on="period")
        .with_columns(
            weight=RECENCY ** (pl.max("year") - pl.col("year")),
            taken=pl.sum_horizontal(*attempts.values()).sum().over("player_id", "season"),
        )
        .sort("period", "team")
        .group_by("player_id")
        .agg(
            first_season=pl.first("season"),
            last_season=pl.last("season"),
            last_game=pl.last("last_game"),
            busiest=pl.max("taken"),
            lead_shot=_lead_shot(attempts),
        )
    )
    last_teams = stints(tallies).group_by("player_id").agg(pl.last("team").replace("", None))
    current = pl.col("last_season") == tallies.season
    day, born = pl.when(current).then(tallies.as_of).otherwise("last_game"), pl.col("birth_date")
    before_birthday = day.dt.strftime("%m%d") < born.dt.strftime("%m%d")
    # A listing alone proves nothing: a player may be listed years before his first game.
    listed_before = pl.col("listed_season").fill_null(9999) < tallies.periods["year"].min()
    return (
        tallies.players.join(careers, on="player_id")
        .join(last_teams, on="player_id")
        .select(
            *("player_id", "name", pl.when(current).then("team"), "position"),
            *("first_season", "last_season"),
            active=pl.col("player_id").is_in(tallies.active_players()),
            age=day.dt.year() - born.dt.year() - before_birthday.cast(pl.Int32),
            cut_short=listed_before & (pl.col("first_season") == tallies.periods["season"][0]),
            lead_shot="lead_shot",
            prominence=pl.col("busiest") * pl.when(current).then(1).otherwise(RECENCY),
            current=current,
            last_team="team",
        )
        .sort(alphabetical("name"), "player_id")
    )


def alphabetical(column: str) -> pl.Expr:
    return pl.col(column).str.normalize("NFKD").str.replace_all(r"\p{M}", "").str.to_lowercase()


def _lead_shot(attempts: dict[str, pl.Expr]) -> pl.Expr:
    """Among the shots that have an estimate, if any has."""
    known = {shot: evidence(count.sum()) == ESTIMATE for shot, count in attempts.items()}
    any_known = pl.any_horizontal(*known.values())
    recent = {
        shot: (count * pl.col("weight")).sum() * (known[shot] | ~any_known)
        for shot, count in attempts.items()
    }
    first, most = next(iter(recent)), pl.max_horizontal(*recent.values())
    cases = [(first, COMMONEST_LEAD * recent[first] > most)]
    cases += [(shot, count == most) for shot, count in recent.items()]
    return pl.coalesce(pl.when(holds).then(pl.lit(shot)) for shot, holds in cases)
