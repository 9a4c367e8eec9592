"""The site in one language: its words, its templates, and the way a page is written."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from babel import Locale
from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateSyntaxError

from smallsample.errors import SmallSampleError
from smallsample.inference import thresholds
from smallsample.project.cache import fingerprint
from smallsample.project.console import debugging, place_of
from smallsample.project.posts import PLAYERS
from smallsample.project.site import STARTER
from smallsample.publish.catalogue import load_catalogue
from smallsample.publish.exports import Exports
from smallsample.publish.frame import SLOTS, Frame
from smallsample.publish.links import up_from
from smallsample.publish.parts import Part
from smallsample.publish.project import Project
from smallsample.publish.scale import Scale


class Templates(Environment):
    """Jinja, with a mapping's keys found before its methods, which is also much faster."""

    def getattr(self, obj: Any, attribute: str) -> Any:
        if type(obj) is dict and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)


class Edition:
    def __init__(self, project: Project, language: str) -> None:
        self.project, self.language = project, language
        self.catalogue = load_catalogue(project.site, language)
        self.players = Exports(project.exports[PLAYERS])
        title = project.options.title
        own = title if isinstance(title, str) else title.get(language)
        self.title = own or self.catalogue.text("site.title")

    @cached_property
    def inputs(self) -> str:
        """What every page depends on, for the key of a cached part."""
        project = self.project
        templates = project.site.files("templates")
        settings = project.settings.model_dump()
        return fingerprint(self.language, project.address, settings, templates, self.players.folder)

    @cached_property
    def names(self) -> dict[str, str]:
        return dict(self.players.table("players").select("player_id", "name").iter_rows())

    @cached_property
    def templates(self) -> Environment:
        folders = [self.project.site.root / "templates", STARTER / "templates"]
        templates = Templates(
            loader=FileSystemLoader(folders),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        formats = self.catalogue.formats
        templates.filters |= formats.filters
        templates.globals |= {
            "t": self.catalogue.html,
            "language": self.language,
            "languages": {code: _own_name(code) for code in self.project.options.languages},
            "site_title": self.title,
            "address": self.project.address,
            "theme": self.project.options.theme,
            "league": self.players.summary,
            "interval": thresholds.INTERVAL,
            "claim": thresholds.CLAIM,
            "shots": self.players.summary["shots"],
            "constants": thresholds,
            "formats": formats.named,
            "scale_for": Scale.around,
        }
        return templates

    def render(self, template: str, /, **values: object) -> str:
        with self.explaining(template):
            return self.templates.get_template(template).render(values)

    def write_page(
        self, part: Part, frame: Frame, path: str, template: str, /, **values: object
    ) -> None:
        """Write `<language>/<path>index.html` from a template that fills each slot in turn."""
        folder = f"{self.language}/{path}"
        values |= {"path": path, "root": up_from(folder), "home": up_from(path) or "./"}
        text = self.render(template, **values)
        slots = dict(zip(SLOTS, text.split("<!--next slot-->"), strict=True))
        part.write(f"{folder}index.html", frame.fill(slots))

    @contextmanager
    def explaining(self, source: str) -> Iterator[None]:
        """Turn a failure in a template into one message with the file and the line."""
        try:
            yield
        except TemplateSyntaxError as error:
            place = f"{error.filename or source}, line {error.lineno}"
            raise SmallSampleError(f"{place}: {error.message}") from error
        except Exception as error:
            if debugging():
                raise
            folders = self.project.site.root / "templates", STARTER / "templates"
            raise SmallSampleError(f"{place_of(error, source, *folders)}: {error}") from error


def _own_name(code: str) -> str:
    name = Locale.parse(code, sep="-").get_display_name() or code
    return name[0].upper() + name[1:]
