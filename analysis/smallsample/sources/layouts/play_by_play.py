"""The free throws in NBA play-by-play: V2, V3, the live feed, and tables cut from them."""

import polars as pl

from smallsample.sources.cells import read_id, read_names
from smallsample.sources.layouts import nba
from smallsample.sources.rows import Options, Rows, people_in
from smallsample.sources.table import Table
from smallsample.sources.trips import group_into_trips, read_labels, read_results

_LABEL_IN_TEXT = r"(Free Throw.*?)\s*(?:\(|$)"


def read_events(table: Table, options: Options) -> Rows:
    # V2 numbers its kinds of event; V3 and the live feed spell them.
    free_throw = pl.col("action").str.contains(r"(?i)^(3(\.0)?|free ?throw)$")
    table.leave_out(~free_throw.fill_null(False), "not free throws")
    league = nba.read_games(table, options)
    read_id(table, "player_id")
    if not table.has("description"):
        raise table.missing("description")
    table.set(description=pl.concat_str("description", "away_description", ignore_nulls=True))
    text = pl.col("description")
    table.refuse(text == "", "description", "does not say whether the free throw went in")
    # Only an event number shows that two rows are one shot: equal rows can be different shots.
    if table.has("event"):
        repeated = ~pl.struct("game_id", "event", "player_id", text).is_first_distinct()
        table.leave_out(repeated & pl.col("event").is_not_null(), "repeated events")
    # Some misses lack the word MISS, but every make gives the shooter's points.
    made = text.str.contains(r"\(\d+ PTS\)") | pl.col("made").eq_missing("Made")
    table.set(made=made.cast(pl.Int8).cast(pl.String))
    label = pl.coalesce(text.str.extract(_LABEL_IN_TEXT), text)
    if table.has("sub_type"):
        live_kind = pl.col("descriptor").str.extract(r"(?i)(technical|flagrant|clear.?path)")
        table.set(sub_type=pl.coalesce(live_kind + " " + pl.col("sub_type"), "sub_type", label))
        read_labels(table, "sub_type")
    else:
        table.set(description=label)
        read_labels(table, "description")
    read_names(table)
    trips = group_into_trips(table.rows, timed=table.has("quarter", "clock"))
    people = people_in(table.rows)
    return Rows(table.origin, "play-by-play", league, nba.IDS, trips=trips, people=people)


def read_labelled_throws(table: Table, options: Options) -> Rows:
    """A label and a result for each throw, with names as "Edey, Zach"."""
    league = nba.read_games(table, options)
    read_id(table, "player_id")
    read_results(table)
    read_labels(table, "description")
    read_names(table)
    table.set(name=pl.col("name").str.replace(r"^([^,]+), ([^,]+)$", "$2 $1"))
    trips, people = group_into_trips(table.rows, timed=False), people_in(table.rows)
    return Rows(table.origin, "NBA free throws", league, nba.IDS, trips=trips, people=people)
