"""Whether a table takes the place of a stored one, stands beside it, or could do either."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from pathlib import Path

from smallsample.errors import SmallSampleError
from smallsample.sources.options import Intent
from smallsample.sources.rows import Rows
from smallsample.sources.versions.entries import (
    MINUTES,
    Comparison,
    day_of,
    days_of,
    label_of,
    only,
)
from smallsample.tallies.ledger import Entry
from smallsample.tallies.tables import UNDATED_MARK

_A_SEASON = timedelta(200)


@dataclass(frozen=True)
class Arrival:
    table: Rows
    entry: Entry


@dataclass(frozen=True)
class Revision:
    standing: list[Entry]
    withdrawn: list[Entry]
    """Stored tables, or parts of them, that no longer count."""
    arrivals: list[Arrival]

    @property
    def ledger(self) -> list[Entry]:
        return [*self.standing, *(arrival.entry for arrival in self.arrivals)]


def judge(ledger: Sequence[Entry], arrivals: Sequence[Arrival], intent: Intent | None) -> Revision:
    """The ledger once these tables are in, or a refusal where it cannot be told."""
    standing, withdrawn, judged = dict(enumerate(ledger)), [], []
    doubts: list[tuple[int, Comparison, str]] = []
    versions: list[Comparison] = []
    latest = {entry.name: place for place, entry in standing.items()}
    for arrival in arrivals:
        new, known = arrival.entry, [e for e in ledger if _is_unchanged(e, arrival.entry)]
        for place, old in list(standing.items()):
            if known and old not in known:
                continue
            pair = Comparison(old, new)
            if not pair.same_shots:
                continue
            verdict = True if known else _verdict(pair, arrival.table, latest[old.name] == place)
            if intent == "add" and verdict and not pair.covers_all:
                standing[place] = only(old, set(old.games) - pair.covered)
                withdrawn.append(only(old, pair.covered))
            elif verdict is True or (intent and _is_meant(pair, intent, bool(verdict))):
                withdrawn.append(standing.pop(place))
                versions.append(pair)
                new = replace(
                    new,
                    seasons_from_dates=new.seasons_from_dates and old.seasons_from_dates,
                    year_is=new.year_is or old.year_is,
                )
            elif verdict:
                doubts.append((place, pair, verdict))
        judged.append(Arrival(arrival.table, new))
    revision = Revision(list(standing.values()), withdrawn, _without_copies(judged))
    if not intent:
        for place, pair, cause in doubts:
            if place in standing:
                raise _cannot_tell(pair, cause)
    if intent != "replace":
        for pair in versions:
            _refuse_half_moved(pair, revision)
        for arrival in revision.arrivals:
            _refuse_namesakes(arrival.entry, revision)
    return revision


def _is_unchanged(old: Entry, new: Entry) -> bool:
    return (old.name, old.kept_as) == (new.name, new.kept_as)


def _without_copies(arrivals: list[Arrival]) -> list[Arrival]:
    """Of two tables of one import, one that the later wholly covers adds nothing."""
    with_game: dict[str, list[Arrival]] = {}
    kept = []
    for arrival in reversed(arrivals):
        entry = arrival.entry
        pairs = (Comparison(entry, a.entry) for a in with_game.get(next(iter(entry.games)), []))
        if not any(p.covers_all and not (p.of_totals or p.other_teams) for p in pairs):
            kept.append(arrival)
            for game in entry.games:
                with_game.setdefault(game, []).append(arrival)
    return kept[::-1]


def _is_meant(pair: Comparison, intent: Intent, in_doubt: bool) -> bool:
    """Whether this is the stored table that the user's word is about."""
    if intent == "corrected":
        return in_doubt or (bool(pair.shared) and pair.same_players)
    return in_doubt and pair.old.name == pair.new.name


def _verdict(pair: Comparison, table: Rows, is_latest: bool) -> bool | str:
    """True for a new version, False for a new table, and otherwise what is unclear."""
    if not pair.of_totals and all(UNDATED_MARK in game for game in pair.old.games):
        dated = {label_of(game) for game in pair.new.games if UNDATED_MARK not in game}
        if dated >= set(map(label_of, pair.old.games)):
            return False
    if pair.old.name != pair.new.name:
        return _under_another_name(pair, table.path)
    if pair.shared:
        return _with_shared_games(pair, table)
    if not (is_latest and pair.same_players):
        return False
    if pair.moved:
        return f"has the counts of {pair.moved[0]} under {pair.added[0]}"
    first, last = min(pair.new.games), max(pair.old.games)
    dated_games = not pair.of_totals and UNDATED_MARK not in first + last
    if dated_games and timedelta(0) < day_of(last) - day_of(first) < _A_SEASON:
        return f"goes back to {first} and no longer has {last}"
    return False


