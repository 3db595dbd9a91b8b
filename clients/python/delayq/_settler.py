from collections.abc import Callable
from queue import SimpleQueue

from ._connection import Connection
from ._errors import RefusedError
from ._handler import log
from ._transport import Line
from .schema import Settlement, SettlementReceipts

# So many of the longest results fit in a request, however they are escaped.
_BATCH = 500
_RETRY_SECONDS = 300


class Settler:
    """Sends outcomes. Those that come while a request is under way share the next one."""

    def __init__(self, server: Connection, path: str, on_sent: Callable[[int], None]) -> None:
        self._server = server
        self._path = path
        self._on_sent = on_sent
        self._waiting: SimpleQueue[Settlement | None] = SimpleQueue()
        self._line = Line()

    def settle(self, settlement: Settlement) -> None:
        self._waiting.put(settlement)

    def close(self) -> None:
        self._line.hang_up()
        self._waiting.put(None)

    def run(self) -> None:
        while not self._line.hung_up.is_set():
            taken = [self._waiting.get()]
            while len(taken) < _BATCH and not self._waiting.empty():
                taken.append(self._waiting.get())
            if batch := [settlement for settlement in taken if settlement]:
                self._send(batch)
                self._on_sent(len(batch))

    def _send(self, jobs: list[Settlement], may_mend: bool = True) -> None:
        try:
            reply = self._server.call(
                "POST", self._path, {"jobs": jobs}, repeatable=True, retry_for=_RETRY_SECONDS, line=self._line
            )
            for receipt in reply.read(SettlementReceipts).jobs:
                # After a lost reply, a refusal may only mean that the first copy was recorded.
                if not receipt.accepted and not reply.repeated:
                    log.warning("job %s was cancelled or lost before its outcome came", receipt.id)
        except Exception as error:
            # One bad outcome, such as a snooze for "soon", has the whole batch refused.
            bad_outcome = isinstance(error, TypeError) or (
                isinstance(error, RefusedError) and error.status == 400
            )
            if not (bad_outcome and may_mend):
                log.error("%d outcomes were not recorded, so their jobs may run again: %s", len(jobs), error)
            elif len(jobs) == 1:
                self._send([_mended(jobs[0], error)], may_mend=False)
            else:
                for job in jobs:
                    self._send([job])


def _mended(refused: Settlement, error: Exception) -> Settlement:
    bare: Settlement = {"id": refused["id"], "lease_token": refused["lease_token"], "outcome": "complete"}
    if refused["outcome"] == "complete":
        return bare
    return bare | {"outcome": "fail", "error": str(error), "permanent": refused.get("permanent", False)}
