"""The source files that a script or a model depends on, found without running it."""

import ast
import sysconfig
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Literal

from smallsample.project.starter import PACKAGE

STANDARD = ("<frozen ", f"{sysconfig.get_path('stdlib')}/")


@cache
def author_of(file: str) -> Literal["package", "library", "site"]:
    """Whose file this is. Bundled studies and a notebook's cells count as the site's."""
    path = f"{file}/"
    if path.startswith(f"{PACKAGE}/"):
        return "site" if path.startswith(f"{PACKAGE}/starter/") else "package"
    installed = "/site-packages/" in path or "/dist-packages/" in path
    return "library" if installed or path.startswith(STANDARD) else "site"


def with_imports(
    *files: Path, roots: Sequence[Path] = (), leaving: Collection[str] = ()
) -> set[Path]:
    """These files, and all that they import anywhere in their text, directly or not.

    Absolute imports are looked for in `roots`, and in this package but for the stages in `leaving`.
    """
    found: set[Path] = set()
    waiting = list(files)
    while waiting:
        file = waiting.pop()
        if file not in found:
            found.add(file)
            waiting += _imported_files(file, roots, leaving)
    return found


def module_files(folder: Path, names: list[str]) -> Iterator[Path]:
    """The files that a dotted name may stand for."""
    stem = folder.joinpath(*names)
    yield from filter(Path.is_file, [stem / "__init__.py"])
    if names[-1:] == ["*"]:
        yield from folder.joinpath(*names[:-1]).glob("*.py")
    elif names:
        yield from filter(Path.is_file, [stem.with_suffix(".py")])


def _imported_files(file: Path, roots: Sequence[Path], leaving: Collection[str]) -> Iterator[Path]:
    # This package's own `__init__.py` files only gather names, so they count only where named.
    roots = () if author_of(str(file)) == "package" else roots
    folders = [folder for folder in file.parents if any(root in folder.parents for root in roots)]
    yield from filter(Path.is_file, [folder / "__init__.py" for folder in folders])
    for dots, names in _imports(file.read_bytes(), file):
        if dots:
            yield from module_files(file.parents[dots - 1], names)
        elif names[0] != PACKAGE.name:
            yield from (found for root in roots for found in module_files(root, names))
        elif not any(stage in leaving for stage in names[1:2]):
            yield from module_files(PACKAGE.parent, names)


@cache
def _imports(source: bytes, file: Path) -> list[tuple[int, list[str]]]:
    """Each dotted name that may be an imported module, with the number of dots before it."""
    found = []
    for node in _statements(ast.parse(source, file)):
        if isinstance(node, ast.Import):
            found += [(0, alias.name.split(".")) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = node.module.split(".") if node.module else []
            found.append((node.level, module))
            found += [(node.level, [*module, alias.name]) for alias in node.names]
    return found


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    """As `ast.walk`, without the expressions, which are most of a file and import nothing."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield child
            yield from _statements(child)
