"""Season totals: one period for a whole season, used only while there is nothing better."""

import logging
from collections.abc import Sequence

import polars as pl

from smallsample.basketball.shots import TWO, WHOLE_SHOTS
from smallsample.errors import SmallSampleError
from smallsample.sources.report import some
from smallsample.sources.rows import ISSUED, among
from smallsample.tallies.periods import stand_in
from smallsample.tallies.tables import COUNTS, PLAYER_COUNTS, Counted

log = logging.getLogger(__name__)

ATTEMPTS = [shot.attempts for shot in WHOLE_SHOTS]


def split_totals(stored: Counted) -> tuple[Counted, pl.DataFrame]:
    """The dated seasons, and the shots of those that have only totals."""
    dated = set(stored.games["season"].unique())
    return stored.of(dated), stored.shots.remove(pl.col("season").is_in(list(dated)))


def add_totals(
    dated: Counted, old: pl.DataFrame, new: pl.DataFrame, people: pl.DataFrame, playoffs: bool
) -> Counted:
    """Give each season its games or its totals, whichever hold all that the other does."""
    if old.is_empty() and new.is_empty():
        return dated
    tallied = dated.seasons
    for season in sorted(tallied & set(old["season"])):
        totals, games = old.filter(season=season), dated.shots.filter(season=season)
        if not _hold_more(totals, games, people, season):
            continue
        tallied.remove(season)
        log.warning(
            "%s: kept the season totals, which hold these games' attempts and more. "
            "The games take over once all of them are imported together.",
            season,
        )
    for season in sorted(set(new["season"]) & tallied):
        games = dated.shots.filter(season=season)
        own = not games.select(ISSUED.any()).item()
        if own and len(ahead := _ahead(new.filter(season=season), games)):
            raise SmallSampleError(
                f"{season} is stored game by game, and these totals hold more attempts for "
                f"{_names(ahead, people)}. Totals cannot be added to games: import the games."
            )
        log.warning("%s: kept the dated counts. Season totals never replace them.", season)
    rows = pl.concat([old.with_columns(rank=pl.lit(0, pl.Int32)), new], how="diagonal")
    rows = rows.remove(pl.col("season").is_in(list(tallied))).with_columns(
        pl.col("team").fill_null(""), period=stand_in(playoffs)
    )
    totals = fullest(rows, ["season", "player_id"], ["team"], ["games", "minutes", *COUNTS])
    totals = totals.with_columns(pl.col("games").fill_null(0))
    return dated.of(tallied) + Counted(shots=totals.select("season", *PLAYER_COUNTS.columns))


def _hold_more(
    totals: pl.DataFrame, games: pl.DataFrame, people: pl.DataFrame, season: str
) -> bool:
    """Whether the games are only a part of the totals. If each has more of something, stop."""
    of_league = games.select(ISSUED.all()).item()
    # Many game logs have no twos, and could never catch up.
    if of_league and not games[TWO.attempts].count():
        totals = totals.with_columns(pl.lit(None, pl.Int64).alias(TWO.attempts))
    if of_league:
        # Publishers differ in a few names and a few shots.
        recorded = pl.sum_horizontal(0, *(c for c in ATTEMPTS if totals[c].count())).sum()
        if totals.select(recorded).item() <= games.select(recorded).item():
            return False
    shared = [column for column in ATTEMPTS if totals[column].count() or not of_league]
    behind, ahead = _ahead(totals, games), _ahead(games, totals, shared)
    if len(behind) and len(ahead):
        raise SmallSampleError(
            f"{season} is stored as totals. These games hold more attempts for "
            f"{_names(ahead, people)}, and fewer for {_names(behind, people)}, so neither can take "
            "the other's place. Import all the season's games together, or its new totals."
        )
    return len(behind) > 0


def _ahead(one: pl.DataFrame, other: pl.DataFrame, shots: Sequence[str] = ATTEMPTS) -> pl.Series:
    """The players who have more attempts of some shot in the first table."""
    signed = [one.select("player_id", *shots), other.select("player_id", -pl.col(shots))]
    sums = pl.concat(signed).group_by("player_id").sum()
    return sums.filter(pl.any_horizontal(pl.col(shots) > 0))["player_id"]


def _names(players: pl.Series, people: pl.DataFrame) -> str:
    return some(people.filter(among(players))["name"].drop_nulls().sort())


def fullest(
    rows: pl.DataFrame, player: Sequence[str], part: Sequence[str], values: Sequence[str]
) -> pl.DataFrame:
    """Each player's fullest totals and, of equally full ones, those of the highest `rank`.

    Versions are compared on the shots that they all give, and one fills what another lacks.
    """
    rank = pl.col("rank")
    shared = (
        pl.when((pl.col(column).count().over(*player, "rank") > 0).all().over(player)).then(column)
        for column in ATTEMPTS
    )
    rows = rows.with_columns(attempts=pl.sum_horizontal(shared))
    rows = rows.with_columns(pl.sum("attempts").over(*player, "rank"))
    rows = rows.with_columns(
        chosen=rank == rank.sort_by("attempts", "rank").last().over(player),
        newest=rank == rank.max().over(player),
    )
    if fewer := rows.filter("newest", ~pl.col("chosen")).n_unique(player):
        log.warning(
            "Kept the stored totals of %d player(s), which hold more attempts than the new ones. "
            "So these are taken for an older copy.",
            fewer,
        )
    latest = (
        pl.col(value).sort_by("chosen", "rank").last(ignore_nulls=True).over(*player, *part)
        for value in values
    )
    return rows.with_columns(latest).filter("chosen")
