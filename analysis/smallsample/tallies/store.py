"""The stored format: a manifest, two lists of players, and five files for each season and phase."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from smallsample.tallies import migration, tables
from smallsample.tallies.checks import check_phase, check_players
from smallsample.tallies.csv_files import read_files, write
from smallsample.tallies.ledger import LEDGER, Entry, encode_ledger, read_ledger
from smallsample.tallies.manifest import MANIFEST, Manifest, read_manifest
from smallsample.tallies.tables import EARLIER, PLAYER_LIST, Counted, Form

_FORMS = (
    tables.GAMES,
    tables.PLAYER_COUNTS,
    tables.OPPONENT_COUNTS,
    tables.PACKED_TRIPS,
    tables.PACKED_PLACES,
)


@dataclass(frozen=True)
class Stored:
    manifest: Manifest = field(default_factory=Manifest)
    players: pl.DataFrame = field(default_factory=PLAYER_LIST.columns.to_frame)
    earlier: pl.DataFrame = field(default_factory=EARLIER.columns.to_frame)
    regular: Counted = field(default_factory=Counted)
    playoffs: Counted = field(default_factory=Counted)
    ledger: tuple[Entry, ...] = ()

    def phase(self, playoffs: bool) -> Counted:
        return self.playoffs if playoffs else self.regular


def folder(season: str, playoffs: bool) -> str:
    return f"{season}/playoffs" if playoffs else season


def read_stored(data_dir: Path) -> Stored:
    """Everything, checked and in the present format. Hold the lock."""
    if not (data_dir / MANIFEST).exists():
        return Stored()
    manifest = read_manifest(data_dir)

    def read(form: Form, seasons: Collection[str] = ("",), playoffs: bool = False) -> pl.DataFrame:
        if migration.lacks(manifest.format, form):
            seasons = ()
        return read_files({s: data_dir / _path(form, folder(s, playoffs)) for s in seasons}, form)

    def read_phase(seasons: Collection[str], playoffs: bool) -> Counted:
        if not seasons:
            return Counted()
        games, shots, opponents, trips, places = (read(form, seasons, playoffs) for form in _FORMS)
        counted = Counted(games, shots, opponents, _unpack_trips(trips), _unpack_places(places))
        check_phase(counted, players)
        return Counted(
            *(table.select(like.columns) for table, like in zip(counted, Counted(), strict=True))
        )

    players, earlier = read(PLAYER_LIST), read(EARLIER)
    check_players(players, earlier)
    regular = read_phase(manifest.seasons, playoffs=False)
    return Stored(
        manifest,
        players.select(*PLAYER_LIST.columns),
        earlier.select(*EARLIER.columns),
        migration.regular_season(manifest.format, regular),
        read_phase(manifest.playoffs, playoffs=True),
        read_ledger(data_dir),
    )


def encode_lists(stored: Stored) -> dict[str, bytes]:
    """The files that belong to no season, by path."""
    files = {MANIFEST: stored.manifest.encode(), LEDGER: encode_ledger(stored.ledger)}
    for form, rows in ((PLAYER_LIST, stored.players), (EARLIER, stored.earlier)):
        files[_path(form)] = write(rows.sort(form.key, nulls_last=True), form)
    return files


def encode_seasons(counted: Counted, seasons: Collection[str], playoffs: bool) -> dict[str, bytes]:
    """The files of some seasons, empty for one that is gone. Same counts give same bytes."""
    if not seasons:
        return {}
    counted = counted.of(seasons)
    pattern = pl.format("{}:{}", "pattern", "trips")
    place = pl.format("{}:{}/{}", "place", "made", "attempts")
    ordered = (
        counted.games.sort("date", "game_id"),
        # A stable sort, because the order of a traded player's teams is part of the data.
        counted.shots.sort("period", "player_id", maintain_order=True),
        counted.opponents.sort("period", "team"),
        _pack(counted.trips.with_columns(patterns=pattern), tables.PACKED_TRIPS),
        _pack(counted.places.with_columns(places=place), tables.PACKED_PLACES),
    )
    present = counted.seasons
    return {
        _path(form, folder(season, playoffs)): (
            write(table.filter(season=season), form) if season in present else b""
        )
        for form, table in zip(_FORMS, ordered, strict=True)
        for season in seasons
    }


def _path(form: Form, folder: str = "") -> str:
    return Path("tallies", folder, f"{form.name}.csv").as_posix()


def _pack(rows: pl.DataFrame, form: Form) -> pl.DataFrame:
    cells = pl.col(form.columns.names()[-1]).sort().str.join(" ")
    return rows.group_by("season", *form.key).agg(cells).sort(form.key)


def _unpack_trips(rows: pl.DataFrame) -> pl.DataFrame:
    parts = pl.col("patterns").str.splitn(":", 2).struct.rename_fields(["pattern", "trips"])
    return (
        rows.with_columns(pl.col("patterns").str.split(" "))
        .explode("patterns")
        .with_columns(parts)
        .unnest("patterns")
        .cast({"trips": pl.Int64}, strict=False)
    )


def _unpack_places(rows: pl.DataFrame) -> pl.DataFrame:
    cells = pl.col("places").str.replace_all("/", ":", literal=True).str.split(" ")
    parts = pl.col("places").str.splitn(":", 3).struct.rename_fields(["place", "made", "attempts"])
    return (
        rows.with_columns(cells)
        .explode("places")
        .with_columns(parts)
        .unnest("places")
        .cast({"made": pl.Int64, "attempts": pl.Int64}, strict=False)
    )
