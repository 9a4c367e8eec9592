"""The linters that are not Python packages. Run as a module, it runs one with its arguments."""

import os
import sys

from smallsample.project.tools.conda import conda_program

# actionlint runs any shellcheck that it finds, so it is given the same one everywhere.
LOCKED = {"actionlint": ["actionlint ==1.7.12", "shellcheck ==0.11.0"], "biome": ["biome ==2.4.10"]}

if __name__ == "__main__":
    name, *arguments = sys.argv[1:]
    command = [*conda_program(name, LOCKED[name]), *arguments]
    os.execvp(command[0], command)
