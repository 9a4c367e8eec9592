"""What the ledger says of a table, and how two such entries compare."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property

import polars as pl
from xxhash import xxh3_64_hexdigest

from smallsample.basketball.shots import FREE_THROW, SHOTS
from smallsample.sources.fingerprints import hash_games
from smallsample.sources.names import name_key
from smallsample.sources.rows import NAMED_BY_DATE, Rows
from smallsample.tallies.ledger import Entry, Mark
from smallsample.tallies.tables import COUNTS, UNDATED_MARK

THROWS, TOTALS, MINUTES = "throws", "totals", "minutes"
"""What a table may give besides each shot's counts."""
UNNAMED = "an earlier import"
"""The entry of games that were counted before there was a ledger."""
TOTALS_KEY = pl.concat_str(
    "season", pl.when("playoffs").then(pl.lit("playoffs")), separator=" ", ignore_nulls=True
)


def entry_of(table: Rows) -> Entry | None:
    """None for a table of a publisher's games, whose ids say which is which."""
    lines, trips, field_goals = table.games
    counts: Sequence[str] = COUNTS
    if table.totals.height:
        rows, gives = table.totals.with_columns(game_id=TOTALS_KEY), [TOTALS]
    elif field_goals.height or bool(lines.height) == bool(trips.height):
        return None
    elif lines.height:
        rows, gives = lines, []
    else:
        rows, gives, counts = trips, [THROWS], ["kind", "pattern"]
    if TOTALS not in gives:
        if not rows.select(NAMED_BY_DATE.all()).item():
            return None
        rows = rows.with_columns(playoffs=table.in_playoffs)
    if THROWS not in gives:
        gives += [shot.name for shot in SHOTS.values() if rows[shot.attempts].count()]
        gives += [MINUTES] * bool(rows[MINUTES].count())
        rows = rows.with_columns((pl.col(MINUTES) * 60).round())
    players = rows.select("game_id", "player_id").unique()
    marks = players.group_by("game_id").len()
    for name, part in {
        "who": players,
        "counts": rows.select("game_id", *counts),
        "rows": rows,
    }.items():
        marks = marks.join(hash_games(part.drop("date", strict=False), name), on="game_id")
    games = {game: Mark(*mark) for game, *mark in marks.sort("game_id").iter_rows()}
    return Entry(
        table.origin,
        xxh3_64_hexdigest(repr([(game, mark.rows) for game, mark in games.items()]).encode()),
        tuple(gives),
        tuple(players["player_id"].unique().sort()),
        tuple(sorted({name_key(team) for team in rows["team"].drop_nulls().unique()})),
        games,
        seasons_from_dates=not rows["season"].count(),
        year_is=table.year_is,
    )


def totals_key(season: str, playoffs: bool) -> str:
    return f"{season} playoffs" if playoffs else season


def day_of(game: str) -> date:
    return date.fromisoformat(game[:10])


def days_of(entry: Entry) -> set[str]:
    """Those of its games that have a date."""
    return {game[:10] for game in entry.games if UNDATED_MARK not in game}


def label_of(game: str) -> str:
    """What its source calls a game, with or without a date before it."""
    return game.split(" ", 1)[-1].removeprefix(UNDATED_MARK)


def only(entry: Entry, games: Collection[str]) -> Entry:
    return replace(entry, games={game: mark for game, mark in entry.games.items() if game in games})


class Comparison:
    """A stored table beside a new one."""

    def __init__(self, old: Entry, new: Entry) -> None:
        self.old, self.new = old, new
        self.of_totals = TOTALS in old.gives
        gives = set(new.gives)
        if THROWS in gives and not old.kept_as:
            gives.add(FREE_THROW.name)
        self.lacks = set(old.gives) - gives
        same_kind = self.of_totals == (TOTALS in gives)
        self.same_shots = same_kind and bool(set(old.gives) & gives - {TOTALS, MINUTES})
        self.same_players = not set(old.players).isdisjoint(new.players)
        self.lost_players = set(old.players) - set(new.players)
        self.other_teams = bool(old.teams and new.teams) and set(old.teams).isdisjoint(new.teams)

    @cached_property
    def shared(self) -> dict[str, str]:
        """Each stored game that the new table has too, with its name there."""
        if self.of_totals:
            return {season: season for season in self.old.games if season in self.new.games}
        by_day = {game[:10]: game for game in self.new.games if game not in self.old.games}
        pairs = {}
        for game in self.old.games:
            other = game if game in self.new.games else by_day.get(game[:10], "")
            unlabelled = game[:10] in (game, other) or self.old.name == UNNAMED
            if other and (other == game or unlabelled):
                pairs[game] = other
        return pairs

    @cached_property
    def lost(self) -> list[str]:
        return sorted(set(self.old.games) - set(self.shared))

    @cached_property
    def added(self) -> list[str]:
        return sorted(set(self.new.games) - set(self.shared.values()))

    @cached_property
    def moved(self) -> list[str]:
        """The lost games whose counts turn up under another date or name."""
        counts = {self.new.games[game].counts for game in self.added}
        return [game for game in self.lost if self.old.games[game].counts in counts]

    @cached_property
    def marks(self) -> list[tuple[Mark, Mark]]:
        return [(self.old.games[was], self.new.games[now]) for was, now in self.shared.items()]

    @cached_property
    def covered(self) -> set[str]:
        """The stored games of which the new table says all that the old one did."""
        if self.lacks or not self.same_shots:
            return set()
        return {
            game
            for game, (was, now) in zip(self.shared, self.marks, strict=True)
            if was.who == now.who or (now.size > was.size and not self.lost_players)
        }

    @property
    def covers_all(self) -> bool:
        return len(self.covered) == len(self.old.games)

    @property
    def same_counts(self) -> bool:
        counts = (sorted(mark.counts for mark in e.games.values()) for e in (self.old, self.new))
        return next(counts) == next(counts)