def _with_shared_games(pair: Comparison, table: Rows) -> bool | str:
    old, new = pair.old, pair.new
    if not pair.same_players:
        if all(was.counts == now.counts for was, now in pair.marks) and not pair.other_teams:
            return True
        # Publishers give every download one name, and each of a club's teams may have a folder.
        return not (pair.other_teams or table.credit.name) and "has other players"
    if lacks := sorted(pair.lacks - {MINUTES}):
        return f"has no counts for {lacks[0]}"
    if len(pair.lost_players) > max(2, len(old.players) / 2):
        return f"lacks {len(pair.lost_players)} of its {len(old.players)} players"
    gone = [game for game in pair.lost if game not in pair.moved]
    if len(gone) > max(2, len(old.games) / 2):
        return f"lacks {len(gone)} of its {len(old.games)} games or seasons"
    if gone and pair.added and gone[-1] < min(new.games) and pair.added[-1] > max(old.games):
        return f"starts after {gone[-1]}, as a list of the latest games would"
    return True


def _under_another_name(pair: Comparison, path: Path | None) -> bool | str:
    if not pair.same_players:
        return False
    if not pair.shared:
        file = pair.old.name.split("/")[0].split(", ")[0]
        if pair.of_totals or not path or path.with_name(file).exists():
            return False
        if pair.same_counts and sum(mark.size for mark in pair.old.games.values()) > 1:
            return "has the same counts under another date or name"
        days = days_of(pair.old), days_of(pair.new)
        return len(days[0]) == 1 and days[0] == days[1] and "has the same day and players"
    if pair.other_teams:
        return False
    new_players = set(pair.new.players) - set(pair.old.players)
    if pair.lost_players and new_players and any(a.counts == b.counts for a, b in pair.marks):
        return "has the same counts under another player's name"
    if pair.of_totals:
        return False
    if pair.covers_all:
        return True
    if pair.moved:
        return f"has the counts of {pair.moved[0]} under another date"
    # A table of a few corrections repeats no game as it was.
    if any(was.counts == now.counts or not was.size for was, now in pair.marks):
        first, last = min(pair.new.games), max(pair.new.games)
        for game in pair.lost:
            if first < game < last or (pair.added and first < pair.added[0] < game):
                return f"repeats some of its games, but not {game}"
        if any(now.size < was.size for was, now in pair.marks):
            return "repeats some of its games, and lacks rows of others"
    return False


def _cannot_tell(pair: Comparison, cause: str) -> SmallSampleError:
    old, new = pair.old, pair.new
    stored = "as it was last imported" if old.name == new.name else "which is stored"
    rows = sum(old.games[game].size for game in pair.lost)
    rows += sum(max(was.size - now.size, 0) for was, now in pair.marks)
    unit = "season(s)" if pair.of_totals else "game(s)"
    removes = f"{len(pair.lost)} {unit}, {rows} row(s) and {len(pair.lost_players)} player(s)"
    return SmallSampleError(
        f"{new.name} could be a new table or a correction of {old.name}, {stored}: it {cause}. "
        "Nothing was changed. If both count, pass --add. If it is the same table, put right, pass "
        f"--corrected: the stored version then goes, with {removes} that this one lacks."
    )


def _refuse_half_moved(pair: Comparison, revision: Revision) -> None:
    """A date corrected in one table and not in another would count the game on both days."""
    if pair.of_totals:
        return
    days = {game[:10] for game in pair.moved} - {game[:10] for game in pair.new.games}
    for other in revision.ledger if days else ():
        stale = days & {game[:10] for game in other.games}
        if stale and set(other.players) <= {*pair.old.players} and other.name != pair.old.name:
            raise SmallSampleError(
                f"{pair.new.name} moves the game of {min(stale)} to another day, and {other.name} "
                "still has it on that one. Correct it there too, and import both files together."
            )


def _refuse_namesakes(new: Entry, revision: Revision) -> None:
    """One name on two teams in one day, or in one season's totals."""
    for other in revision.ledger if new.teams else ():
        both = set(other.players) & set(new.players) if other.teams else set()
        if not both or not set(other.teams).isdisjoint(new.teams):
            continue
        pair = Comparison(other, new)
        days = days_of(other), days_of(new)
        # Their players are known for the whole table, so only a table of one day proves it.
        when = pair.shared if pair.of_totals else days[0] & days[1]
        certain = (
            pair.of_totals
            or min(map(len, days)) == 1
            or min(len(other.players), len(new.players)) == 1
        )
        if when and certain and (pair.same_shots or not pair.of_totals) and not min(both).isdigit():
            raise SmallSampleError(
                f"{min(both)} could be either of two players: {other.name} and {new.name} give "
                f"that name different teams for {min(when)}. Give each an id in a player_id "
                "column, or a name of their own. If it is one player, put the rows in one table."
            )
