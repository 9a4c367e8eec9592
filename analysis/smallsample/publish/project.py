"""Everything that publishing starts from."""

from dataclasses import dataclass
from pathlib import Path

from smallsample.project.posts import Post
from smallsample.project.settings import Options, Settings
from smallsample.project.site import Site


@dataclass(frozen=True)
class Project:
    site: Site
    settings: Settings
    address: str
    """Where the site is published, ending in a slash."""
    posts: list[Post]
    exports: dict[str, Path]
    """The study's folder for each post, and for the player pages."""
    libraries: Path

    @property
    def options(self) -> Options:
        return self.settings.smallsample
