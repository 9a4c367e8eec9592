"""A local server for writing: it rebuilds on each edit and has open pages reload."""

import glob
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
from smallsample.pipeline.edits import edits, fits
from smallsample.project.address import repository_address
from smallsample.project.cache import Reads
from smallsample.project.settings import load_settings
from smallsample.project.site import SETTINGS_FILE, Site
from smallsample.publish.output.assets import stylesheet

log = logging.getLogger(__name__)

WATCHED = ("analysis", "data/tallies", "site", "templates")
SCRIPTS = "site/scripts"
LIVE = ("site/styles", SCRIPTS)
"""Served from their sources, so that an edit shows while the build is still catching up."""
INSIDE = {"names": "*", "contents": "**/*"}
"""What a study saw of a folder, by the way that it read it."""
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
        self.changed_at = time.time_ns()
        """Open pages reload when this moves."""

    def reload_pages(self) -> None:
        self.changed_at = time.time_ns()

    def follow_live_assets(self) -> None:
        for _ in edits(lambda: _under(self.site, LIVE)):
            self.reload_pages()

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
            self._reply(HTTPStatus.OK, str(self.server.changed_at).encode(), "text/plain")
        elif name and (content := self.server.live_asset(name)) is not None:
            self._reply(HTTPStatus.OK, content, self.guess_type(path))
        elif path.is_dir() and self.path.partition("?")[0].endswith("/"):
            self._page(path / "index.html")
        elif path.exists() and path.suffix != ".html":
            super().do_GET()
        else:
            self._page(path)

    def _page(self, page: Path) -> None:
        script = RELOAD.format(path=BUILD_ID_PATH, build_id=self.server.changed_at)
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
    for task in (server.serve_forever, server.follow_live_assets):
        threading.Thread(target=task, daemon=True).start()
    live, unseen = _under(site, LIVE), False
    for paths in edits(partial(_inputs, site)):
        unseen |= not (paths and all(fits(path, live) for path in paths))
        if not _rebuild(site, server.server_port):
            log.warning("The last good site stays up. Save a correction to build again.")
        elif unseen:
            server.reload_pages()
            unseen = False
        log.info("Serving http://127.0.0.1:%d/ (Ctrl+C stops)", server.server_port)


def _inputs(site: Site) -> list[Path]:
    """The site's sources, and the files anywhere that the last build's studies read."""
    root, reads = Path(glob.escape(str(site.root))), Reads()
    # Another build may be writing the list.
    with suppress(ValueError):
        reads = Reads.load(site.build)
    files = [root / SETTINGS_FILE, *(root / name for _, name in reads.states)]
    inside = [root / name / INSIDE[use] for use, name in reads.states if use in INSIDE]
    return [*_under(site, WATCHED), *files, *inside]


def _under(site: Site, folders: Iterable[str]) -> list[Path]:
    return [Path(glob.escape(str(site.root)), folder, "**/*") for folder in folders]


def _rebuild(site: Site, port: int) -> bool:
    address = repository_address(site.root, local=f"http://localhost:{port}/")
    # In a new process, so that edits to studies and to the package itself take effect.
    command = [sys.executable, "-m", "smallsample", "build"]
    variables = os.environ | {"SMALLSAMPLE_URL": address}
    return not subprocess.run(command, cwd=site.root, env=variables).returncode
