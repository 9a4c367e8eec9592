"""The source files that a script or a model depends on, found without running it."""

import ast
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from smallsample.project.site import PACKAGE


def with_imports(file: Path, module: str, *, into_package: bool) -> set[Path]:
    """A module's file, and all that it imports anywhere in its text, directly or not.

    Absolute imports are looked for in the folder that `module` was itself imported from and,
    with `into_package`, in this package. Other libraries are not followed.
    """
    root = file.parents[module.count(".") + (file.name == "__init__.py")]
    found: set[Path] = set()
    waiting = [file]
    while waiting:
        file = waiting.pop()
        if file not in found:
            found.add(file)
            waiting += _imported_files(file, root, into_package)
    return found


def _imported_files(file: Path, root: Path, into_package: bool) -> Iterator[Path]:
    # This package's own `__init__.py` files only gather names, so they count only where named.
    ours = file.is_relative_to(PACKAGE) and not file.is_relative_to(PACKAGE / "starter")
    if not ours:
        folders = [folder for folder in file.parents if root in folder.parents]
        yield from filter(Path.is_file, [folder / "__init__.py" for folder in folders])
    for dots, names in _imports(file.read_bytes(), file):
        if dots:
            yield from _module_files(file.parents[dots - 1], names)
        elif names[0] == PACKAGE.name:
            yield from _module_files(PACKAGE.parent, names) if into_package else ()
        elif not ours:
            yield from _module_files(root, names)


def _module_files(folder: Path, names: list[str]) -> Iterator[Path]:
    stem = folder.joinpath(*names)
    yield from filter(Path.is_file, [stem / "__init__.py"])
    if names:
        # As a pattern, so that `from lib import *` brings every module that it might.
        yield from stem.parent.glob(f"{stem.name}.py")


@cache
def _imports(source: bytes, file: Path) -> list[tuple[int, list[str]]]:
    """Each dotted name that may be an imported module, with the number of dots before it."""
    found = []
    for node in ast.walk(ast.parse(source, file)):
        if isinstance(node, ast.Import):
            found += [(0, alias.name.split(".")) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = node.module.split(".") if node.module else []
            found.append((node.level, module))
            found += [(node.level, [*module, alias.name]) for alias in node.names]
    return found
