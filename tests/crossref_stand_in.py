"""A stand-in for Crossref on the loopback address. The live service is never called.

It serves records in Crossref's shape, replays recorded replies, and has faults on request.
"""

import json
import math
import re
import threading
import time
from collections import Counter, defaultdict, deque
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, unquote, urlsplit

FAULTS = "slow", "trickle", "cut", "429", "503", "html"
PAGE = b"<html><body><h1>Please wait</h1></body></html>"
_TYPES = {
    "article-journal": "journal-article",
    "chapter": "book-chapter",
    "paper-conference": "proceedings-article",
    "book": "monograph",
    "thesis": "dissertation",
    "report": "report",
}


def record_of(item, prefix="10.5555/"):
    """A CSL item in Crossref's shape. Its DOI ends in its id."""
    title, _, subtitle = item["title"].replace("&", "&amp;").partition(": ")
    host = item.get("container-title") or item.get("event-title")
    record = {
        "DOI": prefix + item["id"],
        "type": _TYPES.get(item["type"], "other"),
        "title": [title],
        "subtitle": [subtitle] if subtitle else [],
        "container-title": [host.replace("&", "&amp;")] if host else [],
        "issued": item.get("issued", {"date-parts": [[None]]}),
        "publisher-location": item.get("publisher-place"),
        **{key: item.get(key) for key in ("volume", "issue", "page", "publisher")},
    }
    for role in "author", "editor":
        record[role] = [{"name": n["literal"]} if "literal" in n else n for n in item.get(role, ())]
    return {key: value for key, value in record.items() if value is not None}


def _words(value):
    return set(re.findall(r"\w+", json.dumps(value, ensure_ascii=False).lower()))


def _route(url):
    parts = urlsplit(url)
    return unquote(parts.path).lower(), parse_qs(parts.query).get("query.bibliographic", [""])[0]


class StandIn(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self, records=(), recorded=(), rate=1000, at_once=3):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.records = list(records)
        self.by_doi = {record["DOI"].lower(): record for record in self.records}
        self.by_word = defaultdict(list)
        for at, record in enumerate(self.records):
            for word in _words({key: record[key] for key in record.keys() - {"DOI"}}):
                self.by_word[word].append(at)
        self.replies = {_route(one["request"]["url"]): one["response"] for one in recorded}
        self.limits = {
            "x-rate-limit-limit": rate,
            "x-rate-limit-interval": "1s",
            "x-concurrency-limit": at_once,
        }
        self.agencies = {}
        self.faults = deque()
        """One for each of the next requests; None is a good reply."""
        self.delay = 1.0
        self.requests = []
        """The time, path and headers of each."""

    def handle_error(self, request, client_address):
        """Clients hang up on slow replies."""

    def reply(self, path):
        route, query = _route(path)
        if recorded := self.replies.get((route, query)):
            location = {k: v for k, v in (recorded["headers"] or {}).items() if k == "location"}
            return recorded["status"], recorded["body"], location
        doi = route.removeprefix("/works/")
        if route == "/works":
            return 200, {"status": "ok", "message": {"items": self.search(query)}}, {}
        if agency := self.agencies.get(doi.removesuffix("/agency") * doi.endswith("/agency")):
            return 200, {"message": {"DOI": doi, "agency": {"label": agency}}}, {}
        if doi in self.by_doi:
            return 200, {"status": "ok", "message": self.by_doi[doi]}, {}
        return 404, "Resource not found.", {}

    def search(self, query):
        """Like the service, it gives the nearest records however far they are."""
        scores = Counter()
        for word in sorted(_words(query)):
            found = self.by_word.get(word, ())
            if 0 < len(found) < 500:
                scores.update(dict.fromkeys(found, math.log(1 + len(self.records) / len(found))))
        return [self.records[at] for at, _ in scores.most_common(5)]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, fault = self.server, None
        server.requests.append((time.monotonic(), self.path, self.headers))
        with suppress(IndexError):
            fault = server.faults.popleft()
        status, body, headers = server.reply(self.path)
        body = (body if isinstance(body, str) else json.dumps(body)).encode()
        if fault in ("404", "429", "503", "html"):
            status, body = 200 if fault == "html" else int(fault), PAGE
        time.sleep(server.delay * (fault == "slow"))
        self.send_response(status)
        for name, value in {**server.limits, **headers, "content-length": len(body)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if fault == "trickle":
            for at in range(len(body)):
                self.wfile.write(body[at : at + 1])
                time.sleep(server.delay / 20)
        else:
            self.wfile.write(body[: len(body) // 2] if fault == "cut" else body)

    def log_message(self, *_):
        pass


@contextmanager
def serving(*arguments, **settings):
    with StandIn(*arguments, **settings) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
