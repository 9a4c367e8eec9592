"""Moving a site to this version of the package, without losing a line of its owner's."""

import difflib
import logging
from pathlib import Path
from zipfile import ZipFile

from smallsample.errors import SmallSampleError
from smallsample.pipeline.copying import copy_files, edited_as_one
from smallsample.pipeline.new import pack_generator
from smallsample.project.site import Site
from smallsample.project.starter import BUNDLED, OWNED, TOOLING, starter_files

log = logging.getLogger(__name__)

SET_ASIDE = "before-upgrade"
IN_WHEEL = "smallsample/starter/"


def upgrade_site(site: Site) -> None:
    """The site's wheel holds the files as they were given, which tells the owner's edits apart."""
    wheels = sorted(site.root.glob("setup/smallsample-*.whl"))
    if not wheels:
        raise SmallSampleError(
            "This site has no setup/smallsample-*.whl, so `smallsample new` did not make it. "
            "A checkout is upgraded with `git pull`."
        )
    if (site.root / SET_ASIDE).exists():
        raise SmallSampleError(
            f"{SET_ASIDE}/ holds edits from the last upgrade. Move or delete it, then try again."
        )
    given = _given_files(wheels[-1])
    replaceable = starter_files([*TOOLING, *BUNDLED])
    current = {name: path.read_bytes() for name, path in replaceable.items()}
    changed = {edited_as_one(n) for n in given | current if given.get(n) != current.get(n)}
    # A new file of the tooling takes the place of one that the owner had under that name.
    tooling = starter_files(TOOLING)
    held = [name for name in given | tooling if (site.root / name).is_file()]
    for name in held:
        if edited_as_one(name) in changed:
            _take_out(site, name, given.get(name, b""))
    # What the owner has deleted stays deleted.
    wanted = [name for name in tooling if name in changed and (name in held or name not in given)]
    copy_files({name: tooling[name] for name in wanted}, site.root)
    for wheel in set(wheels) - {pack_generator(site.root / "setup")}:
        wheel.unlink()
    log.info("Upgraded the site. Run `make` to install this version and build.")


def _given_files(wheel: Path) -> dict[str, bytes]:
    with ZipFile(wheel) as archive:
        names = [n.removeprefix(IN_WHEEL) for n in archive.namelist() if n.startswith(IN_WHEEL)]
        replaceable = [n for n in names if n not in OWNED and not n.startswith("data/")]
        return {name: archive.read(IN_WHEEL + name) for name in replaceable}


def _take_out(site: Site, name: str, original: bytes) -> None:
    """Delete a copy of a file that this version changes, after setting aside any edits to it."""
    # By lines, because git may have changed their endings.
    versions = original.splitlines(), (site.root / name).read_bytes().splitlines()
    label = name.encode()
    if edits := [*difflib.diff_bytes(difflib.unified_diff, *versions, label, label, lineterm=b"")]:
        copy_files({f"{SET_ASIDE}/{name}": site.root / name}, site.root)
        (site.root / SET_ASIDE / f"{name}.diff").write_bytes(b"\n".join([*edits, b""]))
        log.warning(
            "You edited %s, and this version changes it too. Yours is now in %s/, beside a .diff "
            "of your edits to make again.",
            *(name, SET_ASIDE),
        )
    (site.root / name).unlink()
