"""Everything that publishing starts from."""

from dataclasses import dataclass
from pathlib import Path

from smallsample.project.posts import Post
from smallsample.project.settings import Options, Settings
from smallsample.project.site import Site
from smallsample.publish.exports import Exports
from smallsample.publish.families import FAMILIES, LEAGUE_STUDY
from smallsample.publish.families.family import Family


@dataclass(frozen=True)
class Publication:
    site: Site
    settings: Settings
    address: str
    """Where the site is published, ending in a slash."""
    posts: list[Post]
    exports: dict[str, Exports]
    """By each post's folder name, and by the name of each family's study."""
    libraries: Path

    @property
    def options(self) -> Options:
        return self.settings.smallsample

    @property
    def public(self) -> bool:
        """Whether the site may be indexed and shared, and may list the worst."""
        chosen = self.options.public
        return bool(self.exports[LEAGUE_STUDY].data["credit"]) if chosen is None else chosen

    @property
    def families(self) -> list[Family]:
        """Those whose study the data can carry."""
        studied = (family for family in FAMILIES if family.study in self.exports)
        return [one for one in studied if one.needs in (None, *self.exports[one.study].columns)]
