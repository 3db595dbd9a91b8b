"""How values are written in requests and read from replies."""

import re
from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints
from urllib.parse import quote, urlencode

from ._errors import invalid
from .schema import GivenDuration

T = TypeVar("T")

# These hold the user's own data, in which no name means anything to DelayQ.
_OPAQUE = {"body", "headers", "passrule", "result"}
_UNITS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": 86400}
_PART = re.compile(r"(\d+(?:\.\d+)?)(ms|[smhd])")


def encode(value: object, field: str = "") -> Any:
    if field in _OPAQUE or isinstance(value, str | int | None):
        return value
    if isinstance(value, datetime):
        if value.utcoffset() is None:
            raise invalid(field, f"is {value}, which has no time zone; give it a tzinfo")
        return value.astimezone(UTC).isoformat()
    if isinstance(value, timedelta):
        return f"{-(-value // timedelta(milliseconds=1))}ms"
    if isinstance(value, Mapping):
        return dict(_encode_field(_camel(name), item) for name, item in value.items())
    if isinstance(value, Sequence):
        return [encode(item, field) for item in value]
    return value


def _encode_field(name: str, value: object) -> tuple[str, object]:
    if name == "body" and isinstance(value, bytes | bytearray):
        return "bodyBase64", b64encode(value).decode()
    return name, encode(value, name)


def decode(kind: type[T], value: object) -> T:
    """Leaves out the fields that a later server has added."""
    return cast(T, _reader(cast(Any, kind))(value))


@cache
def _reader(kind: Any) -> Callable[[Any], object]:
    if kind is datetime:
        return datetime.fromisoformat
    if kind is timedelta:
        return lambda text: timedelta(seconds=_sum_of_parts(text))
    if get_origin(kind) is UnionType:
        return _reader(next(each for each in get_args(kind) if each is not NoneType))
    if get_origin(kind) is Sequence:
        return lambda items: list(map(_reader(get_args(kind)[0]), items))
    if isinstance(kind, type) and is_dataclass(kind):
        hints = get_type_hints(kind)
        known = {_camel(field.name): (field.name, hints[field.name]) for field in fields(kind)}
        return lambda given: kind(
            **{known[key][0]: _reader(known[key][1])(item) for key, item in given.items() if key in known}
        )
    return lambda value: value


@lru_cache(maxsize=512)
def _camel(name: str) -> str:
    return re.sub(r"_(.?)", lambda match: match[1].upper(), name)


def topic_path(topic: str) -> str:
    return f"/v1/topics/{segment('topic', topic)}"


def job_path(topic: str, id: str) -> str:
    return f"{topic_path(topic)}/jobs/{segment('id', id)}"


def segment(field: str, name: str) -> str:
    # A proxy may drop such segments, so a call for a job would reach its topic.
    if name in ("", ".", ".."):
        raise invalid(field, f'is "{name}", which cannot be one')
    return quote(str(name), safe="")


def query_of(parameters: Mapping[str, object]) -> str:
    given = {
        name: str(value).lower() if isinstance(value, bool) else value
        for name, value in encode(parameters).items()
        if value is not None
    }
    # DelayQ reads a plus as a plus, so a space must not become one.
    return f"?{urlencode(given, quote_via=quote)}" if given else ""


def seconds(field: str, duration: GivenDuration) -> float:
    """Reads a duration that the client itself must count."""
    text = str(encode(duration))
    if not text or _PART.sub("", text) or _sum_of_parts(text) > _UNITS["d"]:
        raise invalid(field, f'is "{duration}"; it must be like 500ms, 30s or 1h30m, and at most 1d')
    return _sum_of_parts(text)


def _sum_of_parts(text: str) -> float:
    return sum(float(count) * _UNITS[unit] for count, unit in _PART.findall(text))
