"""Starts `refcrf serve` on a free port of the loopback interface."""

import http.client
import re
import subprocess
import sys
from contextlib import closing, contextmanager
from typing import NamedTuple
from urllib.parse import urlencode

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


class Answer(NamedTuple):
    status: int
    body: bytes
    headers: http.client.HTTPMessage


class Server(NamedTuple):
    process: subprocess.Popen
    port: int

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)

    def ask(self, path, body=None, headers=None):
        with closing(self.connect()) as connection:
            return ask(connection, path, body, headers)

    def submit(self, route, accept="application/xml", **fields):
        return self.ask(f"/api/{route}", urlencode(fields, doseq=True), FORM | {"Accept": accept})


def ask(connection, path, body=None, headers=None):
    body = body.encode() if isinstance(body, str) else body
    connection.request("GET" if body is None else "POST", path, body, headers or {})
    return answer(connection)


def answer(connection):
    response = connection.getresponse()
    return Answer(response.status, response.read(), response.headers)


@contextmanager
def serving(*arguments):
    command = [sys.executable, "-m", "refcrf", "serve", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            said = process.stderr.readline()
            port = re.search(r"http://127\.0\.0\.1:(\d+)", said)
            assert port, said
            yield Server(process, int(port[1]))
        finally:
            process.terminate()
        complaints = process.communicate(timeout=60)[1]
        assert complaints == "", complaints
        assert process.returncode == 0
