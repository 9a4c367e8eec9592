"""The files that the package carries for sites.

The wheel's build reads this list before any dependency is installed, so it imports none.
"""

from collections.abc import Iterable
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
# A wheel holds the starter inside the package. A checkout is its own starter.
STARTER = PACKAGE / "starter" if (PACKAGE / "starter").is_dir() else PACKAGE.parents[1]

# Named one by one, because a checkout is also a site, with drafts and data of its owner's.
POSTS = [
    *("rookie-free-throws", "three-point-change", "skill-model", "warm-up"),
    *("backtest", "shot-difficulty", "team-luck", "playoffs"),
]
STUDIES = ["players", "player_warm_ups", *(slug.replace("-", "_") for slug in POSTS)]

OWNED = ["_quarto.yml", ".gitignore"]
"""A new site gets these, and they are its owner's from then on."""
DATA = ["data/tallies/**/*"]
TOOLING = ["Makefile", ".python-version", ".github/workflows/*", "setup/*"]
"""A new site gets these, and an upgrade replaces them."""
BUNDLED = [
    *("templates/**/*", "site/styles/**/*", "site/scripts/**/*", "site/quarto/*"),
    *("site/package*.json", "site/static/favicon.svg"),
    *(f"site/posts/{slug}/**/*" for slug in POSTS),
    *(f"analysis/studies/{name}.py" for name in STUDIES),
    "analysis/studies/scorers/*.csv",
]
"""These stay in the package, under a site's own files of the same names."""
CHECKOUT_ONLY = {
    *("setup/development.mk", "setup/requirements-dev.txt"),
    *("setup/wheel_hook.py", "setup/requirements-site.txt"),
}


def starter_files(patterns: Iterable[str] = (*OWNED, *DATA, *TOOLING, *BUNDLED)) -> dict[str, Path]:
    """By their names in a site."""
    found = {
        path.relative_to(STARTER).as_posix(): path
        for pattern in patterns
        for path in STARTER.glob(pattern)
        if path.is_file() and (path.name == pattern or not path.name.startswith("."))
    }
    return {name: found[name] for name in sorted(found.keys() - CHECKOUT_ONLY)}
