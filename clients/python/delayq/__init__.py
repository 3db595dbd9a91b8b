"""A client for DelayQ. The types of its requests and replies are in `delayq.schema`."""

from ._client import DelayQ, Enqueued, EnqueuedBatch, Receipt
from ._errors import DelayQError, RefusedError, UnavailableError
from ._handler import Handler, PermanentError, RunningJob, Snooze
from ._worker import Worker, WorkerOptions

__all__ = [
    "DelayQ",
    "DelayQError",
    "Enqueued",
    "EnqueuedBatch",
    "Handler",
    "PermanentError",
    "Receipt",
    "RefusedError",
    "RunningJob",
    "Snooze",
    "UnavailableError",
    "Worker",
    "WorkerOptions",
]
