"""Jinja as the site sets it up."""

from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache

from smallsample.project.site import Site, code_version


class Templates(Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """A mapping's keys come before its methods, so `row.items` may be a column."""
        if type(obj) is dict and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)


def compiled_templates(site: Site, language: str) -> FileSystemBytecodeCache:
    """By language and version, as Jinja formats a constant when it compiles it."""
    folder = site.cache.root / "templates" / language / code_version()
    folder.mkdir(parents=True, exist_ok=True)
    return FileSystemBytecodeCache(str(folder))
