"""What a handler is given, and what its return or raise means for the job."""

import asyncio
import inspect
import json
import logging
import threading
from base64 import b64decode
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from .schema import GivenDuration, LeasedJob, Settlement

log = logging.getLogger("delayq")

_RESULT_BYTES = 4096
_ERROR_CHARACTERS = 1000


class Abort(threading.Event):
    """Is set once a job is no longer this worker's. What its handler then returns or raises is ignored."""

    reason: str | None = None
    """`job_cancelled`, `lease_lost` or `worker_stopped`."""


@dataclass(frozen=True, kw_only=True)
class RunningJob(LeasedJob):
    aborted: Abort = field(default_factory=Abort, repr=False)

    def json(self) -> Any:
        return json.loads(self.bytes())

    def bytes(self) -> bytes:
        return b64decode(self.body_base64) if self.body_base64 else (self.body or "").encode()


Handler: TypeAlias = Callable[[RunningJob], object]
"""Returning completes the job, with the value as its result. Raising fails the attempt."""


class Snooze(Exception):
    """Raise it to have the job wait, and use no attempt."""

    def __init__(self, delay: GivenDuration) -> None:
        super().__init__(delay)
        self.delay = delay


class PermanentError(Exception):
    """Raise it to make the job dead at once."""


def release(job: RunningJob, delay: GivenDuration = "0s") -> Settlement:
    return {"id": job.id, "lease_token": job.lease_token, "outcome": "release", "delay": delay}


def attempt(handler: Handler, job: RunningJob) -> Settlement:
    settlement: Settlement = {"id": job.id, "lease_token": job.lease_token, "outcome": "complete"}
    try:
        returned = handler(job)
        if inspect.iscoroutine(returned):
            returned = asyncio.run(returned)
        if isinstance(returned, Snooze | PermanentError):
            raise returned
    except Snooze as snooze:
        return release(job, snooze.delay)
    # SystemExit too, which would otherwise end the thread and leave the lease renewed for ever.
    except BaseException as error:
        if not job.aborted.is_set():
            log.exception("job %s failed", job.id)
        text = repr(error)[:_ERROR_CHARACTERS]
        return settlement | {"outcome": "fail", "error": text, "permanent": isinstance(error, PermanentError)}
    try:
        settlement["result"] = _result_of(returned)
    except Exception as error:
        # The work has been done, so failing the job would do it twice.
        log.error("job %s is done, but its result is not kept: %s", job.id, error)
    return settlement


def _result_of(value: object) -> str | None:
    if value is None:
        return None
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    if (size := len(text.encode())) > _RESULT_BYTES:
        raise ValueError(f"it has {size} bytes; the limit is {_RESULT_BYTES}")
    return text
