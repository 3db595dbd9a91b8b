"""The Python client's worker. It takes the orders of a drain, and times it as trials.js does."""

import sys
import threading
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "clients/python"))
from delayq import DelayQ, RunningJob

BATCH = 1000


def fill(queue: DelayQ, jobs: int) -> None:
    for sent in range(0, jobs, BATCH):
        numbers = range(sent, min(jobs, sent + BATCH))
        queue.enqueue_all("bench", [{"body": str(number).ljust(100)} for number in numbers])


def drain(queue: DelayQ, jobs: int) -> float:
    seen: set[object] = set()
    all_started, began = threading.Event(), 0.0

    def handle(job: RunningJob) -> None:
        nonlocal began
        began = began or time.perf_counter()
        seen.add(job.id)
        if len(seen) == jobs:
            all_started.set()

    worker = queue.worker("bench", handle, concurrency=100)
    working = threading.Thread(target=worker.run, daemon=True)
    working.start()
    all_started.wait()
    while queue.topics.get("bench").counts.running:
        time.sleep(0.002)
    rate = jobs / (time.perf_counter() - began)
    worker.stop()
    working.join()
    return rate


for order in sys.stdin:
    figures: list[float] = []
    match order.split():
        case ["open", url, _]:
            client = DelayQ(url)
            client.topics.configure("bench", retention="0s")
        case ["fill", jobs, _]:
            fill(client, int(jobs))
        case ["drain", jobs]:
            figures.append(drain(client, int(jobs)))
    print("=", *figures, flush=True)
