"""A script for `setup/bootstrap.py`: print the packages that the site lists, one a line."""

import re
import sys

from smallsample.errors import SmallSampleError
from smallsample.project.settings import load_settings
from smallsample.project.site import SETTINGS_FILE, Site


def requirements(site: Site) -> list[str]:
    packages = load_settings(site).smallsample.packages
    for package in packages:
        # The installer would read anything else as an option, a comment or a path.
        if not re.fullmatch(r"[A-Za-z0-9].*", package):
            raise SmallSampleError(
                f"{SETTINGS_FILE}: {package!r} under `packages` names no package. "
                "Write a name, with a version if you like, as in `seaborn>=0.13`."
            )
    return packages


if __name__ == "__main__":
    try:
        sys.stdout.writelines(f"{package}\n" for package in requirements(Site.at(".")))
    except SmallSampleError as error:
        sys.exit(f"Error: {error}")
