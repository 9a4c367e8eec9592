"""Puts the starter in the wheel, from the package's own list of its files."""

import runpy
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Starter(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":
            starter = runpy.run_path(f"{self.root}/analysis/smallsample/project/starter.py")
            for name, path in starter["starter_files"]().items():
                build_data["force_include"][str(path)] = f"smallsample/starter/{name}"
