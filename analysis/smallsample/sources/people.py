"""Who is who: the player list, and the ids of players whom a file only names."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import polars as pl

from smallsample.basketball.seasons import YEAR, start_year
from smallsample.errors import SmallSampleError
from smallsample.sources import archive
from smallsample.sources.names import Directory, best_spelling_last
from smallsample.sources.options import OWN_SITE
from smallsample.sources.report import some
from smallsample.sources.rows import ISSUED, PEOPLE, Rows, among, conform
from smallsample.sources.versions.judging import Revision
from smallsample.tallies.manifest import MANIFEST, Manifest
from smallsample.tallies.store import Stored

log = logging.getLogger(__name__)


def known_people(data_dir: Path, stored: Stored) -> pl.DataFrame:
    """The stored players, and those whom a league's lists have named and who have no game yet."""
    players = conform(stored.players, PEOPLE)
    if not (data_dir / MANIFEST).exists():
        return players
    listed = archive.read(data_dir, "people").filter(ISSUED)
    players = players.update(listed.select("player_id", "last_season"), on="player_id")
    return pl.concat([listed.remove(among(players["player_id"])), players])


def respelled(people: pl.DataFrame, revision: Revision) -> pl.DataFrame:
    """A corrected table spells its players' names, unless another table has them too."""
    players = {player for entry in revision.withdrawn for player in entry.players}
    players -= {player for entry in revision.standing for player in entry.players}
    if not (players and revision.arrivals):
        return people
    named = best_spelling_last(pl.concat(arrival.table.people for arrival in revision.arrivals))
    named = named.remove(ISSUED).filter(pl.col("player_id").is_in(list(players)))
    return people.update(
        named.select("player_id", "name").unique("player_id", keep="last"), on="player_id"
    )


def identify(
    manifest: Manifest, known: pl.DataFrame, tables: Sequence[Rows]
) -> tuple[pl.DataFrame, list[Rows]]:
    """Everyone known after these tables, and the tables with their final ids."""
    people = _latest(
        *(table.people for table in tables if table.ids and not table.is_player_list),
        known,
        *(table.people for table in tables if table.is_player_list),
    )
    if all(table.ids for table in tables):
        return people, list(tables)
    directory = Directory(people)
    identified = [
        table if table.ids else _by_name(table, directory, people, manifest) for table in tables
    ]
    named = pl.concat(table.people for table in identified if not table.ids)
    own = best_spelling_last(pl.concat([people, named]).remove(ISSUED)).select("player_id", "name")
    facts = _latest(named, people)
    return facts.update(own.unique("player_id", keep="last"), on="player_id"), identified


def _latest(*sources: pl.DataFrame) -> pl.DataFrame:
    """Each fact from the last source that gives it. A short name gives way to a whole one."""
    name = pl.col("name")
    whole_name = pl.when(name.str.contains(" "), ~name.str.contains(r"^\w\. ")).then(name)
    return (
        pl.concat(sources)
        .with_columns(whole_name=whole_name)
        .group_by("player_id")
        .agg(pl.all().last(ignore_nulls=True))
        .with_columns(name=pl.coalesce("whole_name", name))
        .select(*PEOPLE)
        .sort("player_id")
    )


def _by_name(table: Rows, directory: Directory, known: pl.DataFrame, manifest: Manifest) -> Rows:
    when = pl.concat([*table.games, table.totals], how="diagonal")
    year = when.select(
        pl.coalesce(YEAR, pl.col("date").dt.offset_by("-7mo").dt.year()).max()
    ).item()
    ids = directory.identify(table.origin, table.people, year)
    final_id = pl.col("player_id").replace(ids)
    people, totals = (rows.with_columns(final_id) for rows in (table.people, table.totals))
    games = table.games.map(lambda rows: rows.with_columns(final_id))
    strangers = people.join(known, on="player_id", how="anti")["name"].unique().sort()
    if len(strangers) and known.select(ISSUED.any()).item():
        cause = (
            f"{table.origin}: {len(strangers)} name(s) match none of this site's "
            f"{manifest.league or 'known'} players: {some(strangers)}."
        )
        if not table.credit.name:
            raise SmallSampleError(f"{cause} Check the spelling. Is it another league? {OWN_SITE}")
        log.warning("%s Where their totals are used, they count as new players.", cause)
    elif len(strangers) and known.height:
        log.info("%s: new player(s): %s.", table.origin, some(strangers))
    return replace(table, people=people, games=games, totals=totals)


def match_stored_totals(shots: pl.DataFrame, people: pl.DataFrame) -> dict[str, str]:
    """Publishers' ids for players who so far have had only totals under their names."""
    named = shots.remove(ISSUED).group_by("player_id").agg(year=YEAR.max())
    if named.is_empty():
        return {}
    directory = Directory(people.filter(ISSUED))
    matches = {
        player_id: found[0]
        for player_id, year, name in named.join(people, on="player_id")
        .select("player_id", "year", "name")
        .iter_rows()
        if len(found := directory.find(name, year)) == 1
    }
    claims = Counter(matches.values())
    return {old: new for old, new in matches.items() if claims[new] == 1}


def player_list(people: pl.DataFrame, shots: pl.DataFrame, manifest: Manifest) -> pl.DataFrame:
    """Everyone with a game. An NBA player who appears after a stored season is a rookie."""
    debuts = shots.group_by("player_id").agg(debut=YEAR.min())
    players = debuts.join(people, on="player_id", how="left").sort("player_id")
    if len(nameless := players.filter(pl.col("name").is_null())["player_id"]):
        raise SmallSampleError(
            f"No file gives the name of player(s) {some(nameless)}. Import a player list with "
            "these files: CommonAllPlayers, PlayerIndex, or a table of PERSON_ID and PLAYER_NAME. "
            "For one player's file, pass --player NAME."
        )
    if manifest.ids != "nba":
        return players
    followers = [start_year(season) + 1 for season in manifest.seasons]
    listed, debut = pl.col("listed_season"), pl.col("debut")
    known = listed.is_not_null() | debut.is_in(followers)
    return players.with_columns(listed_season=pl.when(known).then(pl.min_horizontal(listed, debut)))
