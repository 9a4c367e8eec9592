"""From a site's data folder to its `Tallies`."""

from pathlib import Path

from smallsample.basketball.leagues import league_named
from smallsample.errors import SmallSampleError
from smallsample.tallies.phase import Phase
from smallsample.tallies.selection import Tallies
from smallsample.tallies.store import Stored, read_stored
from smallsample.tallies.tables import COUNTS
from smallsample.tallies.transaction import locked


def load_tallies(data_dir: Path) -> Tallies:
    """Read and check a site's tallies, waiting for any import that is under way."""
    stored = Stored()
    if data_dir.is_dir():
        with locked(data_dir):
            stored = read_stored(data_dir)
    manifest = stored.manifest
    if not (manifest.seasons or manifest.playoffs):
        raise SmallSampleError(
            f"There are no tallies in {data_dir}. "
            "Add some with `smallsample import FILE...` or `smallsample fetch`."
        )
    return Tallies(
        league=league_named(manifest.league),
        credit=manifest.credit,
        players=stored.players,
        earlier=stored.earlier.drop_nulls("player_id").select("player_id", *COUNTS),
        playoffs=Phase.of(stored.playoffs),
        **Phase.of(stored.regular).frames(),
    )
