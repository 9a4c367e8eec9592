"""The site in one language: its words, its templates, and the way a page is written."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from babel import Locale
from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateSyntaxError
from markupsafe import Markup

from smallsample.errors import SmallSampleError
from smallsample.inference import thresholds
from smallsample.project.cache import fingerprint
from smallsample.project.console import debugging, place_of
from smallsample.publish.exports import Row
from smallsample.publish.families import LEAGUE_STUDY
from smallsample.publish.jinja import Templates, compiled_templates
from smallsample.publish.output.links import up_from
from smallsample.publish.output.parts import Part
from smallsample.publish.posts.frame import SLOTS, Frame
from smallsample.publish.publication import Publication
from smallsample.publish.scale import Scale
from smallsample.publish.text.catalogue import load_catalogue


class Edition:
    def __init__(self, publication: Publication, language: str) -> None:
        self.publication, self.language = publication, language
        self.league = publication.exports[LEAGUE_STUDY]
        gender = publication.options.gender or self.league.summary["gender"]
        self.catalogue = load_catalogue(publication.site, language, gender)
        name, text = self.league.summary["name"], self.catalogue.text
        peers = text("peers.team" if self.league.summary["one_team"] else "peers.league")
        self.the_league = text("league.named", name=name) if name else peers
        """As in a sentence: "the NBA", "the league" or "the team"."""
        self.catalogue.terms |= {
            "league": self.the_league,
            "peers": peers,
            "interval": thresholds.INTERVAL,
        }
        title = publication.options.title
        own = title if isinstance(title, str) else title.get(language)
        self.title = own or self.catalogue.text("site.title")
        self.full_title = f"{self.title} · {name}" if name else self.title

    @cached_property
    def source_line(self) -> str:
        """Whose data it is and how recent, as plain text."""
        return Markup(self.render("source_line.html")).striptags()

    @cached_property
    def inputs(self) -> str:
        """What every page depends on, for the key of a cached part."""
        publication = self.publication
        templates = publication.site.layers("templates")
        settings = publication.settings.model_dump()
        return fingerprint(
            self.language, publication.address, settings, templates, self.menu, self.league.version
        )

    @cached_property
    def menu(self) -> list[str]:
        families = [family.name for family in self.publication.families]
        return [*families, "compare", "is-it-real", *["posts"] * bool(self.publication.posts)]

    @cached_property
    def player_names(self) -> dict[str, str]:
        return dict(self.league.table("players").select("player_id", "name").iter_rows())

    @cached_property
    def team_pages(self) -> dict[str, Row]:
        """The `key` and `name` of each team that has a page, by its code."""
        return {row["team"]: row for row in self.league.optional_rows("teams")}

    @cached_property
    def templates(self) -> Environment:
        templates = Templates(
            loader=FileSystemLoader(self.publication.site.layers("templates")[::-1]),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            bytecode_cache=compiled_templates(self.publication.site, self.language),
        )
        formats = self.catalogue.formats
        templates.filters |= formats.filters | {"item_of": lambda key, mapping: mapping[key]}
        templates.globals |= {
            "t": self.catalogue.html,
            "language": self.language,
            "languages": {code: _own_name(code) for code in self.publication.options.languages},
            "families": [family.name for family in self.publication.families],
            "menu": self.menu,
            "site_title": self.title,
            "full_title": self.full_title,
            "the_league": self.the_league,
            "public": self.publication.public,
            "address": self.publication.address,
            "theme": self.publication.options.theme,
            "league": self.league.data | self.league.summary,
            "interval": thresholds.INTERVAL,
            "claim": thresholds.CLAIM,
            "shots": self.league.summary["shots"],
            "all_shots": self.league.summary["all_shots"],
            "team_pages": self.team_pages,
            "constants": thresholds,
            "formats": formats.named,
            "scale_for": Scale.around,
        }
        for family in self.publication.families:
            templates.globals |= family.names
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
            folders = self.publication.site.layers("templates")
            raise SmallSampleError(f"{place_of(error, source, *folders)}: {error}") from error


def _own_name(code: str) -> str:
    name = Locale.parse(code, sep="-").get_display_name() or code
    return name[0].upper() + name[1:]
