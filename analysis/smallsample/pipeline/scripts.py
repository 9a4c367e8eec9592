"""Loading a study's script, with its neighbours as they are on disk now."""

import importlib.util
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

_folders: list[str] = []
"""Those that the last script could import from."""


def load_script(script: Path, layers: Sequence[Path]) -> ModuleType:
    """It can import from each folder in `layers`, the later lying over the earlier."""
    _forget_neighbours()
    _folders[:] = [str(folder) for folder in reversed(layers)]
    sys.path += _folders
    # Python trusts bytecode whose source has the same size and the same second.
    for bytecode in [found for folder in layers for found in folder.rglob("__pycache__")]:
        shutil.rmtree(bytecode, ignore_errors=True)
    importlib.invalidate_caches()
    name = f"study_{script.stem}"
    spec = importlib.util.spec_from_file_location(name, script)
    assert spec and spec.loader
    # Registered, as dataclasses and `inspect` look a definition's module up by name.
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _forget_neighbours() -> None:
    prefixes = tuple(f"{folder}/" for folder in _folders)

    def is_neighbour(module: object) -> bool:
        known = getattr(module, "__dict__", {})
        places = [known["__file__"]] if known.get("__file__") else known.get("__path__", ())
        return any(str(place).startswith(prefixes) for place in places)

    for name in [name for name, module in sys.modules.copy().items() if is_neighbour(module)]:
        del sys.modules[name]
    sys.path[:] = [entry for entry in sys.path if entry not in _folders]
