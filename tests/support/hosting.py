"""A loopback server that behaves as GitHub Pages does: a sub-path, gzip, and 404.html."""

import gzip
import mimetypes
import threading
from contextlib import contextmanager, suppress
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit


@contextmanager
def hosted(folder, prefix="/small-sample/"):
    compressed = cache(lambda content: gzip.compress(content, 6))

    class Pages(BaseHTTPRequestHandler):
        def do_HEAD(self):
            path = unquote(urlsplit(self.path).path)
            file = folder / path.removeprefix(prefix).lstrip("/")
            file = file / "index.html" if path.endswith("/") else file
            found = path.startswith(prefix) and file.is_file()
            file = file if found else folder / "404.html"
            packed = compressed(file.read_bytes())
            self.send_response(200 if found else 404)
            self.send_header("Content-Type", mimetypes.guess_type(file)[0] or "text/plain")
            self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Length", str(len(packed)))
            self.end_headers()
            return packed

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def handle(self):
            # A browser hangs up on what it no longer needs.
            with suppress(ConnectionError):
                super().handle()

        def log_message(self, *_):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 64

    with Server(("127.0.0.1", 0), Pages) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}{prefix}"
        server.shutdown()
