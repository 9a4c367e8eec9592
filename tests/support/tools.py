"""The test tools that are not Python packages. Run as a module, it runs a linter."""

import os
import sys
from pathlib import Path

from smallsample.project.tools.browser_libraries import find_npm, npm_packages
from smallsample.project.tools.conda import conda_program

# actionlint runs any shellcheck that it finds, so it is given the same one everywhere.
ACTIONLINT = ["actionlint ==1.7.12", "shellcheck ==0.11.0"]


def node_modules():
    here = Path(__file__).parent
    return npm_packages("test-tools", here / "package.json", here / "package-lock.json")


def command_of(linter):
    if linter == "actionlint":
        return conda_program(linter, ACTIONLINT)
    return [*find_npm(), "exec", "--no", "--prefix", node_modules().parent, "--", linter]


if __name__ == "__main__":
    command = [*command_of(sys.argv[1]), *sys.argv[2:]]
    os.execvp(command[0], command)
