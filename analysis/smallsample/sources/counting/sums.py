"""Adding up what is kept and what is counted anew, into each stored table.

Kept rows and new ones both come with their `period`, and are null where they are not to count.
"""

import polars as pl

from smallsample.basketball.court import HEAVE_SECONDS, place_of
from smallsample.basketball.shots import SHOTS, THREE
from smallsample.sources.counting.played import FULL_SIDE
from smallsample.sources.names import name_key
from smallsample.sources.rows import NAMED_BY_DATE, PLAYER_GAME
from smallsample.tallies.tables import (
    COUNTS,
    OPPONENT_COUNTS,
    PLACE_COUNTS,
    PLAYER_COUNTS,
    UNDATED,
    recorded_sum,
)

_PLAYER = ["season", "period", "player_id"]
_TEAM = ["season", "period", "team"]


def sum_shots(kept: pl.DataFrame, played: pl.DataFrame) -> pl.DataFrame:
    """Sums by team, in the order of each one's last game. Kept rows have no date and stay first."""
    values = "games", "minutes", *COUNTS
    # Whole seconds add up to the same total in any order, and fractions of a minute do not.
    minutes = (recorded_sum((pl.col("minutes") * 60).round()) / 60).round(1)

    def by_team(rows: pl.DataFrame) -> pl.DataFrame:
        sums = map(recorded_sum, ("games", *COUNTS))
        rows = rows.group_by(*_PLAYER, "team").agg(*sums, minutes, pl.max("date", "index"))
        return rows.sort("date", "index", "team")

    played = played.select(
        *_PLAYER, "team", *values, date=pl.when(pl.col("games") > 0).then("date")
    )
    rows = pl.concat([kept.with_row_index(), played], how="diagonal")
    rows = by_team(rows.remove(pl.all_horizontal(pl.col(values).is_null())))
    has_games = pl.col("games").is_not_null()
    if not rows.select(has_games.all()).item():
        # Counts from a file that names his team otherwise, or not at all, join his games.
        his_team = pl.when(has_games).then("team").last(ignore_nulls=True).over(_PLAYER)
        rows = by_team(
            rows.with_columns(team=pl.coalesce(pl.when(~has_games).then(his_team), "team"))
        )
    return rows.with_columns(pl.col("games").fill_null(0)).select("season", *PLAYER_COUNTS.columns)


def opponents_by_game(played: pl.DataFrame) -> pl.DataFrame:
    """For each team and game, what the other team shot: null unless all its rows give it."""
    played = played.filter(pl.col("team") != "")
    names = pl.concat([played["team"], played["opponent"]]).drop_nulls().unique()
    keys = pl.col("team", "opponent").replace({name: name_key(name) for name in names})
    pair = pl.concat_list(keys).list.sort().list.join("\t")
    # Two teams of one club may share a day, so a game without an id needs its opponent named.
    meeting = pl.when(pl.col("opponent").is_not_null()).then(pl.format("{} {}", "date", pair))
    whole = (pl.when(pl.col(column).null_count() == 0).then(pl.sum(column)) for column in COUNTS)
    sides = (
        played.group_by("game_id", "team")
        .agg(*whole, pl.col("span", "key", "seen", "date", "opponent").max(), players=pl.len())
        .with_columns(meeting=pl.when(NAMED_BY_DATE & ~UNDATED).then(meeting).otherwise("game_id"))
    )
    full = (pl.col("players") >= FULL_SIDE) | ~pl.col("issued")
    others = sides.filter(
        pl.len().over("meeting") == 2, pl.col("team").n_unique().over("meeting") == 2
    )
    others = others.with_columns(issued=~NAMED_BY_DATE).filter(full)
    met = sides.select("game_id", "team", "meeting").join(
        others.select("meeting", *COUNTS, other="team"), on="meeting"
    )
    met = met.filter(pl.col("team") != pl.col("other")).select("game_id", "team", *COUNTS)
    return sides.drop(COUNTS).join(met, on=["game_id", "team"], how="left")


def sum_opponents(kept: pl.DataFrame, by_game: pl.DataFrame) -> pl.DataFrame:
    """A shot is known against a team only if it is known for every one of the period's games.

    `worth` is the number of games that a row stands for.
    """
    columns = *_TEAM, "games", "worth", *COUNTS
    rows = pl.concat([kept.select(columns), by_game.select(columns)], how="vertical_relaxed")
    sums = (
        pl.when(
            (pl.col("worth") * pl.col(shot.attempts).is_not_null()).sum() == pl.sum("games")
        ).then(pl.sum(column))
        for shot in SHOTS.values()
        for column in (shot.made, shot.attempts)
    )
    teams = rows.group_by(_TEAM).agg(pl.sum("games"), *sums).filter(pl.col("games") > 0)
    return teams.select("season", *OPPONENT_COUNTS.columns)


def sum_trips(kept: pl.DataFrame, trips: pl.DataFrame, shots: pl.DataFrame) -> pl.DataFrame:
    """Trips by pattern, for the players who have a game in the period."""
    keys = "period", "player_id", "kind", "pattern"
    both = [kept.select(*keys, "trips"), trips.select(*keys, trips=pl.lit(1, pl.Int64))]
    played = shots.select(_PLAYER).unique()
    sums = pl.concat(both).group_by(keys).agg(pl.sum("trips")).join(played, on=keys[:2])
    return sums.select("season", *keys, "trips")


def sum_places(kept: pl.DataFrame, attempts: pl.DataFrame, played: pl.DataFrame) -> pl.DataFrame:
    """Field goals by place, for the player-games that count and under their team."""
    if attempts.is_empty():
        return kept
    keys = "season", "player_id", "team"
    # Few shots have a spot to themselves, so each spot is looked up once.
    spot = ["x", "y", "points", "late"]
    spots = (
        attempts.lazy()
        .drop_nulls("x")
        .select(*PLAYER_GAME, "made", *spot[:3], late=pl.col("seconds_left") <= HEAVE_SECONDS)
        .with_columns(pl.col("late").fill_null(False))
    )
    x, y = pl.col("x").cast(pl.Int32), pl.col("y").cast(pl.Int32)
    place = place_of(x, y, pl.col("points") == THREE.points, pl.col("late"))
    places = spots.select(spot).unique().with_columns(place=place).collect()
    sums = (
        spots.join(places.lazy(), on=spot)
        .join(played.lazy().select("game_id", *keys), on=PLAYER_GAME)
        .group_by(*keys, "place")
        .agg(made=pl.sum("made").cast(pl.Int64), attempts=pl.len().cast(pl.Int64))
        .collect()
    )
    both = pl.concat([kept, sums.select("season", *PLACE_COUNTS)])
    return both.group_by(*keys, "place").agg(pl.sum("made", "attempts"))
