"""Requests to Crossref, against the stand-in."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from crossref_stand_in import FAULTS, record_of, serving

from refcrf import RefcrfError
from refcrf.works.crossref import client
from refcrf.works.crossref.client import Client, NoAnswerError

RECORD = record_of({"id": "a<1>#?", "type": "book", "title": "Tides"})


@pytest.fixture
def service():
    with serving([RECORD]) as server:
        yield server


def test_search_and_record(service):
    crossref = Client(service.url)
    assert crossref.search("Tides & rows=1") == [RECORD]
    assert crossref.record("10.5555/A<1>#?") == RECORD
    assert crossref.record("10.5555/none") is None
    assert service.requests[0][1] == "/works?query.bibliographic=Tides+%26+rows%3D1&rows=5"


def test_an_address_is_sent_only_if_given(service):
    Client(service.url).search("one")
    Client(service.url, "desk@example.org").search("two")
    (_, first, headers), (_, second, _) = service.requests
    assert "mailto" not in first + str(headers)
    assert second.endswith("&mailto=desk%40example.org")


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_tried_again(service, fault, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT", 0.4)
    service.faults.append(fault)
    assert Client(service.url).search("Tides") == [RECORD]
    assert len(service.requests) > 1


@pytest.mark.parametrize("fault", ["404", "html", "503"])
def test_a_lasting_fault_is_no_answer_and_is_not_kept(service, fault):
    service.faults.extend([fault] * 4)
    with pytest.raises(NoAnswerError):
        Client(service.url).record(RECORD["DOI"])
    service.faults.clear()
    assert Client(service.url).record(RECORD["DOI"]) == RECORD


def test_a_failing_service_is_left_alone_but_the_cache_still_answers(service):
    crossref = Client(service.url)
    crossref.search("Tides")
    service.faults.extend(["503"] * 99)
    for number in range(10):
        with pytest.raises(NoAnswerError, match="503"):
            crossref.search(str(number))
    assert len(service.requests) == 1 + 3 * 4
    assert crossref.search("Tides") == [RECORD]


def test_a_silent_service_is_given_up_at_once(service, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT", 0.05)
    service.faults.extend(["slow"] * 99)
    crossref = Client(service.url)
    for query in "abc":
        with pytest.raises(NoAnswerError, match="timed out"):
            crossref.search(query)
    assert len(service.requests) <= 4


def test_nothing_is_asked_twice_until_it_is_old_or_damaged(service, tmp_path):
    def requests_after_a_run():
        assert Client(service.url).record("10.5555/none") is None
        return len(service.requests)

    assert [requests_after_a_run(), requests_after_a_run()] == [1, 1]
    (file,) = tmp_path.rglob("*.json")
    os.utime(file, (0, 0))
    assert requests_after_a_run() == 2
    file.write_text("[{")
    assert requests_after_a_run() == 3


def test_threads_keep_to_the_stated_rate():
    with serving(rate=20) as service, ThreadPoolExecutor(3) as pool:
        list(pool.map(Client(service.url).search, "abcdef"))
    # The first reply comes before the second request leaves, so no delay can shorten this.
    assert service.requests[-1][0] - service.requests[0][0] >= 4 / 20


def test_a_redirect_stays_on_the_server(service):
    def moved(doi, location):
        service.replies[f"/works/{doi}", ""] = {
            "status": 301, "headers": {"location": location}, "body": "",
        }  # fmt: skip
        return Client(service.url).record(doi)

    assert moved("10.5555/old", "/works/10.5555/a%3C1%3E%23%3F") == RECORD
    with serving() as other, pytest.raises(NoAnswerError, match="another server"):
        moved("10.5555/away", f"{other.url}/works/10.5555/x")
    assert other.requests == []


def test_bad_options_are_refused(service):
    with pytest.raises(RefcrfError, match="--lookup-url"):
        Client("mirror")
    with pytest.raises(RefcrfError, match="--mailto"):
        Client(service.url, "a@b.org\nX: y")
