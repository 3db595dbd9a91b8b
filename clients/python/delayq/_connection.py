import json
import random
import time
from collections.abc import Iterator, Mapping
from http.client import HTTPResponse
from itertools import count
from typing import Any, NamedTuple, TypeVar

from ._errors import DelayQError, RefusedError, UnavailableError
from ._transport import Line, Transport
from ._wire import decode, encode, query_of
from .schema import Problem

T = TypeVar("T")


class Reply(NamedTuple):
    status: int
    json: Any
    repeated: bool
    """Whether an earlier copy of the request may have taken effect."""

    def read(self, kind: type[T]) -> T:
        return decode(kind, self.json)


class Connection:
    """Sends calls to one server, and sends them again where that is safe."""

    def __init__(self, transport: Transport, timeout: float, retry_for: float) -> None:
        self._transport = transport
        self.timeout = timeout
        self._retry_for = retry_for

    def call(
        self,
        method: str,
        path: str,
        body: Mapping[str, object] | None = None,
        *,
        query: Mapping[str, object] | None = None,
        repeatable: bool = False,
        timeout: float | None = None,
        retry_for: float | None = None,
        line: Line | None = None,
    ) -> Reply:
        """A call that is neither a GET nor `repeatable` is sent again only if it never left."""
        path += query_of(query or {})
        content = None if body is None else json.dumps(encode(body), allow_nan=False).encode()
        deadline = time.monotonic() + (self._retry_for if retry_for is None else retry_for)
        line = line or Line()
        once = not repeatable and method != "GET"
        repeated = False
        failures = count()
        while True:
            try:
                # A kept connection may have been closed, which would look like a lost reply.
                reply, text = self._transport.send(
                    method, path, content, timeout or self.timeout, line, fresh=once
                )
                return Reply(reply.status, _json_of(reply, text), repeated)
            except UnavailableError as error:
                repeated |= not error._never_sent
                wait = backoff(next(failures))
                if (once and repeated) or time.monotonic() + wait > deadline or line.hung_up.wait(wait):
                    raise

    def pages(self, path: str, key: str, kind: type[T], query: Mapping[str, object]) -> Iterator[T]:
        """The items of a list, page after page."""
        after = None
        while True:
            page = self.call("GET", path, query={**query, "after": after}).json
            yield from (decode(kind, item) for item in page[key])
            if (after := page["next"]) is None:
                return


def backoff(failures: int) -> float:
    """Up to 2 s. It is random, so that clients that failed together do not all come back together."""
    return min(2, 0.05 * (1 << min(failures, 6))) * random.uniform(0.5, 1)


def _json_of(reply: HTTPResponse, text: bytes) -> Any:
    if reply.status >= 300:
        raise _error_of(reply, text)
    try:
        return json.loads(text) if text else None
    except ValueError as error:
        raise UnavailableError(f"the reply is not JSON: {text[:200]!r}", status=reply.status) from error


def _error_of(reply: HTTPResponse, text: bytes) -> DelayQError:
    passing = reply.status >= 500 or reply.status in (408, 429)
    kind = UnavailableError if passing else RefusedError
    if reply.headers.get_content_type() == "application/problem+json":
        problem = decode(Problem, json.loads(text))
        return kind(problem.detail, problem.code, problem.field, reply.status)
    # A proxy on the way answers in a form of its own.
    code = "unavailable" if passing else "unexpected_reply"
    return kind(f"HTTP {reply.status}: {text[:200]!r}", code, status=reply.status)
