"""A local server for writing: it rebuilds on each edit and has open pages reload."""

import logging
import subprocess
import sys
import threading
import time
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from smallsample.errors import SmallSampleError
from smallsample.project.cache import fingerprint
from smallsample.project.site import SETTINGS_FILE, Site

log = logging.getLogger(__name__)

WATCHED = (SETTINGS_FILE, "analysis", "data/tallies", "site", "templates")
LOOK_EVERY = 0.4
BUILD_ID_PATH = "/.build-id"
RELOAD = """<script>setInterval(async () => {{
  const latest = await fetch("{path}").then((reply) => reply.text(), () => "");
  if (latest && latest !== "{build_id}") location.reload();
}}, 500)</script></body>"""


class Server(ThreadingHTTPServer):
    build_id = "0"
    """Changes with each successful build."""


class Pages(SimpleHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        path = Path(self.translate_path(self.path))
        if self.path == BUILD_ID_PATH:
            self._reply(HTTPStatus.OK, self.server.build_id)
        elif path.is_dir() and not self.path.partition("?")[0].endswith("/"):
            super().do_GET()
        elif (page := path / "index.html" if path.is_dir() else path).suffix == ".html":
            self._page(page)
        elif path.is_file():
            super().do_GET()
        else:
            self._page(path)

    def _page(self, page: Path) -> None:
        status = HTTPStatus.OK if page.is_file() else HTTPStatus.NOT_FOUND
        page = page if page.is_file() else Path(self.directory) / "404.html"
        html = page.read_text("utf-8") if page.is_file() else "<body>Not built yet.</body>"
        script = RELOAD.format(path=BUILD_ID_PATH, build_id=self.server.build_id)
        self._reply(status, html.replace("</body>", script))

    def _reply(self, status: HTTPStatus, text: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_: Any) -> None:
        """Requests would bury the build's messages."""


def serve_site(site: Site, port: int) -> None:
    try:
        server = Server(("127.0.0.1", port), partial(Pages, directory=str(site.output)))
    except OSError as error:
        raise SmallSampleError(
            f"Port {port}: {error.strerror}. Choose another with --port."
        ) from error
    threading.Thread(target=server.serve_forever, daemon=True).start()
    built = None
    while True:
        # An editor may replace a file between its listing and its reading.
        with suppress(FileNotFoundError):
            if (inputs := fingerprint([site.root / name for name in WATCHED])) != built:
                built = inputs
                _rebuild(site, server)
        time.sleep(LOOK_EVERY)


def _rebuild(site: Site, server: Server) -> None:
    # In a new process, so that edits to studies and to the package itself take effect.
    if subprocess.run([sys.executable, "-m", "smallsample", "build"], cwd=site.root).returncode:
        log.warning("The last good site stays up. Save a correction to build again.")
    else:
        server.build_id = str(time.time_ns())
    log.info("Serving http://127.0.0.1:%d/ (Ctrl+C stops)", server.server_port)
