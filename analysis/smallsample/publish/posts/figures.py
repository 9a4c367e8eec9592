"""What a post shows of its study: charts, and each model's diagram, code and summary."""

import html
import json
import re
from collections.abc import Callable
from functools import cached_property

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from smallsample.errors import SmallSampleError
from smallsample.figures.bundles import bundle_for
from smallsample.figures.diagram import diagram_svg
from smallsample.inference import thresholds
from smallsample.publish.edition import Edition
from smallsample.publish.exports import Exports, Row
from smallsample.publish.families import players
from smallsample.publish.output.parts import Part
from smallsample.publish.text.catalogue import Catalogue

FIGURE_WORD = re.compile("⟦(.*?)⟧")
ID_COLUMNS = ("player_id", "team")


def exported_figures(exports: Exports) -> list[Row]:
    return [exports.figure(path.stem) for path in sorted(exports.folder.glob("figures/*.json"))]


class PostFigures:
    def __init__(
        self,
        edition: Edition,
        exports: Exports,
        words: Catalogue,
        download_url: Callable[[str], str],
    ) -> None:
        self.edition, self.exports, self.words = edition, exports, words
        self._download_url = download_url
        self._files: dict[str, str] = {}

    @cached_property
    def _bundle(self) -> str:
        return bundle_for(exported_figures(self.exports))

    def chart(self, name: str, title: str, alt: str, note: str = "", find: str = "") -> str:
        """`find` is the word that is said of whoever a reader finds, filled from their row."""
        figure = self.exports.figure(name)
        table, picture = figure.pop("table"), figure.get("picture")
        if find:
            figure["find"] = self._findable(name, figure, self.exports.rows(table), find)
        if picture:
            self._files[f"{name}.svg"] = self._translated(picture["svg"], html.escape)
        else:
            self._files[f"{name}.json"] = self._translated(
                json.dumps(figure, ensure_ascii=False, separators=(",", ":")),
                lambda text: json.dumps(text, ensure_ascii=False)[1:-1],
            )
        return self._block(
            "chart",
            name=name,
            title=title,
            alt=alt,
            note=note,
            picture=picture,
            height=figure.get("layout", {}).get("height"),
            bundle=self._bundle,
            findable=len(figure.get("find", ())),
            study=self.exports.data,
            data=self._download_url(table),
        )

    def _translated(self, text: str, escape: Callable[[str], str]) -> str:
        return FIGURE_WORD.sub(
            lambda word: escape(self.words.text(word[1], interval=thresholds.INTERVAL)), text
        )

    def _findable(self, name: str, figure: Row, rows: list[Row], sentence: str) -> list[Row]:
        ids = {str(key) for trace in figure.get("data", []) for key in trace.get("ids", [])}
        column = next((key for key in ID_COLUMNS if rows and key in rows[0]), None)
        by_id = {str(row[column]): row for row in rows} if column else {}
        if not ids or ids - by_id.keys():
            raise SmallSampleError(
                f"To find a name in the figure '{name}', give its points `ids` that are all in "
                f"its table's column {' or '.join(ID_COLUMNS)}."
            )
        has_page = self.edition.player_names if column == "player_id" else {}
        return [
            {
                "id": key,
                "label": row.get("name") or has_page.get(key, key),
                "detail": row.get("team") or "",
                "sentence": self._sentence(sentence, row),
                "address": f"../../{players.FAMILY.path(key)}" if key in has_page else None,
            }
            for key, row in by_id.items()
            if key in ids
        ]

    def _sentence(self, key: str, row: Row) -> str:
        """The word `key`, or `key.guess` where there is one and that is the row's evidence."""
        graded = f"{key}.{row.get('evidence')}"
        values = {"interval": thresholds.INTERVAL} | row
        return self.words.text(graded if graded in self.words.messages else key, **values)

    def diagram(self, fit: str, alt: str) -> str:
        graph = self.exports.fit(fit)["graph"]
        nodes = [
            node
            | {
                "symbol": self._word("symbol", node["name"], ""),
                "distribution": self._word("distribution", node["distribution"]),
                "dims": [self._word("dim", dim) for dim in node["dims"]],
            }
            for node in graph["nodes"]
        ]
        sizes = {self._word("dim", dim): size for dim, size in graph["sizes"].items()}
        svg = Markup(diagram_svg(graph | {"nodes": nodes, "sizes": sizes}))
        return self._block("diagram", svg=svg, alt=alt)

    def model_code(self, fit: str, data: bool = False) -> str:
        """With `data`, the code also holds the fit's data, and samples."""
        script = self.exports.fit(fit)["code_with_data" if data else "code"]
        if not script:
            raise SmallSampleError(
                f"The {'data' if data else 'model'} of the fit '{fit}' holds a value that is too "
                "large, or of too rare a kind, to be shown as code that runs."
            )
        code = highlight(script, PythonLexer(), HtmlFormatter(nowrap=True))
        return self._block("model_code", code=Markup(code), with_data=data)

    def fit_summary(self, fit: str) -> str:
        rows = []
        for row in self.exports.fit(fit)["summary"]:
            name = row["parameter"].partition("[")[0]
            symbol = self._word("symbol", name, "").partition("_")
            meaning = self._word("meaning", row["parameter"], self._word("meaning", name, ""))
            rows.append(row | {"symbol": symbol, "meaning": meaning})
        return self._block("fit_summary", fit={"summary": rows}, in_post=True)

    def _word(self, kind: str, name: str, default: str | None = None) -> str:
        """The post's word for a name in a model, if it has one."""
        if f"{kind}.{name}" in self.words.messages:
            return self.words.text(f"{kind}.{name}")
        return name if default is None else default

    def write(self, part: Part, folder: str) -> None:
        """The files that the post's page loads, under its folder."""
        for name, text in self._files.items():
            part.write(f"{folder}figures/{name}", text)

    def _block(self, template: str, **values: object) -> str:
        return self.edition.render(f"blocks/{template}.html", **values)
