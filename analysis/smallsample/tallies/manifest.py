"""What holds for a whole site's tallies: their format, league, source, cuts and seasons."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from datetime import date
from pathlib import Path
from typing import Any

from smallsample.basketball.seasons import parse_season
from smallsample.errors import SmallSampleError
from smallsample.tallies import migration
from smallsample.tallies.checks import damaged, refuse_conflict_marks

FORMAT = 2
MANIFEST = "tallies/manifest.json"


@dataclass(frozen=True)
class Credit:
    """Who published the source files."""

    name: str = ""
    url: str = ""


@dataclass(frozen=True)
class Manifest:
    format: int = FORMAT
    league: str = ""
    credit: Credit = field(default_factory=Credit)
    ids: str = ""
    """Who issued the player ids: "nba", "espn", "names", or "" while there are only totals."""
    cuts: tuple[date, ...] = ()
    seasons: tuple[str, ...] = ()
    """Those whose regular season is stored, as `playoffs` are those whose playoffs are."""
    playoffs: tuple[str, ...] = ()

    def encode(self) -> bytes:
        return (
            json.dumps(asdict(self) | {"format": FORMAT}, indent=2, default=str) + "\n"
        ).encode()


def read_manifest(data_dir: Path) -> Manifest:
    path = data_dir / MANIFEST
    if not path.exists():
        return Manifest()
    with read_json(path) as stored:
        if stored["format"] > FORMAT:
            raise SmallSampleError(
                f"The tallies in {data_dir} have format {stored['format']}, newer than the "
                f"format {FORMAT} that this version reads. Upgrade smallsample."
            )
        stored = migration.manifest(stored)
        seasons, playoffs = (tuple(stored[phase]) for phase in ("seasons", "playoffs"))
        for listed in (seasons, playoffs):
            if list(listed) != sorted({parse_season(season) or "" for season in listed}):
                raise ValueError("its seasons must be labels such as 2024-25, in order, once each")
        cuts = tuple(map(date.fromisoformat, stored["cuts"]))
        credit = Credit(**stored["credit"])
        return Manifest(
            stored["format"], stored["league"], credit, stored["ids"], cuts, seasons, playoffs
        )


@contextmanager
def read_json(path: Path) -> Iterator[Any]:
    """A stored file's content. Whatever is wrong with its shape is named as damage."""
    content = path.read_bytes()
    refuse_conflict_marks(path, content)
    try:
        yield json.loads(content)
    except json.JSONDecodeError as error:
        raise damaged(path, error.msg, error.lineno) from error
    except KeyError as error:
        raise damaged(path, f"it lacks {error}") from error
    except (ValueError, TypeError, AttributeError) as error:
        raise damaged(path, str(error)) from error
