"""What an import did to the tallies, told from the tallies before and after."""

import logging
from collections.abc import Collection, Sequence

import polars as pl

from smallsample.basketball.shots import WHOLE_SHOTS
from smallsample.sources.report import plural
from smallsample.sources.rows import THROWS_TAKEN
from smallsample.tallies.tables import COUNTS, FINGERPRINTS, UNDATED, Counted

log = logging.getLogger(__name__)


def report_seasons(counted: Counted, seasons: Collection[str], playoffs: bool) -> None:
    for season in sorted(set(seasons) & counted.seasons):
        games, shots, _, trips, places = counted.of([season])
        extent = f"{games.height:,} games" if games.height else "totals"
        if games.remove(UNDATED).height:
            extent += f" to {games['date'].max()!s}"
        elif games.height:
            extent += " without dates"
        attempts = ", ".join(
            f"{shots[shot.attempts].sum():,} {plural(shot)}"
            for shot in WHOLE_SHOTS
            if shots[shot.attempts].count()
        )
        details = {
            "free throws in order": trips.select(THROWS_TAKEN.dot("trips")).item(),
            "field goals located": places["attempts"].sum(),
        }
        log.info(
            f"{season}{' playoffs now hold' if playoffs else ' now holds'} {extent}: "
            f"{shots['player_id'].n_unique():,} players, {attempts}"
            + "".join(f"; {count:,} {what}" for what, count in details.items() if count)
            + "."
        )


def report_changes(before: Sequence[Counted], after: Sequence[Counted]) -> None:
    """Each is the regular season and the playoffs. Shots are net, by player and season."""
    was, now = (_by_phase([phase.games for phase in phases]) for phases in (before, after))
    same = was.join(now, on=["phase", "game_id"], suffix="_now")
    differs = (pl.col(c).ne_missing(pl.col(f"{c}_now")) for c in ("date", "season", *FINGERPRINTS))
    player = ["phase", "season", "player_id"]
    old, new = (_by_phase([phase.shots for phase in phases]) for phases in (before, after))
    signed = pl.concat([old.select(*player, -pl.col(COUNTS)), new.select(*player, *COUNTS)])
    net = signed.group_by(player).agg(pl.sum(*COUNTS))
    people = set(old["player_id"].unique()), set(new["player_id"].unique())

    def amounts(games: int, players: int, sign: int) -> str:
        shots = {
            plural(shot): int((sign * net[shot.attempts]).clip(0).sum()) for shot in WHOLE_SHOTS
        }
        return _listed({"game(s)": games, "player(s)": players} | shots)

    log.info("Added: %s.", amounts(now.height - same.height, len(people[1] - people[0]), 1))
    recounted = net.filter(pl.any_horizontal(pl.col(COUNTS) != 0))["player_id"].unique()
    changed = {
        "stored game(s)": same.filter(pl.any_horizontal(differs)).height,
        "stored player(s)' counts": len(set(recounted) & people[0] & people[1]),
    }
    log.info("Changed: %s.", _listed(changed))
    log.info("Removed: %s.", amounts(was.height - same.height, len(people[0] - people[1]), -1))


def _by_phase(tables: Sequence[pl.DataFrame]) -> pl.DataFrame:
    return pl.concat(rows.with_columns(phase=phase) for phase, rows in enumerate(tables))


def _listed(amounts: dict[str, int]) -> str:
    return ", ".join(f"{count:,} {what}" for what, count in amounts.items() if count) or "nothing"
