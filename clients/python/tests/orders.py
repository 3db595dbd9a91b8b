import sys

from delayq import DelayQ

url, token = sys.argv[1:]


def close(order: int) -> None:
    print("Closing order", order)


queue = DelayQ(url, token=token)
queue.enqueue("orders", id="order-42", delay="30m", body={"order": 42})
queue.work("orders", lambda job: close(job.json()["order"]), concurrency=16)
