from collections.abc import Iterator
from typing import Unpack

from ._connection import Connection
from ._wire import segment, topic_path
from .schema import Count, Group, GroupChange


class Groups:
    def __init__(self, server: Connection) -> None:
        self._server = server

    def list(self, topic: str, *, prefix: str | None = None) -> Iterator[Group]:
        """Those that have an unfinished job or a setting."""
        return self._server.pages(f"{topic_path(topic)}/groups", "groups", Group, {"prefix": prefix})

    def get(self, topic: str, group: str) -> Group:
        return self._server.call("GET", _path(topic, group)).read(Group)

    def configure(self, topic: str, group: str, **settings: Unpack[GroupChange]) -> Group:
        """Changes the settings that are named. None clears one."""
        return self._server.call("PATCH", _path(topic, group), settings, repeatable=True).read(Group)

    def delete(self, topic: str, group: str) -> int:
        """Erases the group's jobs and settings, and counts the jobs."""
        return self._server.call("DELETE", _path(topic, group)).read(Count).count


def _path(topic: str, group: str) -> str:
    return f"{topic_path(topic)}/groups/{segment('group', group)}"
