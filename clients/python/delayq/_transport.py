import os
import socket
import ssl
import threading
import time
import weakref
from contextlib import suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from urllib.parse import urlsplit

from ._errors import UnavailableError, invalid

_MOST_IDLE = 16
# Well below the time after which the server, or a usual proxy, closes an idle connection.
_IDLE_SECONDS = 4


class Line:
    """Lets one thread end the call that another is waiting for."""

    def __init__(self) -> None:
        self.hung_up = threading.Event()
        self.socket: socket.socket | None = None

    def hang_up(self) -> None:
        self.hung_up.set()
        if in_use := self.socket:
            with suppress(OSError):
                in_use.shutdown(socket.SHUT_RDWR)


class Transport:
    """Sends single requests from any thread, over connections that it keeps open."""

    def __init__(self, url: str, token: str | None) -> None:
        self._url = urlsplit(url.rstrip("/"))
        if self._url.scheme not in ("http", "https") or not self._url.hostname or set(url) & set("@?#"):
            raise invalid("url", "must be like http://localhost:16996, with no password or query")
        self._tls = ssl.create_default_context() if self._url.scheme == "https" else None
        self._headers = {"Content-Type": "application/json"}
        if token:
            self._headers["Authorization"] = f"Bearer {token.strip()}"
        self._idle: list[tuple[HTTPConnection, int, float]] = []
        weakref.finalize(self, _close_all, self._idle)

    def send(
        self, method: str, path: str, body: bytes | None, timeout: float, line: Line, *, fresh: bool
    ) -> tuple[HTTPResponse, bytes]:
        connection = (None if fresh else self._take_idle()) or self._connect(timeout)
        line.socket = connection.sock
        try:
            if line.hung_up.is_set():
                raise ConnectionAbortedError("the client has hung up")
            connection.sock.settimeout(timeout)
            connection.request(method, self._url.path + path, body, self._headers)
            reply = connection.getresponse()
            content = reply.read()
        except (OSError, HTTPException) as error:
            connection.close()
            _close_all(self._idle)
            raise UnavailableError(f"{self._url.geturl()} did not answer: {error}") from error
        finally:
            line.socket = None
        if reply.will_close or line.hung_up.is_set() or len(self._idle) >= _MOST_IDLE:
            connection.close()
        else:
            self._idle.append((connection, os.getpid(), time.monotonic()))
        return reply, content

    def _take_idle(self) -> HTTPConnection | None:
        with suppress(IndexError):
            while True:
                connection, owner, since = self._idle.pop()
                # After a fork, parent and child would read each other's replies.
                if owner == os.getpid() and time.monotonic() - since < _IDLE_SECONDS:
                    return connection
                connection.close()
        return None

    def _connect(self, timeout: float) -> HTTPConnection:
        connection = (
            HTTPSConnection(self._url.netloc, timeout=timeout, context=self._tls)
            if self._tls
            else HTTPConnection(self._url.netloc, timeout=timeout)
        )
        try:
            connection.connect()
        except OSError as error:
            connection.close()
            failure = UnavailableError(f"{self._url.geturl()} did not answer: {error}")
            failure._never_sent = True
            raise failure from error
        return connection


def _close_all(idle: list[tuple[HTTPConnection, int, float]]) -> None:
    with suppress(IndexError):
        while True:
            idle.pop()[0].close()
