"""A script for `setup/bootstrap.py`: print the packages that the site lists, one a line."""

import sys

from smallsample.errors import SmallSampleError
from smallsample.project.settings import load_settings
from smallsample.project.site import Site

if __name__ == "__main__":
    try:
        packages = load_settings(Site.at(".")).smallsample.packages
    except SmallSampleError as error:
        sys.exit(f"Error: {error}")
    sys.stdout.writelines(f"{package}\n" for package in packages)
