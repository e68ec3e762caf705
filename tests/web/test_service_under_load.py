"""Limits, slow clients, a full queue, shared batches and the end of the service."""

import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from helpers import BOOK, list_bibl
from serving import FORM, answer, serving
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

import refcrf
from refcrf.web.service import messages
from refcrf.web.service.queues import MAX_WAITING, Queue


@pytest.fixture(scope="module")
def server():
    with serving("--max-body", 1) as running:
        yield running


def begun(server, path, **headers):
    connection = server.connect()
    connection.putrequest("POST", path)
    for name, value in headers.items():
        connection.putheader(name.replace("_", "-"), value)
    connection.endheaders()
    return closing(connection)


def test_a_large_body_is_refused_before_it_is_sent_whole(server):
    with begun(server, "/annotate", Content_Length=1_000_001) as connection:
        assert answer(connection)[:2] == (
            413,
            b"the body is larger than the limit of 1,000,000 bytes\n",
        )
    with begun(server, "/parse", Transfer_Encoding="chunked") as connection:
        connection.send(b"100000\r\n" + b"a" * 0x100000 + b"\r\n")
        assert answer(connection).status == 413


def test_too_many_references(server):
    assert server.ask("/parse", "a\n" * 20_001).status == 413
    assert server.ask("/annotate", list_bibl(*"a" * 20_001)).status == 413
    assert server.ask("/api/processCitationList", "citations=a&" * 20_001, FORM).status == 413


def test_slow_and_vanished_clients_block_nobody(server):
    slow = [begun(server, "/parse", Content_Length=99) for _ in range(MAX_WAITING + 1)]
    assert server.submit("processCitation", citations=BOOK).status == 200
    for connection in slow:
        connection.thing.close()
    assert server.ask("/parse", BOOK).status == 200


def test_requests_that_share_a_batch_get_their_own_answers(server):
    def submit(number):
        text = [f"{BOOK} P. {number}.", f"———. {1900 + number}. Fords. Leiden: Brill.", "\0"][
            number % 3
        ]
        return server.submit("processCitation", "application/x-bibtex", citations=text)[:2]

    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(submit, range(90)))
    assert together == [submit(number) for number in range(90)]
    assert [(status, b"Colville" in body) for status, body in together[:3]] == [
        (200, True), (200, False), (400, False)
    ]  # fmt: skip


def test_sigterm_finishes_the_request_in_hand():
    source = list_bibl(*[BOOK] * 500)
    with serving() as server, begun(server, "/annotate", Content_Length=len(source)) as connection:
        connection.send(source[:100])
        assert server.ask("/api/isalive").status == 200
        server.process.terminate()
        time.sleep(0.5)
        connection.send(source[100:])
        assert answer(connection)[:2] == (200, refcrf.annotate(source).data)
        assert server.process.wait(60) == 0  # a second signal could kill it as it exits


def request_that_leaves(event):
    async def receive():
        await event.wait()
        return {"type": "http.disconnect"}

    return Request({"type": "http", "headers": []}, receive)


def in_a_loop(coroutine):
    with ThreadPoolExecutor(1) as thread:  # the browser's tests may hold this thread's loop
        thread.submit(asyncio.run, coroutine).result()


def test_the_queue_is_bounded_and_drops_the_jobs_of_clients_that_left():
    started, may_go_on, batches = threading.Event(), threading.Event(), []

    def work(jobs):
        started.set()
        may_go_on.wait(60)
        batches.append(jobs)
        return [-job for job in jobs]

    async def scenario():
        queue, never, now = Queue(work, at_once=MAX_WAITING), asyncio.Event(), asyncio.Event()

        def ask(job):
            return asyncio.create_task(
                queue.answer(request_that_leaves(now if job == 1 else never), job)
            )

        tasks = [ask(0)]
        await asyncio.to_thread(started.wait)
        tasks += map(ask, range(1, MAX_WAITING + 1))
        with pytest.raises(HTTPException, match="503"):
            await ask(99)
        now.set()
        with pytest.raises(ClientDisconnect):
            await tasks.pop(1)
        may_go_on.set()
        assert await asyncio.gather(*tasks) == [0, *range(-2, -MAX_WAITING - 1, -1)]

    in_a_loop(scenario())
    assert batches == [[0], list(range(2, MAX_WAITING + 1))]


def test_a_client_that_falls_silent_is_let_go(monkeypatch):
    async def scenario():
        with pytest.raises(HTTPException, match="408"):
            async with messages.Intake(100).body(request_that_leaves(asyncio.Event())):
                pass

    monkeypatch.setattr(messages, "SECONDS_OF_SILENCE", 0.01)
    in_a_loop(scenario())
