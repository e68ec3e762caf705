"""Asks Crossref's REST API for records: politely, and never for ever."""

import json
import re
import time
from importlib.metadata import version
from typing import Any
from urllib.parse import quote, urlencode, urljoin, urlsplit

import requests
from urllib3.exceptions import HTTPError

from refcrf.core.errors import RefcrfError
from refcrf.works.crossref.cache import Cache
from refcrf.works.crossref.pace import Pace, number_in

Json = dict[str, Any]

BASE = "https://api.crossref.org"
TIMEOUT = 20.0
BACK_OFF = 1.0, 2.0, 4.0
"""The seconds before each further try."""

_REST = 60
"""The seconds for which a failing service is left alone."""
_HITS = 5
_LONGEST_QUERY = 600
_LARGEST_REPLY = 32 << 20
_MOST_REDIRECTS = 3
_UNUSED = "reference", "abstract", "funder", "license", "link", "assertion"


class NoAnswerError(Exception):
    """The service did not say what it has. That is no evidence that it has nothing."""


class _PassingError(NoAnswerError):
    """Another try may succeed."""


class _SilenceError(_PassingError):
    """There was no reply at all."""


class Client:
    """Threads may share one."""

    def __init__(self, base: str | None = None, mailto: str | None = None) -> None:
        self.base = (base or BASE).rstrip("/")
        if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", self.base):
            raise RefcrfError(f"--lookup-url must be an http or https address, not {base}")
        if mailto is not None and not re.fullmatch(r"[!-~]+@[!-~]+\.[!-~]+", mailto):
            raise RefcrfError(f"--mailto must be your e-mail address, not {mailto}")
        self._parameters = {"mailto": mailto} if mailto else {}
        self._session, self._cache, self._pace = requests.Session(), Cache(), Pace()
        contact = f" (mailto:{mailto})" if mailto else ""
        self._session.headers["User-Agent"] = f"refcrf/{version('refcrf')}{contact}"
        self._session.headers["Accept"] = "application/json"
        self._answered = self._failed = self._unheard = 0
        self._resting_until, self._fault = 0.0, ""

    def search(self, reference: str) -> list[Json]:
        """The best few hits. The first is no match by itself."""
        query = urlencode({"query.bibliographic": reference[:_LONGEST_QUERY], "rows": _HITS})
        return self._records("search", f"{self.base}/works?{query}")

    def record(self, doi: str) -> Json | None:
        return next(iter(self._records("record", self._address(doi))), None)

    def agency(self, doi: str) -> str:
        """Who has registered a DOI, if anyone has."""
        found = self._records("record", f"{self._address(doi)}/agency")
        agency = found[0].get("agency") if found else None
        return str(agency.get("label", "")) if isinstance(agency, dict) else ""

    def remember(self, record: Json) -> None:
        """A DOI that was found is not asked for when a later run finds it in the file."""
        if self._cache.get(address := self._address(record["DOI"])) is None:
            self._cache.put(address, [record])

    def _address(self, doi: str) -> str:
        return f"{self.base}/works/{quote(doi.lower(), safe='')}"

    def _records(self, route: str, url: str) -> list[Json]:
        if (records := self._cache.get(url)) is None:
            records = self._with_retries(route, url)
            self._cache.put(url, records)
        return records

    def _with_retries(self, route: str, url: str) -> list[Json]:
        for pause in (*BACK_OFF, 0):
            if time.monotonic() < self._resting_until:
                raise NoAnswerError(self._fault)
            try:
                records = self._ask(route, url)
            except NoAnswerError as error:
                self._unheard = self._unheard + 1 if isinstance(error, _SilenceError) else 0
                if self._unheard > len(BACK_OFF):  # in any thread, so the service is down
                    self._rest(error)
                    raise
                if not (pause and isinstance(error, _PassingError)):
                    self._note_failure(error)
                    raise
                self._pace.pause(pause)
            else:
                self._answered, self._unheard = self._answered + 1, 0
                break
        return records

    def _note_failure(self, error: NoAnswerError) -> None:
        """Crossref asks a client to stop when a tenth of its requests fail."""
        self._failed += 1
        if self._failed > 2 and 9 * self._failed > self._answered:
            self._rest(error)

    def _rest(self, error: NoAnswerError) -> None:
        self._resting_until, self._fault = time.monotonic() + _REST, str(error)
        self._answered = self._failed = self._unheard = 0

    def _ask(self, route: str, url: str) -> list[Json]:
        for _ in range(_MOST_REDIRECTS):
            with self._pace.turn(route):
                response, body = self._get(url)
                self._pace.follow(route, response.headers)
            if not response.is_redirect:
                break
            url = urljoin(url, response.headers["location"])
            if urlsplit(url)[:2] != urlsplit(self.base)[:2]:
                raise NoAnswerError("it redirects to another server")
        status = response.status_code
        # A proxy or a mistyped --lookup-url also answers 404, but with a page.
        if status == 404 and route == "record" and b"<html" not in body[:500].lower():
            return []
        if status == 429 or status >= 500:
            self._pace.pause(number_in(response.headers.get("retry-after", "")))
            raise _PassingError(f"status {status}")
        if status != 200:
            raise NoAnswerError(f"status {status}")
        return _records_in(body, route)

    def _get(self, url: str) -> tuple[requests.Response, bytes]:
        """The time-out of `requests` holds for each read, so a trickle needs a deadline too."""
        deadline, body = time.monotonic() + TIMEOUT, bytearray()
        try:
            with self._session.get(
                url, params=self._parameters, timeout=TIMEOUT, stream=True, allow_redirects=False
            ) as response:
                while piece := response.raw.read1(1 << 16, decode_content=True):
                    body += piece
                    if time.monotonic() > deadline or len(body) > _LARGEST_REPLY:
                        raise _PassingError("its reply does not end")
        except requests.Timeout as error:
            raise _SilenceError("timed out") from error
        except requests.RequestException as error:
            raise _SilenceError("no connection") from error
        except HTTPError:
            raise _PassingError("its reply was cut short") from None
        return response, bytes(body)


def _records_in(body: bytes, route: str) -> list[Json]:
    try:
        message = json.loads(body)["message"]
        return [
            {key: value for key, value in record.items() if key not in _UNUSED}
            for record in (message["items"] if route == "search" else [message])
            if isinstance(record["DOI"], str)
        ]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise _PassingError("its reply is not Crossref's JSON") from None
