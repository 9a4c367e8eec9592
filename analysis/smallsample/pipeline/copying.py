"""Taking a bundled file or folder into a site, where it can be edited."""

import logging
import shutil

from smallsample.errors import SmallSampleError
from smallsample.project.site import Site

log = logging.getLogger(__name__)

BUNDLED = ("templates", "site", "analysis/studies")


def copy_bundled(site: Site, path: str) -> None:
    files = {f"{top}/{name}": file for top in BUNDLED for name, file in site.files(top).items()}
    wanted = [name for name in files if f"{name}/".startswith(path.rstrip("/") + "/")]
    if not wanted:
        raise SmallSampleError(f"Nothing bundled is at {path}.")
    for name in wanted:
        if not (site.root / name).exists():
            (site.root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(files[name], site.root / name)
            log.info("Copied %s", name)
