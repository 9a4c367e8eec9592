"""One version of each player's game, out of everything that files have said about it.

Rows carry a `rank`: 0 for those of earlier imports, then one for each new table.
"""

import logging

import polars as pl

from smallsample.basketball.shots import FREE_THROW, SHOTS, Shot
from smallsample.errors import SmallSampleError
from smallsample.sources.counting.played import BY_POINTS
from smallsample.sources.names import name_key
from smallsample.sources.report import player_games, plural
from smallsample.sources.rows import (
    LINES,
    NAMED_BY_DATE,
    PLAYER_GAME,
    THROWS_MADE,
    THROWS_TAKEN,
    GameRows,
    among,
)
from smallsample.tallies.tables import COUNTS, UNDATED

log = logging.getLogger(__name__)


def merge(rows: GameRows, people: pl.DataFrame) -> GameRows:
    """The later row wins, and a disagreement is reported."""
    rows = _link_games(
        GameRows(_one_spelling(rows.lines), _one_spelling(rows.trips), rows.field_goals), people
    )
    lines = _latest_lines(rows.lines, people)
    no_throws = lines.filter(pl.col(FREE_THROW.attempts) == 0)
    no_field_goals = lines.filter(pl.col(shot.attempts) == 0 for shot in BY_POINTS)
    rows = GameRows(
        lines,
        _latest_events(
            rows.trips, "throws", THROWS_MADE.sum(), THROWS_TAKEN.sum(), no_throws, people
        ),
        _latest_events(
            rows.field_goals, "field goals", pl.sum("made"), pl.len(), no_field_goals, people
        ),
    )
    when = ["game_id", "season", "date"]
    games = pl.concat(kind.group_by(when).agg(pl.max("rank")) for kind in rows)
    moved = games.filter(pl.struct(when).n_unique().over("game_id") > 1).sort("rank", "date")
    if moved.is_empty():
        return rows
    moved = moved.unique("game_id", keep="last").select(when)
    return rows.map(lambda kind: kind.update(moved, on="game_id"))


def _one_spelling(rows: pl.DataFrame) -> pl.DataFrame:
    """Write each team as it is most often written, so that "Tigres" and "tigres" are one."""
    spellings = rows.drop_nulls("team").group_by("team").len().sort("len", "team")["team"]
    usual = {name_key(team): team for team in spellings}
    fixes = {team: usual[name_key(team)] for team in spellings if team not in usual.values()}
    return rows.with_columns(pl.col("team").replace(fixes))


def _link_games(rows: GameRows, people: pl.DataFrame) -> GameRows:
    """Give a game known by its date the best name that any file has for it: an id, or a label."""
    if not any(kind.select(NAMED_BY_DATE.any()).item() for kind in (rows.lines, rows.trips)):
        return rows
    day, game_id = ["player_id", "date"], pl.col("game_id")
    precision = pl.when(~NAMED_BY_DATE).then(2).when(game_id.str.contains(" ")).then(1).otherwise(0)
    _refuse_namesakes(rows, people)
    names = rows.distinct(*day, "game_id", "rank").remove(UNDATED)
    names = names.group_by(*day, "game_id").agg(pl.max("rank")).with_columns(precision=precision)
    is_best = pl.col("precision") == pl.max("precision").over(day)
    best = names.filter(is_best)
    links = names.remove(is_best).join(best.select(*day, linked=game_id), on=day)
    unclear = links.filter(pl.struct(day).is_duplicated()).unique(PLAYER_GAME)
    if unclear.height:
        raise SmallSampleError(
            "These rows could belong to either of a day's two games. Give every file the same "
            f"opponent or game column.{player_games(unclear, people, pl.col('linked'))}"
        )
    twice = best.filter(pl.col("rank").n_unique().over(day) > 1, pl.col("rank") > 0)
    if twice.height:
        log.warning(
            "These count as a day's second game, as another file gave the day another opponent. "
            "If it is one game, give it one name in both files and import them again.%s",
            player_games(twice, people, pl.lit("added")),
        )
    # A player without an event goes with the rest of his game, if it names its teams.
    whole = links.filter(game_id.str.contains(r" [A-Z]{3}-[A-Z]{3}$"))
    whole = whole.filter(pl.col("linked").n_unique().over("game_id") == 1)
    with_the_rest = game_id.replace(dict(whole.select("game_id", "linked").iter_rows()))
    return rows.map(
        lambda kind: (
            kind.join(
                links.select(*PLAYER_GAME, "linked"),
                on=PLAYER_GAME,
                how="left",
                maintain_order="left",
            )
            .with_columns(game_id=pl.coalesce("linked", with_the_rest))
            .drop("linked")
        )
    )


