"""The stored format: a manifest, the player list, and three CSV files for each season."""

import json
from collections.abc import Collection
from dataclasses import asdict, dataclass, field
from datetime import date
from pathlib import Path

import polars as pl

from smallsample.errors import SmallSampleError
from smallsample.tallies.periods import YEAR, describe_periods, half_month
from smallsample.tallies.selection import League, Tallies
from smallsample.tallies.transaction import locked

FORMAT = 1
MANIFEST = "tallies/manifest.json"
PLAYER_LIST = "tallies/players.csv"

COUNTS = ("three_made", "three_attempts", "free_throw_made", "free_throw_attempts")
PLAYERS = pl.Schema(
    {
        "player_id": str,
        "name": str,
        "listed_season": int,
        "position": str,
        "height": int,
        "birth_date": date,
        "country": str,
    }
)
GAMES = pl.Schema({"period": date, "date": date, "game_id": str, "play_by_play": bool})
SHOTS = pl.Schema(
    {"period": date, "player_id": str, "team": str, "games": int, "minutes": float}
    | dict.fromkeys(COUNTS, int)
)
# On disk a player's patterns share a row ("10:2 11:5"), which halves the size.
PACKED_TRIPS = pl.Schema({"period": date, "player_id": str, "kind": str, "patterns": str})


@dataclass(frozen=True)
class Manifest:
    league: League = field(default_factory=League)
    ids: str = ""
    """Who issued the player ids: "nba", "espn", or "" when they are made from names."""
    cuts: tuple[date, ...] = ()
    seasons: tuple[str, ...] = ()


@dataclass(frozen=True)
class Seasons:
    """The stored tables of some seasons, each with a `season` column."""

    games: pl.DataFrame
    shots: pl.DataFrame
    trips: pl.DataFrame


def load_tallies(data_dir: Path) -> Tallies:
    """Read a site's tallies, waiting for any import that is under way."""
    nothing_here = SmallSampleError(
        f"There are no tallies in {data_dir}. "
        "Add some with `smallsample import FILE...` or `smallsample fetch`."
    )
    if not data_dir.is_dir():
        raise nothing_here
    with locked(data_dir):
        manifest = read_manifest(data_dir)
        if not manifest.seasons:
            raise nothing_here
        players, stored = read_players(data_dir), read_seasons(data_dir, manifest.seasons)
    keys = "season", YEAR.alias("year"), "period"
    rest = pl.exclude("season", "period")
    return Tallies(
        league=manifest.league,
        players=players,
        periods=describe_periods(stored.games, stored.shots, manifest.cuts),
        shots=stored.shots.select(*keys, half_month(pl.col("period")).alias("half"), rest),
        trips=stored.trips.select(*keys, rest),
    )


def read_manifest(data_dir: Path) -> Manifest:
    path = data_dir / MANIFEST
    if not path.exists():
        return Manifest()
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            raise SmallSampleError(
                f"The tallies in {data_dir} have format {stored['format']}, newer than the "
                f"format {FORMAT} that this version reads. Upgrade smallsample."
            )
        cuts = tuple(map(date.fromisoformat, stored["cuts"]))
        return Manifest(League(**stored["league"]), stored["ids"], cuts, tuple(stored["seasons"]))
    except (ValueError, KeyError, TypeError) as error:
        raise _damaged(path, error) from error


def read_players(data_dir: Path) -> pl.DataFrame:
    return _read_csv(data_dir / PLAYER_LIST, PLAYERS)


def read_games(data_dir: Path, seasons: Collection[str]) -> pl.DataFrame:
    return _read_table(data_dir, seasons, "games", GAMES)


def read_shots(data_dir: Path, seasons: Collection[str]) -> pl.DataFrame:
    return _read_table(data_dir, seasons, "shots", SHOTS).with_columns(pl.col("team").fill_null(""))


def read_seasons(data_dir: Path, seasons: Collection[str]) -> Seasons:
    pair = pl.col("patterns").str.split_exact(":", 1).struct.rename_fields(["pattern", "trips"])
    trips = (
        _read_table(data_dir, seasons, "trips", PACKED_TRIPS)
        .with_columns(pl.col("patterns").str.split(" "))
        .explode("patterns")
        .with_columns(pair)
        .unnest("patterns")
        .cast({"trips": pl.Int64})
    )
    return Seasons(read_games(data_dir, seasons), read_shots(data_dir, seasons), trips)


def encode(
    manifest: Manifest, players: pl.DataFrame, counted: Seasons, changed: Collection[str]
) -> dict[str, bytes]:
    """The files that hold the changed seasons, by path. The same counts give the same bytes."""
    packed = (
        counted.trips.sort("pattern")
        .with_columns(patterns=pl.format("{}:{}", "pattern", "trips"))
        .group_by("season", "period", "player_id", "kind")
        .agg(pl.col("patterns").str.join(" "))
    )
    tables = {
        "games": counted.games.sort("date", "game_id").select("season", *GAMES),
        # A stable sort, because the order of a traded player's teams is part of the data.
        "shots": counted.shots.sort("period", "player_id", maintain_order=True).select(
            "season", *SHOTS
        ),
        "trips": packed.sort("period", "player_id", "kind"),
    }
    files = {
        MANIFEST: json.dumps({"format": FORMAT} | asdict(manifest), indent=2, default=str) + "\n",
        PLAYER_LIST: players.select(*PLAYERS).sort("player_id").write_csv(),
    }
    for season in changed:
        for name, table in tables.items():
            text = table.filter(season=season).drop("season").write_csv()
            files[f"tallies/{season}/{name}.csv"] = text if season in manifest.seasons else ""
    return {name: text.encode() for name, text in files.items()}


def _read_table(
    data_dir: Path, seasons: Collection[str], name: str, schema: pl.Schema
) -> pl.DataFrame:
    tables = {
        season: _read_csv(data_dir / "tallies" / season / f"{name}.csv", schema)
        for season in sorted(seasons)
    } or {"": schema.to_frame()}
    return pl.concat(
        table.with_columns(season=pl.lit(season)).select("season", *schema)
        for season, table in tables.items()
    )


def _read_csv(path: Path, schema: pl.Schema) -> pl.DataFrame:
    try:
        return pl.read_csv(path.read_bytes(), schema=schema)
    except (OSError, pl.exceptions.PolarsError) as error:
        raise _damaged(path, error) from error


def _damaged(path: Path, error: Exception) -> SmallSampleError:
    cause = str(error).partition("\n")[0]
    return SmallSampleError(f"{path} is damaged ({cause}). Restore it from version control.")
