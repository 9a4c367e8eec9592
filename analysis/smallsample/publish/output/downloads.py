"""A study's tables, as files that readers can download."""

from pathlib import Path

from smallsample.publish.output.parts import Part, cached_part
from smallsample.publish.output.spreadsheet import safe_csv
from smallsample.publish.publication import Publication


def download_part(publication: Publication, name: str) -> Path:
    exports = publication.exports[name]

    def fill(part: Part) -> None:
        for table in exports.columns:
            part.write(f"downloads/{name}/{table}.csv", safe_csv(exports.table(table)))

    return cached_part(publication.site, f"downloads-{name}", exports.version, fill)
