import threading
from collections.abc import Callable
from contextlib import nullcontext
from datetime import timedelta
from queue import SimpleQueue
from typing import TypedDict

from ._connection import Connection, backoff
from ._errors import UnavailableError, invalid
from ._handler import Handler, RunningJob, attempt, log, release
from ._leases import Leases
from ._settler import Settler
from ._signals import stop_on_signal
from ._transport import Line
from ._wire import decode, seconds, topic_path
from .schema import Claim, GivenDuration, Settlement

_CLAIM_WAIT = 20
_LAST_CLAIM_WAIT = 0.5
_LAST_SETTLE_WAIT = 5


class WorkerOptions(TypedDict, total=False):
    concurrency: int
    """How many jobs run at once, each on a thread, from 1 to 1,000. 1 unless given."""
    lease: GivenDuration
    """How long the jobs of a worker that has crashed wait for another. 30s unless given."""
    grace: GivenDuration
    """How long a stop waits for handlers before it releases their jobs. 20s unless given."""
    name: str
    """What its jobs show as `held_by`."""
    signals: bool
    """Whether SIGTERM and SIGINT stop it, if it runs on the main thread. True unless given."""


class Worker:
    """Claims and runs the jobs of one topic."""

    def __init__(
        self,
        server: Connection,
        topic: str,
        handler: Handler,
        *,
        concurrency: int = 1,
        lease: GivenDuration = "30s",
        grace: GivenDuration = "20s",
        name: str | None = None,
        signals: bool = True,
    ) -> None:
        if not 1 <= concurrency <= 1000:
            raise invalid("concurrency", f"is {concurrency}; it must be from 1 to 1000")
        length = timedelta(seconds=seconds("lease", lease))
        self._server = server
        self._path = topic_path(topic)
        self._handler = handler
        self._concurrency = concurrency
        self._grace = seconds("grace", grace)
        self._signals = signals
        self._claim: Claim = {"wait": f"{_CLAIM_WAIT}s", "lease": length}
        if name:
            self._claim["worker"] = name
        self._leases = Leases(server, length, on_lost=self._count)
        self._settler = Settler(
            server, f"{self._path}/settle", on_sent=lambda sent: self._count(settling=-sent)
        )
        self._claimed: SimpleQueue[RunningJob | None] = SimpleQueue()
        self._line = Line()
        self._stopping = threading.Event()
        self._failure: Exception | None = None
        self._changed = threading.Condition()
        self._running = 0
        self._settling = 0

    def run(self) -> None:
        """Works until it is stopped. Raises if the server refuses its claims, as for a bad token."""
        with stop_on_signal(self.stop) if self._signals else nullcontext():
            # This thread only waits, so that a signal never finds it holding a lock that `stop` needs.
            _start(self._work).join()
        if self._failure:
            raise self._failure

    def stop(self) -> None:
        """Has `run` claim no more, let handlers finish within `grace`, release the other jobs and return."""
        self._stopping.set()
        self._count()

    def _work(self) -> None:
        for task in [self._settler.run, self._leases.run, *[self._run_jobs] * self._concurrency]:
            _start(task)
        claiming = _start(self._claim_jobs)
        self._stopping.wait()

        # Jobs may be on their way to us. Hanging up at once would leave them leased to nobody.
        claiming.join(_LAST_CLAIM_WAIT)
        self._line.hang_up()
        claiming.join(_LAST_CLAIM_WAIT)

        with self._changed:
            self._changed.wait_for(lambda: not self._leases.held(), self._grace)
            for job in self._leases.held():
                if self._leases.end(job, "worker_stopped"):
                    self._settle(release(job))
            if not self._changed.wait_for(lambda: self._settling == 0, _LAST_SETTLE_WAIT):
                log.error(
                    "stopped with %d outcomes not recorded, so their jobs may run again", self._settling
                )
        self._settler.close()
        self._leases.close()
        for _ in range(self._concurrency):
            self._claimed.put(None)

    def _claim_jobs(self) -> None:
        failures = 0
        while room := self._await_room():
            try:
                jobs = self._claim_up_to(room)
            except UnavailableError as error:
                if failures == 0 and not self._stopping.is_set():
                    log.warning("cannot claim jobs, and keeps trying: %s", error)
                self._stopping.wait(backoff(failures))
                failures += 1
            except Exception as error:
                self._failure = error
                self.stop()
            else:
                failures = 0
                self._hand_out(jobs)
                if not jobs:
                    # A server that is stopping answers at once.
                    self._stopping.wait(backoff(0))

    def _await_room(self) -> int:
        """How many jobs to claim, or 0 at a stop."""

        def room() -> int:
            # A slot is free while its last outcome is on the way, but outcomes must not pile up.
            return self._concurrency - self._running - max(0, self._settling - self._concurrency)

        with self._changed:
            self._changed.wait_for(lambda: self._stopping.is_set() or room() > 0)
            return 0 if self._stopping.is_set() else room()

    def _claim_up_to(self, room: int) -> list[RunningJob]:
        path, claim = f"{self._path}/claim", self._claim | {"max": room}
        timeout = self._server.timeout + _CLAIM_WAIT
        reply = self._server.call(
            "POST", path, claim, repeatable=True, timeout=timeout, retry_for=0, line=self._line
        )
        return [decode(RunningJob, job) for job in reply.json["jobs"]]

    def _hand_out(self, jobs: list[RunningJob]) -> None:
        with self._changed:
            for job in jobs:
                if self._stopping.is_set():
                    self._settle(release(job))
                else:
                    self._running += 1
                    self._leases.hold(job)
                    self._claimed.put(job)

    def _run_jobs(self) -> None:
        while job := self._claimed.get():
            settlement = attempt(self._handler, job)
            with self._changed:
                if self._leases.end(job):
                    self._settle(settlement)
                self._count(running=-1)

    def _settle(self, settlement: Settlement) -> None:
        self._count(settling=1)
        self._settler.settle(settlement)

    def _count(self, running: int = 0, settling: int = 0) -> None:
        with self._changed:
            self._running += running
            self._settling += settling
            self._changed.notify_all()


def _start(task: Callable[[], None]) -> threading.Thread:
    """On a daemon thread, so that a handler that never returns cannot keep the process alive."""
    thread = threading.Thread(target=task, name="delayq-worker", daemon=True)
    thread.start()
    return thread
