"""Field goals with coordinates: ShotChartDetail, and the shots in play-by-play."""

import logging
import re
from collections import defaultdict

import polars as pl

from smallsample.sources.cells import read_id, read_names
from smallsample.sources.layouts import nba
from smallsample.sources.options import Options
from smallsample.sources.rows import FIELD_GOAL_EVENTS, GameRows, Rows
from smallsample.sources.table import Table
from smallsample.sources.trips import read_results

log = logging.getLogger(__name__)

_LONGEST_SHOT = 1000


def read_shot_chart(table: Table, options: Options) -> Rows:
    league = nba.read_games(table, options)
    read_id(table, "player_id")
    read_names(table)
    table.require("points")
    table.parse("points", points_in(table), "is neither a two nor a three")
    if table.has("made_flag"):
        table.use_as("made", "made_flag")
    read_results(table)
    table.set(made=pl.col("made") == "1")
    if table.has("team_name", "home", "away") and not table.has("team"):
        _read_teams(table)
    for field in ("x", "y"):
        table.refuse(
            pl.col(field).is_not_null() & _number(field).is_null(), field, "is not a number"
        )
    leave_out_repeated_events(table)
    attempts = field_goals_in(table)
    return nba.rows_of(table, "shot chart", league, GameRows(field_goals=attempts))


def points_in(table: Table) -> pl.Expr:
    """From 3, 3.0 or "3PT Field Goal"."""
    texts = table.rows["points"].drop_nulls().unique()
    values = {text: int(text[0]) for text in texts if re.match(r"[2-4](?!\d)", text)}
    return pl.col("points").replace_strict(values, default=None, return_dtype=pl.Int16)


def leave_out_repeated_events(table: Table) -> None:
    """Only an event number shows that two rows are one shot: equal rows can be different shots."""
    if table.has("event"):
        same = ["game_id", "event", "player_id", *["description"] * table.has("description")]
        if table.rows.select(same).unique().height < table.rows.height:
            repeated = ~pl.struct(same).is_first_distinct()
            table.leave_out(repeated & pl.col("event").is_not_null(), "repeated events")


def field_goals_in(table: Table) -> pl.DataFrame:
    """The attempts of a table whose `points` and `made` are read. Some may lack a location."""
    x, y = (_number(field).round() for field in ("x", "y"))
    located = (x.abs() <= _LONGEST_SHOT) & (y.abs() <= _LONGEST_SHOT)
    if table.has("seconds_left"):
        seconds = _number("minutes_left") * 60 + _number("seconds_left")
    else:
        clock = pl.col("clock").str.extract_groups(r"^(?:PT)?(\d+)[:M](\d+)").struct
        seconds = clock[0].cast(pl.Float64) * 60 + clock[1].cast(pl.Float64)
    attempts = table.rows.lazy().with_columns(
        x=pl.when(located).then(x),
        y=pl.when(located).then(y),
        seconds_left=seconds.floor(),
        event=_number("event"),
    )
    attempts = attempts.select(*FIELD_GOAL_EVENTS).cast(FIELD_GOAL_EVENTS, strict=False)
    read = attempts.collect()
    if unlocated := read["x"].null_count():
        log.warning(
            "%s: %d shot(s) have no location, and count in no zone.", table.origin, unlocated
        )
    return read


def _number(field: str) -> pl.Expr:
    return pl.col(field).str.replace_many({",": ".", "−": "-"}).cast(pl.Float64, strict=False)


def _read_teams(table: Table) -> None:
    """ShotChartDetail names the shooter's team in full, and the game's two teams by their codes."""
    sides = table.rows.select("season", "game_id", "team_name", "home", "away").unique()
    codes: dict[tuple[str, str], set[str]] = {}
    games = defaultdict(list)
    for season, game_id, name, *pair in sides.drop_nulls().sort(pl.all()).iter_rows():
        team = season, name
        codes[team] = codes.get(team, set(pair)) & set(pair)
        games[game_id].append(team)
    # With one opponent only, both codes are in all of a team's games.
    for team, both in codes.items():
        spelled = {
            code for code in both if re.match(".*".join(map(re.escape, code)), team[1].upper())
        }
        codes[team] = spelled or both
    for teams in games.values():
        for team, other in zip(teams, reversed(teams), strict=True):
            if team != other and len(codes[other]) == 1:
                codes[team] = codes[team] - codes[other] or codes[team]
    found = [(*team, min(left) if len(left) == 1 else None) for team, left in codes.items()]
    columns = dict.fromkeys(("season", "team_name", "team"), pl.String)
    table.rows = table.rows.drop("team").join(
        pl.DataFrame(found, columns, orient="row"),
        on=["season", "team_name"],
        how="left",
        maintain_order="left",
    )