def _refuse_namesakes(rows: GameRows, people: pl.DataFrame) -> None:
    """Nobody plays for two teams in a day, so two tables that say so mean two players."""
    shirts = rows.distinct("player_id", "date", "game_id", "team").drop_nulls("team")
    shirts = shirts.filter(NAMED_BY_DATE, ~UNDATED, pl.col("player_id").str.contains(r"\D"))
    keys = {team: name_key(team) for team in shirts["team"].unique()}
    twice = shirts.filter(pl.col("team").replace(keys).n_unique().over("player_id", "date") > 1)
    if twice.height:
        raise SmallSampleError(
            "A name could be either of two players, as it has two teams in a day. Give each an id "
            "in a player_id column, or a name of their own."
            + player_games(twice, people, pl.col("team"))
        )


def _latest_lines(lines: pl.DataFrame, people: pl.DataFrame) -> pl.DataFrame:
    repeated = pl.struct(PLAYER_GAME).is_duplicated()
    lines = lines.with_columns(repeated=repeated)
    versions = lines.filter("repeated").group_by(PLAYER_GAME)
    # A file with one shot only leaves the other as it was.
    merged = versions.agg(
        pl.all().last(ignore_nulls=True),
        pl.col(COUNTS).first(ignore_nulls=True).name.prefix("old_"),
    )
    changed = merged.filter(pl.any_horizontal(pl.col(c) != pl.col(f"old_{c}") for c in COUNTS))
    if changed.height:
        was, now = (_changed_shots(age) for age in ("old_", ""))
        _report_changes(changed, people, was, now)
    return pl.concat(rows.select(*LINES, "rank") for rows in (lines.remove("repeated"), merged))


def _changed_shots(prefix: str) -> pl.Expr:
    def text(shot: Shot) -> pl.Expr:
        columns = shot.made, shot.attempts
        changed = pl.any_horizontal(pl.col(c) != pl.col(f"old_{c}") for c in columns)
        return pl.when(changed).then(
            pl.format(plural(shot) + " {}/{}", *(prefix + c for c in columns))
        )

    return pl.concat_str(map(text, SHOTS.values()), separator=", ", ignore_nulls=True)


def _latest_events(
    events: pl.DataFrame,
    what: str,
    made: pl.Expr,
    taken: pl.Expr,
    took_none: pl.DataFrame,
    people: pl.DataFrame,
) -> pl.DataFrame:
    """Each player's events in a game, from the last table that has any of them."""
    rank = pl.col("rank")
    versions = events.group_by("game_id").agg(first=rank.min(), of_game=rank.max())
    contested = versions.filter(pl.col("first") < pl.col("of_game"))
    if contested.is_empty():
        return events
    settled = events.remove(among(contested["game_id"]))
    events = events.join(contested, on="game_id").with_columns(latest=rank.max().over(PLAYER_GAME))
    old = (
        events.filter(rank < pl.col("latest"))
        .group_by(*PLAYER_GAME, "rank")
        .agg(made=made, taken=taken)
    )
    events = events.filter(rank == pl.col("latest"))
    both = old.join(
        events.group_by(PLAYER_GAME).agg(made=made, taken=taken), on=PLAYER_GAME, suffix="_now"
    )
    was, now = (pl.format(what + " {}/{}", f"made{age}", f"taken{age}") for age in ("", "_now"))
    if (changed := both.filter(was != now)).height:
        _report_changes(changed, people, was, now)
    # Events that a corrected feed has given to someone else.
    is_old = rank < pl.col("of_game")
    newest, older = (
        events.remove(is_old),
        events.filter(is_old).join(took_none, on=PLAYER_GAME, how="anti"),
    )
    if "event" in events.columns:
        older = older.join(newest, on=["game_id", "event"], how="anti")
    return pl.concat(part.select(settled.columns) for part in (settled, newest, older))


def _report_changes(rows: pl.DataFrame, people: pl.DataFrame, was: pl.Expr, now: pl.Expr) -> None:
    log.warning(
        "Files disagree on %d player-game(s), changed to the later version:%s",
        rows.height,
        player_games(rows, people, pl.format("{} changed to {}", was, now)),
    )
