from collections.abc import Sequence
from typing import Unpack

from . import schema
from ._connection import Connection
from ._wire import segment
from .schema import Job, NewSchedule, Schedule, ScheduleChange


class Schedules:
    def __init__(self, server: Connection) -> None:
        self._server = server

    def list(self) -> Sequence[Schedule]:
        return self._server.call("GET", "/v1/schedules").read(schema.Schedules).schedules

    def get(self, name: str) -> Schedule:
        return self._server.call("GET", _path(name)).read(Schedule)

    def save(self, name: str, **schedule: Unpack[NewSchedule]) -> Schedule:
        """Creates or replaces it."""
        return self._server.call("PUT", _path(name), schedule, repeatable=True).read(Schedule)

    def update(self, name: str, **change: Unpack[ScheduleChange]) -> Schedule:
        """Changes the fields that are named."""
        return self._server.call("PATCH", _path(name), change, repeatable=True).read(Schedule)

    def run(self, name: str) -> Job:
        """Makes one of its jobs now."""
        return self._server.call("POST", f"{_path(name)}/run").read(Job)

    def delete(self, name: str) -> None:
        self._server.call("DELETE", _path(name), repeatable=True)


def _path(name: str) -> str:
    return f"/v1/schedules/{segment('name', name)}"
