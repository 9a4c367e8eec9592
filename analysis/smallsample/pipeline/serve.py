"""A local server for writing: it rebuilds on each edit and has open pages reload."""

import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from smallsample.errors import SmallSampleError
from smallsample.project.address import repository_address
from smallsample.project.cache import Reads, file_state, file_times, fingerprint
from smallsample.project.settings import load_settings
from smallsample.project.site import SETTINGS_FILE, Site
from smallsample.publish.output.assets import stylesheet

log = logging.getLogger(__name__)

WATCHED = ("analysis", "data/tallies", "site", "templates")
SCRIPTS = "site/scripts"
LIVE = ("site/styles", SCRIPTS)
"""Served from their sources, so that an edit shows while the build is still catching up."""
LOOK_EVERY = 0.2
BUILD_ID_PATH = "/.build-id"
RELOAD = """<script>setInterval(async () => {{
  const latest = await fetch("{path}").then((reply) => reply.text(), () => "");
  if (latest && latest !== "{build_id}") location.reload();
}}, 150)</script></body>"""


class Server(ThreadingHTTPServer):
    # A page asks for all its scripts at once, and a refused connection is retried a second later.
    request_queue_size = 64

    def __init__(self, site: Site, port: int) -> None:
        super().__init__(("127.0.0.1", port), partial(Pages, directory=str(site.output)))
        self.site = site
        self.built_from = ""
        """The state at the last good build of all that is not live."""

    def build_id(self) -> str:
        """Changes when open pages are out of date."""
        return fingerprint(self.built_from, _states(self.site, LIVE))

    def live_asset(self, name: str) -> bytes | None:
        """What the next build will write to `assets/<name>`, if it is a style or a script."""
        # Where the sources are at fault the last good file stands, and the build says why.
        with suppress(SmallSampleError, OSError, UnicodeError):
            if name == "site.css":
                return stylesheet(self.site, load_settings(self.site).smallsample.theme).encode()
            if script := self.site.files(SCRIPTS).get(name):
                return script.read_bytes()
        return None


class Pages(SimpleHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        path, assets = Path(self.translate_path(self.path)), self.server.site.output / "assets"
        name = path.relative_to(assets).as_posix() if path.is_relative_to(assets) else None
        if self.path == BUILD_ID_PATH:
            self._reply(HTTPStatus.OK, self.server.build_id().encode(), "text/plain")
        elif name and (content := self.server.live_asset(name)) is not None:
            self._reply(HTTPStatus.OK, content, self.guess_type(path))
        elif path.is_dir() and not self.path.partition("?")[0].endswith("/"):
            super().do_GET()
        elif (page := path / "index.html" if path.is_dir() else path).suffix == ".html":
            self._page(page)
        elif path.is_file():
            super().do_GET()
        else:
            self._page(path)

    def _page(self, page: Path) -> None:
        script = RELOAD.format(path=BUILD_ID_PATH, build_id=self.server.build_id())
        status = HTTPStatus.OK if page.is_file() else HTTPStatus.NOT_FOUND
        page = page if page.is_file() else Path(self.directory) / "404.html"
        html = page.read_text("utf-8") if page.is_file() else "<body>Not built yet.</body>"
        self._reply(status, html.replace("</body>", script).encode(), "text/html")

    def _reply(self, status: HTTPStatus, content: bytes, kind: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def handle(self) -> None:
        # A page that reloads hangs up on what it was still loading.
        with suppress(ConnectionError):
            super().handle()

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_: Any) -> None:
        """Requests would bury the build's messages."""


def serve_site(site: Site, port: int) -> None:
    try:
        server = Server(site, port)
    except OSError as error:
        raise SmallSampleError(
            f"Port {port}: {error.strerror}. Choose another with --port."
        ) from error
    threading.Thread(target=server.serve_forever, daemon=True).start()
    seen = None
    while True:
        states, read = _states(site, WATCHED), _other_inputs(site)
        if (states, read) != seen:
            seen = states, read
            if _rebuild(site, server.server_port):
                live = tuple(f"{folder}/" for folder in LIVE)
                rest = {name: state for name, state in states.items() if not name.startswith(live)}
                server.built_from = fingerprint(rest, read)
            else:
                log.warning("The last good site stays up. Save a correction to build again.")
            log.info("Serving http://127.0.0.1:%d/ (Ctrl+C stops)", server.server_port)
        time.sleep(LOOK_EVERY)


def _states(site: Site, names: Iterable[str]) -> dict[str, tuple[int, int]]:
    """The size and time of each file under these folders."""
    return {
        f"{name}/{below}": state
        for name in names
        for below, state in file_times(site.root / name).items()
    }


def _other_inputs(site: Site) -> list[str]:
    """The states of the settings, and of the files anywhere that the last build's studies read."""
    states = [file_state("file", str(site.root / SETTINGS_FILE))]
    # Another build may be writing the list.
    with suppress(ValueError):
        states += Reads.load(site.build).now().states.values()
    return states


def _rebuild(site: Site, port: int) -> bool:
    address = repository_address(site.root, local=f"http://localhost:{port}/")
    # In a new process, so that edits to studies and to the package itself take effect.
    command = [sys.executable, "-m", "smallsample", "build"]
    variables = os.environ | {"SMALLSAMPLE_URL": address}
    return not subprocess.run(command, cwd=site.root, env=variables).returncode
