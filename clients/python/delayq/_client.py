import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TypeVar, Unpack
from uuid import uuid4

from . import schema
from ._connection import Connection
from ._errors import RefusedError
from ._groups import Groups
from ._handler import Handler
from ._schedules import Schedules
from ._topics import Selection, Topics
from ._transport import Transport
from ._wire import job_path, seconds, topic_path
from ._worker import Worker, WorkerOptions
from .schema import GivenDuration, GivenFollower, Job, NewJob, State

_Given = TypeVar("_Given", NewJob, GivenFollower)
_LONGEST_WAIT = 30


@dataclass(frozen=True, kw_only=True)
class Enqueued(Job):
    created: bool | None
    """None if a reply was lost, and the id may have been taken by this very call."""


@dataclass(frozen=True, kw_only=True)
class Receipt:
    id: str | None
    created: bool | None
    out_of_scope: bool | None = None
    warnings: schema.Warnings | None = None
    topic: str | None = None
    """Only a follower's has it."""


@dataclass(frozen=True)
class EnqueuedBatch:
    jobs: list[Receipt]
    follower: Receipt | None


class DelayQ:
    """A client for one DelayQ server. Threads may share it, and it needs no closing."""

    def __init__(
        self,
        url: str,
        *,
        token: str | None = None,
        timeout: GivenDuration = "10s",
        retry_for: GivenDuration = "30s",
    ) -> None:
        self._server = Connection(
            Transport(url, token), seconds("timeout", timeout), seconds("retry_for", retry_for)
        )
        self.topics = Topics(self._server)
        self.groups = Groups(self._server)
        self.schedules = Schedules(self._server)

    def enqueue(self, topic: str, **job: Unpack[NewJob]) -> Enqueued:
        """Stores a job, unless its id is taken."""
        path = f"{topic_path(topic)}/jobs"
        reply = self._server.call("POST", path, _with_id(job), repeatable=not _is_debounced(job))
        reply.json["created"] = _was_created(reply.status == 201, job.get("id") is None, reply.repeated)
        return reply.read(Enqueued)

    def enqueue_all(
        self, topic: str, jobs: Iterable[NewJob], *, then: GivenFollower | None = None
    ) -> EnqueuedBatch:
        """Stores up to 1,000 jobs, and with `then` a follower that runs when all of them are finished."""
        given = list(jobs)
        batch: schema.Batch = {"jobs": [_with_id(job) for job in given]}
        if then is not None:
            # The server knows a batch again by its jobs' ids, so only an empty one needs an id for this.
            batch["then"] = then if given else _with_id(then)
        repeatable = not any(map(_is_debounced, given))
        reply = self._server.call("POST", f"{topic_path(topic)}/batch", batch, repeatable=repeatable)
        stored = reply.read(schema.BatchReceipts)

        def receipt(told: schema.BatchReceipt | schema.FollowerReceipt, id_is_new: bool) -> Receipt:
            return Receipt(**vars(told) | {"created": _was_created(told.created, id_is_new, reply.repeated)})

        new_ids = [job.get("id") is None for job in given]
        return EnqueuedBatch(
            list(map(receipt, stored.jobs, new_ids)),
            receipt(stored.then, (then or {}).get("id") is None and all(new_ids)) if stored.then else None,
        )

    def work(self, topic: str, handler: Handler, **options: Unpack[WorkerOptions]) -> None:
        """Runs the topic's jobs that have no URL, until SIGTERM or SIGINT."""
        self.worker(topic, handler, **options).run()

    def worker(self, topic: str, handler: Handler, **options: Unpack[WorkerOptions]) -> Worker:
        """A worker that you run and stop yourself."""
        return Worker(self._server, topic, handler, **options)

    def get(self, topic: str, id: str) -> Job | None:
        try:
            return self._server.call("GET", job_path(topic, id)).read(Job)
        except RefusedError as error:
            if error.code == "job_not_found":
                return None
            raise

    def wait(self, topic: str, id: str, *, up_to: GivenDuration = "30s") -> Job:
        """The job once it is finished, or as it is after `up_to`."""
        deadline = time.monotonic() + seconds("up_to", up_to)
        while True:
            wait = max(0, min(_LONGEST_WAIT, deadline - time.monotonic()))
            query, timeout = {"wait": timedelta(seconds=wait)}, self._server.timeout + wait
            job = self._server.call("GET", job_path(topic, id), query=query, timeout=timeout).read(Job)
            if job.state not in ("delayed", "ready", "running") or time.monotonic() >= deadline:
                return job
            # A server that is stopping answers at once.
            time.sleep(0.05)

    def list(
        self,
        topic: str,
        *,
        state: State | None = None,
        retrying: bool = False,
        **selection: Unpack[Selection],
    ) -> Iterator[schema.JobSummary]:
        query = {**selection, "state": state, "retrying": retrying}
        return self._server.pages(f"{topic_path(topic)}/jobs", "jobs", schema.JobSummary, query)

    def replace(self, topic: str, id: str, /, **job: Unpack[NewJob]) -> Job:
        """Creates the job, or replaces it in any state."""
        return self._server.call("PUT", job_path(topic, id), job).read(Job)

    def move(self, topic: str, id: str, *, if_state: State | None = None, **to: Unpack[schema.Move]) -> Job:
        """Gives a waiting job a new time."""
        return self._server.call("PATCH", job_path(topic, id), to, query={"ifState": if_state}).read(Job)

    def cancel(self, topic: str, id: str, *, if_state: State | None = None) -> schema.CancelledJob:
        path, query = f"{job_path(topic, id)}/cancel", {"ifState": if_state}
        return self._server.call("POST", path, query=query, repeatable=not if_state).read(schema.CancelledJob)

    def retry(self, topic: str, id: str, *, if_state: State | None = None) -> Job:
        """Runs the job now, even if it is finished."""
        return self._server.call("POST", f"{job_path(topic, id)}/retry", query={"ifState": if_state}).read(
            Job
        )

    def delete(self, topic: str, id: str, *, if_state: State | None = None) -> None:
        """Cancels and erases the job, which frees its id."""
        self._server.call("DELETE", job_path(topic, id), query={"ifState": if_state})

    def advance_clock(self, by: GivenDuration) -> datetime:
        """Moves the clock of a server that has `--test-clock`, and gives its new time."""
        return self._server.call("POST", "/v1/clock", {"advance": by}).read(schema.Clock).now


def _is_debounced(job: NewJob | GivenFollower) -> bool:
    return job.get("debounce") is not None


def _with_id(job: _Given) -> _Given:
    """A debounced job gets none: with a new id each time it would absorb nothing, so it must be refused."""
    named = job.copy()
    if job.get("id") is None and not _is_debounced(job):
        named["id"] = str(uuid4())
    return named


def _was_created(says_so: bool, id_is_new: bool, repeated: bool) -> bool | None:
    if says_so or not repeated:
        return says_so
    return True if id_is_new else None
