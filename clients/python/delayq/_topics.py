from collections.abc import Sequence
from typing import TypedDict, Unpack

from . import schema
from ._connection import Connection
from ._wire import topic_path
from .schema import Count, GivenDuration, State, Topic, TopicChange


class Selection(TypedDict, total=False):
    """Narrows a call to some of a topic's jobs."""

    id_prefix: str
    host: str
    group: str


class Topics:
    def __init__(self, server: Connection) -> None:
        self._server = server

    def list(self) -> Sequence[Topic]:
        return self._server.call("GET", "/v1/topics").read(schema.Topics).topics

    def get(self, topic: str) -> Topic:
        return self._server.call("GET", topic_path(topic)).read(Topic)

    def configure(self, topic: str, **settings: Unpack[TopicChange]) -> Topic:
        """Changes the settings that are named. None clears one."""
        return self._server.call("PATCH", topic_path(topic), settings, repeatable=True).read(Topic)

    def redrive(
        self,
        topic: str,
        *,
        spread: GivenDuration | None = None,
        retrying: bool = False,
        **selection: Unpack[Selection],
    ) -> int:
        """Retries the dead jobs, or else those that are `retrying`, and counts them."""
        query = {**selection, "spread": spread, "retrying": retrying}
        return self._server.call("POST", f"{topic_path(topic)}/redrive", query=query).read(Count).count

    def purge(self, topic: str, state: State, **selection: Unpack[Selection]) -> int:
        """Erases the jobs in a state, or in "all", and counts them."""
        query = {**selection, "state": state}
        return self._server.call("POST", f"{topic_path(topic)}/purge", query=query).read(Count).count

    def delete(self, topic: str) -> int:
        """Erases the topic's jobs, groups and settings, and counts the jobs."""
        return self._server.call("DELETE", topic_path(topic)).read(Count).count
