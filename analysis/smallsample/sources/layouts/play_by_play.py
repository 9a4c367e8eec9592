"""The shots in NBA play-by-play: V2, V3, the live feed, and tables cut from them."""

import logging

import polars as pl

from smallsample.sources.cells import read_id, read_names
from smallsample.sources.layouts import field_goals, nba
from smallsample.sources.options import Options
from smallsample.sources.rows import GameRows, Rows
from smallsample.sources.table import Table
from smallsample.sources.trips import group_into_trips, has_unknown_label, read_labels, read_results

log = logging.getLogger(__name__)

_SCORED = r"\(\d+ PTS\)"
_TEAM_IDS = 1_610_000_000
"""Teams' ids start here, far above any player's."""
_LABEL_IN_TEXT = r"(Free Throw.*?)\s*(?:\(|$)"


def read_events(table: Table, options: Options) -> Rows:
    """Free throws and, where the table has coordinates, field goals."""
    # V2 numbers its kinds of event; V3 and the live feed spell them.
    action = pl.col("action").fill_null("")
    from_the_field = action.str.contains(r"(?i)^((made|missed) shot|[23]pt)$") & table.has("x", "y")
    # A heave that is charged to the team has no shooter, or has the team's id.
    by_player = pl.col("player_id").cast(pl.Float64, strict=False).is_between(1, _TEAM_IDS, "left")
    table.set(
        free_throw=action.str.contains(r"(?i)^(3(\.0)?|free ?throw)$"),
        field_goal=from_the_field & by_player.fill_null(False),
    )
    other = "not shots" if table.has("x", "y") else "not free throws"
    table.leave_out(~pl.any_horizontal("free_throw", "field_goal"), other)
    league = nba.read_games(table, options)
    read_id(table, "player_id")
    if not table.has("description"):
        raise table.missing("description")
    table.set(description=pl.concat_str("description", "away_description", ignore_nulls=True))
    field_goals.leave_out_repeated_events(table)
    read_names(table)
    games = GameRows(
        trips=_trips(table.part("free_throw"), options),
        field_goals=_field_goals(table.part("field_goal")),
    )
    return nba.rows_of(table, "play-by-play", league, games)


def _field_goals(table: Table) -> pl.DataFrame:
    action, result = pl.col("action").str.to_lowercase(), pl.col("made").str.to_lowercase()
    text = pl.col("description")
    # Older feeds have no shot value, and say 3PT in the text.
    in_words = pl.when((action == "3pt") | text.str.contains(r"\b3PT\b")).then(3).otherwise(2)
    table.set(
        points=field_goals.points_in(table).fill_null(in_words),
        made=(action == "made shot") | (result == "made").fill_null(text.str.contains(_SCORED)),
    )
    return field_goals.field_goals_in(table)


def _trips(table: Table, options: Options) -> pl.DataFrame:
    text = pl.col("description")
    table.refuse(text == "", "description", "does not say whether the free throw went in")
    # Some misses lack the word MISS, but every make gives the shooter's points.
    made = text.str.contains(_SCORED) | pl.col("made").eq_missing("Made")
    table.set(made=made.cast(pl.Int8).cast(pl.String))
    label = pl.coalesce(text.str.extract(_LABEL_IN_TEXT), text)
    if table.has("sub_type"):
        live_kind = pl.col("descriptor").str.extract(r"(?i)(technical|flagrant|clear.?path)")
        table.set(sub_type=pl.coalesce(live_kind + " " + pl.col("sub_type"), "sub_type", label))
    else:
        table.set(description=label)
    field = "sub_type" if table.has("sub_type") else "description"
    if options.skip_unknown_throws and table.any(unknown := has_unknown_label(table, field)):
        odd = table.rows.filter(unknown)
        log.warning(
            "%s: %r is an unknown free-throw label, so %d game(s) have no order of free throws.",
            *(table.origin, odd[field][0], odd["game_id"].n_unique()),
        )
        table.rows = table.rows.remove(unknown.any().over("game_id"))
    read_labels(table, field)
    return group_into_trips(table.rows, timed=table.has("quarter", "clock"))


def read_labelled_throws(table: Table, options: Options) -> Rows:
    """A label and a result for each throw, with names as "Edey, Zach"."""
    league = nba.read_games(table, options)
    read_id(table, "player_id")
    read_results(table)
    read_labels(table, "description")
    read_names(table)
    table.set(name=pl.col("name").str.replace(r"^([^,]+), ([^,]+)$", "$2 $1"))
    trips = group_into_trips(table.rows, timed=False)
    return nba.rows_of(table, "NBA free throws", league, GameRows(trips=trips))
