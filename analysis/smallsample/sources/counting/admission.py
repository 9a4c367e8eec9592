"""Which rows may replace what is stored: not those that would shrink it, or cover only part."""

from dataclasses import dataclass
from datetime import date

import polars as pl

from smallsample.basketball.shots import FREE_THROW
from smallsample.sources.counting.played import BY_POINTS, boxed, by_player_game
from smallsample.sources.counting.spans import SPAN_PLAYER, Spans, lacking, within
from smallsample.sources.rows import THROWS_TAKEN, GameRows, among
from smallsample.tallies.tables import FINGERPRINTS


@dataclass(frozen=True)
class Admitted:
    rows: GameRows
    played: pl.DataFrame
    short: set[date]
    """Spans in which the rows lack a game, or a player's game."""
    short_of_trips: set[date]
    short_of_places: set[str]
    """Seasons, as places are stored by season."""
    turned_away: dict[str, pl.Series]
    """For each kind of row, the games whose new version is not counted."""


def admit(spans: Spans, rows: GameRows, played: pl.DataFrame, hashed: pl.DataFrame) -> Admitted:
    """Where rows cannot replace a tally, leave only those of new games, or of counted ones."""
    old, played = spans.old, spans.label(played.remove("absent"))
    short = _short_of_games(spans, played)
    trusted = played.remove(within(short))
    short_of_trips = _short_of_trips(spans, rows.trips, trusted)
    short_of_places = _short_of_places(spans, played, trusted)

    games = spans.label(hashed).join(old.games, on="game_id", how="left", suffix="_old")
    unstored = pl.col("seen") & pl.col("period").is_null()
    box, throws, field_goals = (pl.col(c).ne_missing(pl.col(f"{c}_old")) for c in FINGERPRINTS)
    throws &= within(short_of_trips) & pl.col("play_by_play")
    field_goals &= pl.col("season").is_in(list(short_of_places))
    field_goals &= pl.col("field_goal_rows_old").is_not_null()

    def turn_away(*tests: pl.Expr) -> dict[str, pl.Series]:
        pairs = zip(FINGERPRINTS, tests, strict=True)
        return {kind: games.drop_nulls(kind).filter(test)["game_id"] for kind, test in pairs}

    def without(away: dict[str, pl.Series]) -> tuple[GameRows, pl.DataFrame]:
        if not any(map(len, away.values())):
            return rows, played
        left = GameRows(*(r.remove(among(ids)) for r, ids in zip(rows, away.values(), strict=True)))
        return left, spans.label(by_player_game(left).remove("absent"))

    if any(map(len, (away := turn_away(pl.lit(False), throws, field_goals)).values())):
        # A player may have been known from those events alone.
        short |= _short_of_games(spans, without(away)[1])
    held_back = within(short) & pl.col("seen")
    unplaced = held_back & unstored
    away = turn_away(box & held_back, throws | unplaced, field_goals | unplaced)
    return Admitted(*without(away), short, short_of_trips, short_of_places, away)


def _short_of_games(spans: Spans, played: pl.DataFrame) -> set[date]:
    old = spans.old.shots.group_by(SPAN_PLAYER).agg(pl.sum("games"))
    new = played.filter("seen").group_by(SPAN_PLAYER).len()
    fewer = old.join(new, on=SPAN_PLAYER, how="left").filter(
        pl.col("len").fill_null(0) < pl.col("games")
    )
    return lacking(spans.old.games, played) | set(fewer["span"].unique())


def _short_of_trips(spans: Spans, trips: pl.DataFrame, trusted: pl.DataFrame) -> set[date]:
    """Spans in which a player would lose throws, unless his box scores agree with the loss."""
    games = spans.old.games.filter("play_by_play")
    if games.is_empty():
        return set()
    counted = among(games["key"])
    trips = spans.label(trips.drop_nulls("kind")).filter(counted)
    losers = _losers(
        spans.old.trips.with_columns(attempts=THROWS_TAKEN * pl.col("trips")),
        trips.with_columns(attempts=THROWS_TAKEN),
        trusted.filter(counted, boxed(FREE_THROW)).with_columns(attempts=FREE_THROW.attempts),
        SPAN_PLAYER,
    )
    return lacking(games, trips) | set(losers["span"])


def _short_of_places(spans: Spans, played: pl.DataFrame, trusted: pl.DataFrame) -> set[str]:
    """Seasons in which a player would lose field goals, unless his box scores agree."""
    games = spans.old.games.drop_nulls("field_goal_rows")
    if games.is_empty():
        return set()
    counted = among(games["key"])
    located = played.filter(counted).drop_nulls("located")
    box = trusted.filter(counted, *map(boxed, BY_POINTS))
    losers = _losers(
        spans.old.places,
        located.with_columns(attempts="located"),
        box.with_columns(attempts=pl.sum_horizontal(shot.attempts for shot in BY_POINTS)),
        ["season", "player_id"],
    )
    return {*games.remove(among(located["key"]))["season"], *losers["season"]}


def _losers(
    old: pl.DataFrame, new: pl.DataFrame, box: pl.DataFrame, keys: list[str]
) -> pl.DataFrame:
    sums = old.group_by(keys).agg(old=pl.sum("attempts"))
    for name, rows in {"new": new, "box": box}.items():
        sums = sums.join(rows.group_by(keys).agg(pl.sum("attempts").alias(name)), keys, "left")
    taken = pl.col("new").fill_null(0)
    return sums.remove((taken >= pl.col("old")) | (taken == pl.col("box")))
