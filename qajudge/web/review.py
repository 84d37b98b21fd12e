"""The review page's server. It listens on loopback and answers its own page only."""

import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from qajudge.errors import ConfigError, QAJudgeError
from qajudge.formats.codec import dumps
from qajudge.rows import JsonObject
from qajudge.web.desk import Action, Desk, StaleError

PAGES = Path(__file__).with_name("pages")
_FILES = {
    "/": ("review.html", "text/html"),
    "/review.js": ("review.js", "text/javascript"),
    "/row.js": ("row.js", "text/javascript"),
    "/list.js": ("list.js", "text/javascript"),
    "/base.css": ("base.css", "text/css"),
    "/review.css": ("review.css", "text/css"),
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_MOST_BYTES = 2**16


class ReviewServer(ThreadingHTTPServer):
    def __init__(self, desk: Desk, port: int) -> None:
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise ConfigError(
                f"Cannot use port {port}: {error.strerror}. Choose another."
            ) from None
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.hosts = [f"{host}:{self.server_port}" for host in ("127.0.0.1", "localhost")]
        self._desk = desk
        self._lock = threading.Lock()

    def act(self, route: str, action: Action) -> JsonObject | None:
        with self._lock:
            return self._desk.act(route, action)


class _Handler(BaseHTTPRequestHandler):
    server: ReviewServer

    def do_GET(self) -> None:
        if not self._is_ours():
            self.send_error(HTTPStatus.FORBIDDEN)
        elif self.path in _FILES:
            name, kind = _FILES[self.path]
            self._send(HTTPStatus.OK, (PAGES / name).read_bytes(), kind)
        else:
            self.send_error(
                HTTPStatus.NO_CONTENT if self.path == "/favicon.ico" else HTTPStatus.NOT_FOUND
            )

    def do_POST(self) -> None:
        # No other site can send JSON here without asking first, and it is never allowed to.
        if not self._is_ours() or self.headers.get_content_type() != "application/json":
            self.send_error(HTTPStatus.FORBIDDEN)
            return
        try:
            size = int(self.headers.get("Content-Length", 0))
            action = Action.model_validate_json(
                self.rfile.read(size if 0 < size <= _MOST_BYTES else 0)
            )
            state = self.server.act(self.path, action)
        except (ValidationError, ValueError):
            state = None
        except StaleError as error:
            self._send(HTTPStatus.CONFLICT, dumps({"error": str(error)}))
            return
        except (OSError, QAJudgeError) as error:
            self._send(HTTPStatus.INSUFFICIENT_STORAGE, dumps({"error": str(error)}))
            return
        self._send(
            HTTPStatus.OK if state else HTTPStatus.BAD_REQUEST,
            dumps(state or {"error": "a bad request"}),
        )

    def _is_ours(self) -> bool:
        """The Host check stops a site that points its own name at this machine."""
        host = self.headers.get("Host")
        return host in self.server.hosts and self.headers.get("Origin") in (None, f"http://{host}")

    def _send(self, status: HTTPStatus, body: bytes, kind: str = "application/json") -> None:
        self.send_response(status)
        described = {"Content-Type": f"{kind}; charset=utf-8", "Content-Length": str(len(body))}
        for name, value in (_HEADERS | described).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not news."""
