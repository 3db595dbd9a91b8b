"""A worker whose jobs say what their handler does. A line of input lets those that hold go on."""

import json
import os
import sys
import threading

from delayq import DelayQ, PermanentError, RunningJob, Snooze

url, token, topic, options = sys.argv[1:]
released = threading.Event()


def say(*words: object) -> None:
    os.write(1, f"{' '.join(map(str, words))}\n".encode())


def await_input() -> None:
    if os.read(0, 1):
        released.set()


def hold(job: RunningJob) -> str:
    say("holding", job.id)
    while not released.is_set():
        if job.aborted.wait(0.01):
            say("aborted", job.id, job.aborted.reason)
            break
    return "held"


async def later(value: object) -> object:
    return value


def handle(job: RunningJob) -> object:
    say("started", job.id)
    if job.body_base64:
        return later(list(job.bytes()))
    match job.json():
        case ["return", value]:
            return value
        case ["returnNoJson"]:
            return object()
        case ["snooze", delay]:
            raise Snooze(delay)
        case ["fail", text]:
            raise KeyError(text)
        case ["failForGood", text]:
            raise PermanentError(text)
        case ["throwNoError", text]:
            sys.exit(text)
        case ["hang"]:
            return threading.Event().wait()
    return hold(job)


threading.Thread(target=await_input, daemon=True).start()
DelayQ(url, token=token).work(topic, handle, **json.loads(options))
