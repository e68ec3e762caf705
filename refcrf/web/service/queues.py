"""A bounded queue with a thread of its own, which takes what has arrived as one batch."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Generic, TypeVar

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from refcrf.web.service.messages import busy

MAX_WAITING = 64
_SECONDS_TO_GATHER = 0.015

Job = TypeVar("Job")
LongJob = Callable[[], Response]


def one_by_one(jobs: Sequence[LongJob]) -> list[Response]:
    return [job() for job in jobs]


class Queue(Generic[Job]):
    def __init__(self, work: Callable[[Sequence[Job]], list[Response]], at_once: int = 1) -> None:
        self.work, self.at_once = work, at_once
        self.waiting: deque[tuple[Job, Future[Response]]] = deque()
        self.thread = ThreadPoolExecutor(1)
        self.arrival = threading.Condition()
        self.expected = 1

    async def answer(self, request: Request, job: Job) -> Response:
        """The request's body must have been read. If its client leaves, the job is dropped."""
        if len(self.waiting) >= MAX_WAITING:
            raise busy()
        future: Future[Response] = Future()
        with self.arrival:
            self.waiting.append((job, future))
            self.arrival.notify()
        self.thread.submit(self._take_turn)
        done = asyncio.wrap_future(future)
        left: asyncio.Future[Any] = asyncio.ensure_future(request.receive())
        try:
            await asyncio.wait([done, left], return_when=asyncio.FIRST_COMPLETED)
            if not done.done() and left.result()["type"] == "http.disconnect":
                raise ClientDisconnect
            return await done
        finally:
            done.cancel()
            left.cancel()

    def _take_turn(self) -> None:
        if not self.waiting:
            return
        # A batch costs little more than one job, and clients that were just answered ask again.
        with self.arrival:
            self.arrival.wait_for(lambda: len(self.waiting) >= self.expected, _SECONDS_TO_GATHER)
        taken = [self.waiting.popleft() for _ in range(min(len(self.waiting), self.at_once))]
        if batch := [entry for entry in taken if entry[1].set_running_or_notify_cancel()]:
            self._run(batch)

    def _run(self, batch: list[tuple[Job, Future[Response]]]) -> None:
        try:
            responses = self.work([job for job, _ in batch])
        except Exception as error:
            if len(batch) == 1:
                batch[0][1].set_exception(error)
            else:  # one request's fault is not the others'
                for entry in batch:
                    self._run([entry])
        else:
            self.expected = min(len(batch) + len(self.waiting), self.at_once)
            for (_, future), response in zip(batch, responses, strict=True):
                future.set_result(response)
