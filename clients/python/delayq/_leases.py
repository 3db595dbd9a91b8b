import threading
from collections.abc import Callable
from datetime import timedelta

from ._connection import Connection
from ._errors import DelayQError
from ._handler import RunningJob, log
from ._wire import job_path
from .schema import Extension

# A renewal is also how a cancel is heard of, so even a long lease is renewed this often.
_LONGEST_INTERVAL = 5
_RENEWALS_AT_ONCE = 8


class Leases:
    """Keeps jobs this worker's until they are ended, and aborts the handlers of those that it cannot keep."""

    def __init__(self, server: Connection, length: timedelta, on_lost: Callable[[], None]) -> None:
        self._server = server
        self._length = length
        self._on_lost = on_lost
        self._held: dict[int, RunningJob] = {}
        self._closed = threading.Event()

    def hold(self, job: RunningJob) -> None:
        self._held[id(job)] = job

    def held(self) -> list[RunningJob]:
        return list(self._held.copy().values())

    def end(self, job: RunningJob, abort_reason: str | None = None) -> bool:
        """A handler's return, a lost lease and a stop may race. This is true for the first alone."""
        if self._held.pop(id(job), None) is None:
            return False
        if abort_reason:
            job.aborted.reason = abort_reason
            job.aborted.set()
        return True

    def close(self) -> None:
        self._closed.set()

    def run(self) -> None:
        while not self._closed.wait(min(self._length.total_seconds() / 3, _LONGEST_INTERVAL)):
            jobs = self.held()
            # Not an executor, which refuses work once the main thread has ended.
            threads = [
                threading.Thread(target=self._renew_all, args=[jobs[n::_RENEWALS_AT_ONCE]], daemon=True)
                for n in range(min(len(jobs), _RENEWALS_AT_ONCE))
            ]
            for thread in threads:
                thread.start()
            for thread in threads:
                thread.join()

    def _renew_all(self, jobs: list[RunningJob]) -> None:
        for job in jobs:
            if id(job) in self._held:
                self._renew(job)

    def _renew(self, job: RunningJob) -> None:
        path = f"{job_path(job.topic, job.id)}/extend"
        extension: Extension = {"lease_token": job.lease_token, "lease": self._length}
        try:
            self._server.call(
                "POST", path, extension, repeatable=True, timeout=_LONGEST_INTERVAL, retry_for=0
            )
        except DelayQError as error:
            if error.status != 409:
                # The handler goes on: even a lease that has ended can be renewed, unless another has the job.
                log.warning("the lease on job %s was not renewed: %s", job.id, error)
            elif self.end(job, error.code):
                self._on_lost()
