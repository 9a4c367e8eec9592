"""A loopback stand-in for SportsDataverse's releases, which can be told to misbehave."""

import hashlib
import io
import threading
from collections import defaultdict
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

RELEASES, STORAGE = "/releases/download/", "/storage/"


class ReleaseServer(ThreadingHTTPServer):
    """Use as a context manager. Like GitHub it redirects each download, and gives ETags.

    `faults[path]` lists what to do instead of the next replies: "stall", "cut", bytes to send as
    the file, or a (status, headers) pair. `replies` lists each (path, status) of the storage host.
    """

    def __init__(self, *seasons):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.base_url = f"http://127.0.0.1:{self.server_port}{RELEASES.rstrip('/')}"
        self.assets, self.faults, self.replies = {}, defaultdict(list), []
        self.closing = threading.Event()
        for season in seasons:
            self.publish(season.release())

    def publish(self, tables):
        for path, table in tables.items():
            table.write_parquet(content := io.BytesIO())
            self.assets[path] = content.getvalue()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path.startswith(RELEASES):
            self.reply(302, {"Location": self.path.replace(RELEASES, STORAGE)})
            return
        path = self.path.removeprefix(STORAGE)
        content, faults = self.server.assets.get(path), self.server.faults[path]
        tag = f'"{hashlib.sha256(content or b"").hexdigest()}"'
        match faults.pop(0) if faults else None:
            case "stall":
                self.reply(200, {"Content-Length": len(content)}, content[:10])
                self.server.closing.wait(30)
            case "cut":
                self.reply(200, {"Content-Length": len(content)}, content[: len(content) // 2])
            case bytes(other):
                self.reply(200, {"ETag": tag}, other)
            case (status, headers):
                self.reply(status, headers)
            case _ if content is None:
                self.reply(404, {})
            case _ if self.headers["If-None-Match"] == tag:
                self.reply(304, {})
            case _:
                self.reply(200, {"ETag": tag}, content)

    def reply(self, status, headers, body=b""):
        if self.path.startswith(STORAGE):
            self.server.replies.append((self.path.removeprefix(STORAGE), status))
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
