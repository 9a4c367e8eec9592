"""The files at the site's root, which belong to no one language."""

from pathlib import Path
from urllib.parse import urlsplit

from markupsafe import Markup

from smallsample.publish.assets import stylesheet
from smallsample.publish.edition import Edition
from smallsample.publish.leaderboards import boards_of
from smallsample.publish.pages import PAGES
from smallsample.publish.parts import Part, cached_part
from smallsample.publish.project import Project


def entrance_part(project: Project) -> Path:
    editions = [Edition(project, language) for language in project.options.languages]
    first, styles = editions[0], stylesheet(project)
    slugs = [post.slug for post in project.posts]

    def fill(part: Part) -> None:
        boards, seasons = boards_of(first.players), first.players.summary["seasons"]
        paths = [*PAGES, "players/", "leaderboards/", *(f"posts/{slug}/" for slug in slugs)]
        paths += [board.path(season) for season in seasons for board in boards]
        paths += [f"players/{player_id}/" for player_id in first.names]
        part.write("sitemap.xml", first.render("sitemap.xml", paths=paths))
        part.write("index.html", first.render("entrance.html", editions=editions))
        # The 404 page is served at any depth, so it loads nothing and its links are absolute.
        lost = first.render(
            "404.html",
            editions=editions,
            base=urlsplit(project.address).path,
            styles=Markup("\n".join(line for line in styles.splitlines() if "url(" not in line)),
        )
        part.path("404.html").write_text(lost, "utf-8")

    return cached_part(project.site, "entrance", [first.inputs, styles, slugs], fill)
