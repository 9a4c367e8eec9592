"""One version of each player's game, out of everything that files have said about it.

Rows carry a `rank`: 0 for those of earlier imports, then one for each new table.
"""

import logging

import polars as pl

from smallsample.errors import SmallSampleError
from smallsample.sources.names import name_key
from smallsample.sources.report import player_games
from smallsample.sources.rows import LINES, conform
from smallsample.tallies.recount import NAMED_BY_DATE, THROWS_MADE, THROWS_TAKEN
from smallsample.tallies.store import COUNTS

log = logging.getLogger(__name__)

_KEY = ["game_id", "player_id"]
_THROWN = {"made": THROWS_MADE.sum(), "taken": THROWS_TAKEN.sum()}


def merge(
    lines: pl.DataFrame, trips: pl.DataFrame, people: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The later row wins, and a disagreement is reported."""
    lines, trips = _link_games(_one_spelling(lines), _one_spelling(trips), people)
    lines = _latest_lines(lines, people)
    trips = _latest_trips(trips, lines, people)
    when = ["game_id", "season", "date"]
    games = pl.concat(rows.group_by(when).agg(pl.max("rank")) for rows in (trips, lines))
    moved = games.filter(pl.struct(when).n_unique().over("game_id") > 1).sort("rank", "date")
    if moved.is_empty():
        return lines, trips
    moved = moved.unique("game_id", keep="last").select(when)
    return lines.update(moved, on="game_id"), trips.update(moved, on="game_id")


def _one_spelling(rows: pl.DataFrame) -> pl.DataFrame:
    """Write each team as it is most often written, so that "Tigres" and "tigres" are one."""
    spellings = rows.drop_nulls("team").group_by("team").len().sort("len", "team")["team"]
    usual = {name_key(team): team for team in spellings}
    fixes = {team: usual[name_key(team)] for team in spellings if team not in usual.values()}
    return rows.with_columns(pl.col("team").replace(fixes))


def _link_games(
    lines: pl.DataFrame, trips: pl.DataFrame, people: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Give a game known by its date the best name that any file has for it: an id, or a label."""
    if not any(rows.select(NAMED_BY_DATE.any()).item() for rows in (lines, trips)):
        return lines, trips
    day, game_id = ["player_id", "date"], pl.col("game_id")
    precision = pl.when(~NAMED_BY_DATE).then(2).when(game_id.str.contains(" ")).then(1).otherwise(0)
    names = pl.concat(rows.select(*day, "game_id", "rank") for rows in (lines, trips))
    names = names.group_by(*day, "game_id").agg(pl.max("rank")).with_columns(precision=precision)
    is_best = pl.col("precision") == pl.max("precision").over(day)
    best = names.filter(is_best)
    links = names.remove(is_best).join(best.select(*day, linked=game_id), on=day)
    unclear = links.filter(pl.struct(day).is_duplicated()).unique(_KEY)
    if unclear.height:
        raise SmallSampleError(
            "These rows could belong to either of a day's two games. Give every file the same "
            f"opponent or game column.{player_games(unclear, people, pl.col('linked'))}"
        )
    twice = best.filter(pl.col("rank").n_unique().over(day) > 1, pl.col("rank") > 0)
    if twice.height:
        log.warning(
            "These count as a day's second game, as another file gave the day another opponent. "
            "If it is one game, import the whole season with --replace.%s",
            player_games(twice, people, pl.lit("added")),
        )
    links = links.select(*_KEY, "linked")
    lines, trips = (
        rows.join(links, on=_KEY, how="left", maintain_order="left")
        .with_columns(game_id=pl.coalesce("linked", game_id))
        .drop("linked")
        for rows in (lines, trips)
    )
    return lines, trips


def _latest_lines(lines: pl.DataFrame, people: pl.DataFrame) -> pl.DataFrame:
    repeated = pl.struct(_KEY).is_duplicated()
    lines = lines.with_columns(repeated=repeated)
    versions = lines.filter("repeated").group_by(_KEY)
    # A file with one shot only leaves the other as it was.
    merged = versions.agg(
        pl.all().last(ignore_nulls=True),
        pl.col(COUNTS).first(ignore_nulls=True).name.prefix("old_"),
    )
    changed = merged.filter(pl.any_horizontal(pl.col(c) != pl.col(f"old_{c}") for c in COUNTS))
    if changed.height:
        was, now = (
            pl.format(
                "threes {}/{}, free throws {}/{}", *(pl.col(age + c).fill_null(0) for c in COUNTS)
            )
            for age in ("old_", "")
        )
        _report_changes(changed, people, was, now)
    return pl.concat(rows.select(*LINES, "rank") for rows in (lines.remove("repeated"), merged))


def _latest_trips(trips: pl.DataFrame, lines: pl.DataFrame, people: pl.DataFrame) -> pl.DataFrame:
    rank = pl.col("rank")
    versions = trips.group_by("game_id").agg(of_game=rank.max(), versions=rank.n_unique())
    contested = versions.filter(pl.col("versions") > 1)
    settled = trips.remove(pl.col("game_id").is_in(contested["game_id"].implode()))
    trips = trips.join(contested, on="game_id").with_columns(latest=rank.max().over(_KEY))
    old = trips.filter(rank < pl.col("latest")).group_by(*_KEY, "rank").agg(**_THROWN)
    trips = trips.filter(rank == pl.col("latest"))
    if old.height:
        both = old.join(trips.group_by(_KEY).agg(**_THROWN), on=_KEY, suffix="_now")
        was, now = (pl.format("throws {}/{}", f"made{age}", f"taken{age}") for age in ("", "_now"))
        if (changed := both.filter(was != now)).height:
            _report_changes(changed, people, was, now)
    # Throws that a corrected feed has given to someone else.
    superseded = trips.filter(rank < pl.col("of_game"))
    stale = superseded.join(lines.filter(free_throw_attempts=0), on=_KEY, how="semi")
    return pl.concat([settled, trips.join(stale, on=_KEY, how="anti").select(settled.columns)])


def _report_changes(rows: pl.DataFrame, people: pl.DataFrame, was: pl.Expr, now: pl.Expr) -> None:
    log.warning(
        "Files disagree on %d player-game(s), changed to the later version:%s",
        rows.height,
        player_games(rows, people, pl.format("{} changed to {}", was, now)),
    )


def reconcile(
    lines: pl.DataFrame, trips: pl.DataFrame, new_games: pl.Series, people: pl.DataFrame
) -> pl.DataFrame:
    """Report where play-by-play and box score differ. Where there is no box score, it stands in."""
    thrown = (
        trips.with_columns(made=THROWS_MADE, taken=THROWS_TAKEN)
        .group_by(_KEY)
        .agg(pl.col("season", "date", "team").first(), pl.sum("made", "taken"))
    )
    # A player whom a whole box score lacks did not play, whatever the play-by-play says.
    whole = lines.remove(NAMED_BY_DATE).group_by("game_id").agg(pl.col("team").n_unique())
    unlisted = conform(thrown.join(lines, on=_KEY, how="anti"), LINES).with_columns(
        absent=pl.col("game_id").is_in(whole.filter(pl.col("team") > 1)["game_id"].implode())
    )
    both = pl.concat([lines.select(*LINES, absent=False), unlisted]).join(
        thrown.select(*_KEY, "made", "taken"), on=_KEY, how="left", maintain_order="left"
    )
    box_made, box_taken = pl.col("free_throw_made"), pl.col("free_throw_attempts")
    made, taken = pl.col("made").fill_null(0), pl.col("taken").fill_null(0)
    # A table of a few players' throws says nothing of the others in their games.
    expected = (taken > 0) | (2 * taken.sum().over("game_id") > box_taken.sum().over("game_id"))
    differing = both.filter(
        pl.col("absent") | (expected & ((made != box_made) | (taken != box_taken))),
        pl.col("game_id").is_in(new_games.implode()),
    )
    if differing.height:
        box = box_made.fill_null(0), box_taken.fill_null(0)
        detail = pl.format("{}/{} in play-by-play, {}/{} in the box score", made, taken, *box)
        log.warning(
            "Free throws differ from the box score in %d player-game(s). "
            "The box score keeps the totals:%s",
            differing.height,
            player_games(differing, people, detail),
        )
    return both.remove("absent").with_columns(
        box_made.fill_null(pl.col("made")),
        box_taken.fill_null(pl.col("taken")),
        boxed_free_throws=box_taken.is_not_null(),
    )
