"""The site's one settings file, `_quarto.yml`."""

import re
from typing import Annotated, Any, Literal

from babel import localedata
from pydantic import AfterValidator, Field

from smallsample.project.site import SETTINGS_FILE, Site
from smallsample.project.validation import Typed, parse_mapping, validated

RELEASES = "https://github.com/sportsdataverse/sportsdataverse-data/releases/download"


def matching(pattern: str, allowed: str) -> AfterValidator:
    def check(value: str) -> str:
        if not re.fullmatch(pattern, value):
            raise ValueError(f"Allowed: {allowed}")
        return value

    return AfterValidator(check)


def _known_languages(codes: list[str]) -> list[str]:
    known = all(localedata.exists(code.replace("-", "_")) for code in codes)
    if not (codes and known and len(set(codes)) == len(codes)):
        raise ValueError("Allowed: one or more language codes, each once, such as en, es or pt-BR")
    return codes


type Address = Annotated[str, matching(r"https?://[^\s/?#]+[^\s?#]*", "an http or https address")]
# The installer would read anything else as an option, a comment or a path.
type Package = Annotated[str, matching(r"[A-Za-z0-9].*", "a package's name, as in seaborn>=0.13")]
type Colour = Annotated[str, matching(r"#[0-9a-fA-F]{6}", 'a quoted colour such as "#0b6e99"')]


class Theme(Typed):
    mode: Literal["auto", "light", "dark"] = "auto"
    accent: Colour = "#0b63b6"
    contrast: Colour = "#b8480b"
    dark_accent: Colour = "#6db3f7"
    dark_contrast: Colour = "#f7a160"


class Options(Typed):
    title: str | dict[str, str] = Field(default_factory=dict)
    url: Address | None = None
    languages: Annotated[list[str], AfterValidator(_known_languages)] = Field(default=["en", "es"])
    league: str | None = None
    """The one that `fetch` downloads, where the tallies name none yet."""
    gender: Literal["masculine", "feminine"] | None = None
    """Of the players, where the table of leagues does not say."""
    public: bool | None = None
    """Whether the players are public figures. They are if the data comes from a league's feed."""
    short_names: bool = False
    hide: list[str | int] = Field(default_factory=list)
    """Players to leave out of the site, by name or id."""
    leave_out: list[str] = Field(default_factory=list)
    """Bundled posts, by their folders' names."""
    packages: list[Package] = Field(default_factory=list)
    """What the site's own studies need, as pip names it."""
    theme: Theme = Theme()
    seed: int = Field(default=1, ge=0, lt=2**31)
    fetch_url: Address = RELEASES


class Settings(Typed):
    smallsample: Options = Options()
    project: dict[str, Any] = Field(default_factory=dict)
    format: dict[Literal["html"], dict[str, Any]] = Field(default_factory=dict)


def load_settings(site: Site) -> Settings:
    text = (site.root / SETTINGS_FILE).read_text("utf-8-sig")
    return validated(Settings, parse_mapping(text, SETTINGS_FILE), SETTINGS_FILE)
