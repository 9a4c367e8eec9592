"""A family is a set of pages alike: a study, a key for each page, and a template."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from smallsample.publish.cards.card import Card
from smallsample.publish.exports import Exports, Row
from smallsample.publish.output.parts import Part
from smallsample.publish.text.catalogue import Catalogue

INDEX = ""
"""The key of the page at the family's own address."""


@dataclass(frozen=True)
class Family:
    name: str
    """Its folder under each language. The menu calls it `nav.<name>`."""
    study: str
    """A script in `analysis/studies/`, which families may share. It is titled `methods.<study>`."""
    pages: Callable[[Exports], Iterable[tuple[str, Row]]]
    """Each page's key, with the values for its template."""
    template: str
    index_template: str | None = None
    """For the index, where it is not a page like the others."""
    write_data: Callable[[Part, Exports], None] | None = None
    """Writes the files that all languages share, such as those that scripts load."""
    side_studies: tuple[str, ...] = ()
    """Scripts that run beside its study. Their tables and fits count as that study's."""
    card: Callable[[Row, Catalogue], Card | None] | None = None
    """The picture for sharing a page, from its values. Without one it has the site's."""
    needs: str | None = None
    """A table that the study may not export, without which there is no such family."""
    names: Mapping[str, object] = field(default_factory=dict)
    """What it lends to every template, such as a way to link to its pages."""

    def path(self, key: str = INDEX) -> str:
        return f"{self.name}/" if key == INDEX else f"{self.name}/{key}/"

    def template_of(self, key: str) -> str:
        return self.index_template if key == INDEX and self.index_template else self.template
