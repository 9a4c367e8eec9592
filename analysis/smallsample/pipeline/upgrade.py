"""Moving a site to this version of the package, without losing a line of its owner's."""

import difflib
import logging
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from zipfile import ZipFile

from smallsample.errors import SmallSampleError
from smallsample.pipeline.copying import copy_files, edited_as_one
from smallsample.pipeline.new import pack_generator
from smallsample.project.site import Site
from smallsample.project.starter import OWNED, TOOLING, starter_files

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
    deleted = {name for name in given if not (site.root / name).exists()}
    tooling = {name: path for name, path in starter_files(TOOLING).items() if name not in deleted}
    unedited, outdated = _sort_copies(site, given)
    outdated += [name for name in tooling if name not in given and (site.root / name).exists()]

    for name in outdated:
        _set_aside(site, name, given.get(name, b""))
    for name in [*unedited, *outdated]:
        _remove(site, name)
    kept = {name for name in tooling if (site.root / name).exists()}
    copy_files({name: tooling[name] for name in tooling.keys() - kept}, site.root)
    for wheel in set(wheels) - {pack_generator(site.root / "setup")}:
        wheel.unlink()
    log.info("Upgraded the site. Run `make` to install this version and build.")


def _given_files(wheel: Path) -> dict[str, bytes]:
    with ZipFile(wheel) as archive:
        names = [n.removeprefix(IN_WHEEL) for n in archive.namelist() if n.startswith(IN_WHEEL)]
        replaceable = [n for n in names if n not in OWNED and not n.startswith("data/")]
        return {name: archive.read(IN_WHEEL + name) for name in replaceable}


def _sort_copies(site: Site, given: dict[str, bytes]) -> tuple[list[str], list[str]]:
    """The site's copies that nobody edited, and the edited ones whose original has changed."""
    current = starter_files()
    copies = defaultdict(list)
    for name in given:
        if (site.root / name).is_file():
            copies[edited_as_one(name)].append(name)
    unedited, outdated = [], []
    for names in copies.values():
        edited = [name for name in names if not _same(site.root / name, given[name])]
        if edited and all(name in current and _same(current[name], given[name]) for name in names):
            continue
        outdated += edited
        unedited += [name for name in names if name not in edited]
    return unedited, outdated


def _same(path: Path, content: bytes) -> bool:
    # By lines, because git may have changed their endings.
    return path.read_bytes().splitlines() == content.splitlines()


def _set_aside(site: Site, name: str, original: bytes) -> None:
    copy_files({f"{SET_ASIDE}/{name}": site.root / name}, site.root)
    versions = (original.splitlines(), (site.root / name).read_bytes().splitlines())
    edits = difflib.diff_bytes(
        difflib.unified_diff, *versions, name.encode(), name.encode(), lineterm=b""
    )
    (site.root / SET_ASIDE / f"{name}.diff").write_bytes(b"\n".join([*edits, b""]))
    log.warning(
        "You edited %s, and this version changes it too. Yours is now in %s/, beside a .diff "
        "of your edits to make again.",
        *(name, SET_ASIDE),
    )


def _remove(site: Site, name: str) -> None:
    (site.root / name).unlink()
    with suppress(OSError):
        for folder in Path(name).parents[:-1]:
            (site.root / folder).rmdir()
