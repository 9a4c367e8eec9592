"""What a post shows of its study: charts, and each model's diagram, code and summary."""

import json
import re
from collections.abc import Callable

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from smallsample.figures.diagram import diagram_svg
from smallsample.inference import thresholds
from smallsample.publish.catalogue import Catalogue
from smallsample.publish.edition import Edition
from smallsample.publish.exports import Exports, Row
from smallsample.publish.parts import Part

FIGURE_WORD = re.compile("⟦(.*?)⟧")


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
        self._charts: dict[str, Row] = {}

    def chart(self, name: str, title: str, alt: str) -> str:
        figure = self.exports.figure(name)
        download = self._download_url(figure.pop("table"))

        def translate(word: re.Match[str]) -> str:
            return json.dumps(self.words.text(word[1], interval=thresholds.INTERVAL))[1:-1]

        self._charts[name] = json.loads(
            FIGURE_WORD.sub(translate, json.dumps(figure, ensure_ascii=False))
        )
        height = figure["layout"].get("height", 320)
        return self._block("chart", name=name, title=title, alt=alt, height=height, data=download)

    def diagram(self, fit: str, alt: str) -> str:
        svg = Markup(diagram_svg(self.exports.fit(fit)["graph"]))
        return self._block("diagram", svg=svg, alt=alt)

    def model_code(self, fit: str) -> str:
        code = highlight(self.exports.fit(fit)["code"], PythonLexer(), HtmlFormatter(nowrap=True))
        return self._block("model_code", code=Markup(code))

    def fit_summary(self, fit: str) -> str:
        return self._block("fit_summary", fit=self.exports.fit(fit))

    def write(self, part: Part, folder: str) -> None:
        """The files that the post's page loads, under its folder."""
        for name, figure in self._charts.items():
            part.write_json(f"{folder}figures/{name}.json", figure)

    def _block(self, template: str, **values: object) -> str:
        return self.edition.render(f"blocks/{template}.html", **values)
