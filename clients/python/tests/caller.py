"""Makes the calls that a scenario sends, a line of JSON each, and prints what they give."""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import is_dataclass
from datetime import datetime, timedelta
from operator import attrgetter
from typing import Any

from delayq import DelayQ, DelayQError


def snake(name: str) -> str:
    return "from_" if name == "from" else re.sub("[A-Z]", lambda upper: f"_{upper[0].lower()}", name)


def camel(name: str) -> str:
    return re.sub("_(.?)", lambda after: after[1].upper(), name)


def to_native(value: Any) -> Any:
    match value:
        case {"$instant": text}:
            return datetime.fromisoformat(text)
        case {"$notAnInstant": _}:
            return datetime.fromisoformat("2030-01-31T09:00")
        case {"$bytes": numbers}:
            return bytes(numbers)
        case {"$duration": text}:
            return timedelta(minutes=int(text.removesuffix("m")))
        case dict():
            kept = [key for key in ("body", "headers") if key in value and "$bytes" not in value[key]]
            return {snake(key): item if key in kept else to_native(item) for key, item in value.items()}
        case list():
            return [to_native(item) for item in value]
    return value


def from_native(value: Any) -> object:
    if isinstance(value, datetime):
        return {"$instant": value.isoformat(timespec="milliseconds").replace("+00:00", "Z")}
    if isinstance(value, timedelta):
        minutes, rest = divmod(value, timedelta(minutes=1))
        return str(value) if rest else f"{minutes}m"
    if isinstance(value, Iterator):
        return list(value)
    assert is_dataclass(value)
    return {camel(name): item for name, item in vars(value).items() if item is not None}


url, token, options = sys.argv[1:]
queue = DelayQ(url, token=token, **to_native(json.loads(options)))
for line in sys.stdin:
    name, *words = to_native(json.loads(line))
    named = words.pop() if words and isinstance(words[-1], dict) else {}
    try:
        value = attrgetter(snake(name))(queue)(*words, **named)
        print(json.dumps({} if value is None else {"value": value}, default=from_native))
    except DelayQError as error:
        print(json.dumps({"error": {**vars(error), "name": type(error).__name__, "message": str(error)}}))
