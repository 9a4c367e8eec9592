"""Styles, scripts, fonts and browser libraries, copied into the site."""

import shutil
from pathlib import Path

from smallsample.publish.parts import Part, cached_part
from smallsample.publish.publication import Publication

PLOTLY = "plotly.js-basic-dist-min/plotly-basic.min.js"
# V8's hint to compile a script as it downloads, off the main thread, instead of call by call.
COMPILE_HINT = "//# allFunctionsCalledOnLoad\n"
LIBRARIES = {
    "fuse.js/dist/fuse.basic.min.mjs": "vendor",
    "katex/dist/katex.min.*": "vendor/katex",
    "katex/dist/fonts/*.woff2": "vendor/katex/fonts",
    "@fontsource-variable/inter/files/inter-latin*-wght-normal.woff2": "fonts",
    "@fontsource/source-serif-4/files/source-serif-4-latin*-600-normal.woff2": "fonts",
}


def stylesheet(publication: Publication) -> str:
    """The settings' colours, then every file in `site/styles/` in the order of their names."""
    theme = publication.options.theme
    pairs = {
        "accent": (theme.accent, theme.dark_accent),
        "contrast": (theme.contrast, theme.dark_contrast),
    }
    colours = "".join(
        f"--{name}:light-dark({light},{dark});--{name}-band:light-dark({light}30,{dark}40);"
        for name, (light, dark) in pairs.items()
    )
    files = publication.site.files("site/styles").values()
    return "\n".join([f":root{{{colours}}}", *(path.read_text("utf-8") for path in files)])


def asset_part(publication: Publication) -> Path:
    site, libraries, styles = publication.site, publication.libraries, stylesheet(publication)
    plotly = libraries / PLOTLY
    copies = {f"assets/{name}": path for name, path in site.files("site/scripts").items()}
    copies |= site.files("site/static")
    for pattern, folder in LIBRARIES.items():
        for path in libraries.glob(pattern):
            # Not every server knows that .mjs is JavaScript.
            copies[f"assets/{folder}/{path.name.replace('.mjs', '.js')}"] = path
    for licence in [*libraries.glob("*/LICENSE"), *libraries.glob("@*/*/LICENSE")]:
        copies[f"assets/vendor/licences/{licence.parent.name}.txt"] = licence

    def fill(part: Part) -> None:
        part.write("assets/site.css", styles)
        part.write(f"assets/vendor/{plotly.name}", COMPILE_HINT + plotly.read_text("utf-8"))
        for name, path in copies.items():
            shutil.copyfile(path, part.path(name))

    return cached_part(site, "assets", [styles, plotly, copies], fill)
