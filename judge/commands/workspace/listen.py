"""Receives problems from the browser extension, on loopback only."""

import threading
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

from judge.commands.workspace.companion import PORTS, CompanionProblem, read_message
from judge.commands.workspace.receiving import Received
from judge.model.errors import UsageError, describe_error
from judge.model.problem import MIB

MAX_MESSAGE_BYTES = 8 * MIB
_LOCAL_HOSTS = ("localhost", "127.0.0.1")
_EXTENSIONS = ("chrome-extension://", "moz-extension://", "safari-web-extension://")


Receive = Callable[[CompanionProblem], Received]


class Server(ThreadingTCPServer):
    """Takes problems by POST. `announce` gets each one, or the reason why it was refused."""

    allow_reuse_address = daemon_threads = True

    def __init__(
        self, receive: Receive, port: int, announce: Callable[[Received | str], None]
    ) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.receive, self.announce, self.writing = receive, announce, threading.Lock()

    def handle_error(self, request: object, client_address: object) -> None:
        self.announce("The connection was lost.")


def open_server(
    receive: Receive, port: int | None, announce: Callable[[Received | str], None]
) -> Server:
    """Listens on `port`, or else on the first free one of those that the extension uses."""
    for candidate in PORTS if port is None else (port,):
        try:
            return Server(receive, candidate, announce)
        except OSError as error:
            cause = error.strerror
    raise UsageError(f"Port {candidate} can't be used ({cause}); choose another with --port.")


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 10

    def do_POST(self) -> None:
        if refusal := self._refusal():
            self._refuse(*refusal)
            return
        try:
            problem = read_message(self.rfile.read(int(self.headers["Content-Length"])))
            with self.server.writing:
                self.server.announce(self.server.receive(problem))
        except UsageError as error:
            self._refuse(HTTPStatus.BAD_REQUEST, str(error))
        except OSError as error:
            self._refuse(HTTPStatus.INTERNAL_SERVER_ERROR, f"{describe_error(error)}.")
        else:
            self._reply(HTTPStatus.OK, "")

    def do_GET(self) -> None:
        self._reply(HTTPStatus.METHOD_NOT_ALLOWED, "This is judge; it takes problems by POST.")

    do_OPTIONS = do_GET  # with no CORS headers, a page's preflight fails

    def _refusal(self) -> tuple[HTTPStatus, str] | None:
        origin, length = self.headers["Origin"], self.headers["Content-Length"] or ""
        # A page can point its own domain at 127.0.0.1, but the Host header then gives it away.
        host = (self.headers["Host"] or "").partition(":")[0].lower()
        if host not in _LOCAL_HOSTS or (origin is not None and not origin.startswith(_EXTENSIONS)):
            return HTTPStatus.FORBIDDEN, "It came from a web page."
        if self.headers.get_content_type() != "application/json":
            return HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "It is not application/json."
        if not (length.isascii() and length.isdigit()):
            return HTTPStatus.LENGTH_REQUIRED, "It states no length."
        if len(length) > 12 or int(length) > MAX_MESSAGE_BYTES:
            return (
                HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
                f"It is over {MAX_MESSAGE_BYTES // MIB} MiB.",
            )
        return None

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        self.server.announce(reason)
        self._reply(status, reason)

    def _reply(self, status: HTTPStatus, text: str) -> None:
        body = text.encode(errors="replace")
        self.send_response(status)
        self.send_header("Content-Type", "text/plain; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Logs nothing: `announce` says what matters, and a request's text can't be trusted."""
