"""Listens on loopback for the redirect that ends an OAuth sign-in (RFC 8252)."""

import socketserver
import threading
import time
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler

POLL_SECONDS = 0.1
READ_SECONDS = 10


class RedirectListener(socketserver.ThreadingTCPServer):
    """Takes a free port at once, and answers from `start` until `stop`."""

    daemon_threads, timeout = True, POLL_SECONDS

    def __init__(self, answer: Callable[[str], tuple[int, str]]) -> None:
        """`answer` is given a request's path and query, and returns the status and the text for the browser."""
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer, self.port = answer, self.server_address[1]
        self.answering, self._stopped = threading.Lock(), threading.Event()

    def start(self, seconds: float) -> None:
        threading.Thread(target=self._serve, args=(time.monotonic() + seconds,), name="sign-in", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def wait(self) -> None:
        """Returns when it has stopped, and the browser has its answer."""
        self._stopped.wait()
        with self.answering:
            return

    def _serve(self, deadline: float) -> None:
        with self:
            while not self._stopped.is_set() and time.monotonic() < deadline:
                self.handle_request()
        self.stop()


class _Handler(BaseHTTPRequestHandler):
    server: RedirectListener
    timeout = READ_SECONDS

    def do_GET(self) -> None:
        with self.server.answering:
            status, text = self.server.answer(self.path)
            self.send_response(status)
            self.send_header("Content-Type", "text/plain; charset=utf-8")
            self.send_header("X-Content-Type-Options", "nosniff")
            self.send_header("Cache-Control", "no-store")
            self.end_headers()
            self.wfile.write(text.encode())

    def log_message(self, *_: object) -> None:
        """Logs nothing, since the request line holds the authorisation code."""
