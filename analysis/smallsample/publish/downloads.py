"""A study's tables, as files that readers can download."""

from pathlib import Path

from smallsample.publish.exports import Exports
from smallsample.publish.parts import Part, cached_part
from smallsample.publish.project import Project


def download_part(project: Project, name: str) -> Path:
    exports = Exports(project.exports[name])

    def fill(part: Part) -> None:
        from smallsample.publish.spreadsheet import safe_csv

        for table in exports.columns:
            part.write(f"downloads/{name}/{table}.csv", safe_csv(exports.table(table)))

    return cached_part(project.site, f"downloads-{name}", exports.folder, fill)
