import subprocess
import threading
import time

import httpx
import pytest
from tests.support.sites import COMMAND, ENVIRONMENT, run, write

from smallsample.pipeline.serve import Server
from smallsample.project.site import Site


def client(address):
    return httpx.Client(base_url=address, trust_env=False)


def next_build_id(get, before):
    deadline = time.monotonic() + 60
    while (now := get("/.build-id").text) == before and time.monotonic() < deadline:
        time.sleep(0.02)
    return now


@pytest.fixture
def get(tmp_path):
    """A server that never builds."""
    write(tmp_path, "_quarto.yml", "smallsample: {}")
    write(tmp_path, "_site/assets/site.css", "/* built */")
    with Server(Site(tmp_path), 0) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        get = client(f"http://127.0.0.1:{server.server_port}").get
        unwatched = get("/.build-id").text
        threading.Thread(target=server.follow_live_assets, daemon=True).start()
        next_build_id(get, unwatched)
        yield get
        server.shutdown()


@pytest.mark.parametrize(
    ("source", "asset", "kind"),
    [("styles/99-own.css", "site.css", "text/css"), ("scripts/own.js", "own.js", "javascript")],
)
def test_a_style_or_script_shows_without_a_build(tmp_path, get, source, asset, kind):
    before = get("/.build-id").text
    write(tmp_path, f"site/{source}", "/* año */")
    assert next_build_id(get, before) != before
    reply = get(f"/assets/{asset}?query")
    assert reply.text.endswith("/* año */")
    assert kind in reply.headers["content-type"]


def test_the_last_good_styles_stand_while_the_settings_are_wrong(tmp_path, get):
    write(tmp_path, "_quarto.yml", "smallsample: {theme: 1}")
    assert get("/assets/site.css").text == "/* built */"


def test_served_assets_are_the_built_ones_and_links_have_the_port(team_site):
    unset = ("SMALLSAMPLE_URL", "GITHUB_REPOSITORY")
    variables = {name: value for name, value in ENVIRONMENT.items() if name not in unset}
    run(team_site, "copy", "site/scripts/main.js")
    command = [COMMAND, "serve", "--port", "0"]
    with subprocess.Popen(
        command, cwd=team_site, env=variables, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            builds = (line.split()[1] for line in server.stderr if line.startswith("Serving"))
            address = next(builds)
            get = client(address).get
            assert f"{address.replace('127.0.0.1', 'localhost')}en/" in get("/en/feed.xml").text
            before = get("/.build-id").text
            with (team_site / "site/scripts/main.js").open("a") as script:
                script.write("// Edited\n")
            shown = next_build_id(get, before)
            next(builds)
            # The page has shown the edit already, so the build must not reload it again.
            assert get("/.build-id").text == shown
            assets = team_site / "_site/assets"
            assert "// Edited" in (assets / "main.js").read_text()
            for file in [*assets.glob("*.css"), *assets.glob("*.js")]:
                assert get(f"/assets/{file.name}").content == file.read_bytes()
        finally:
            server.terminate()
