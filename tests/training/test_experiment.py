import hashlib
import json
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from helpers import CORPUS, assert_one_error, cli

import refcrf
from refcrf.training import download


def test_every_rule_gets_the_same_splits_and_a_seed_repeats_them():
    def sizes(result, rule):
        return [split.tokens.original for split in result.rules[rule]]

    first, shifted = (refcrf.experiment(CORPUS, train_size=16, repeats=2, seed=s) for s in (0, 1))
    assert sizes(first, "v1") == sizes(first, "v2")
    assert sizes(first, "v1")[0] != sizes(first, "v1")[1] == sizes(shifted, "v1")[0]
    assert {(split.references, split.overlap) for split in first.rules["v2"]} == {(8, 0)}


def test_the_json_has_the_mean_of_each_rule():
    printed = cli("experiment", CORPUS, "--train-size", 16, "--repeats", 2, "--json").stdout
    v2 = json.loads(printed)["rules"]["v2"]
    assert v2["accuracy"] == pytest.approx(sum(split["accuracy"] for split in v2["splits"]) / 2)


def test_a_corpus_must_be_larger_than_its_training_part():
    assert_one_error(cli("experiment", CORPUS), "500 of 24", "--train-size")


def test_the_published_figures_are_reproduced(revues):
    result = refcrf.experiment(revues)
    assert result.accuracy("v1") == pytest.approx(0.8534, abs=0.015)
    assert result.accuracy("v2") == pytest.approx(0.8786, abs=0.015)
    assert result.accuracy("v2") - result.accuracy("v1") >= 0.015


def test_rich_features_do_better(revues):
    assert refcrf.experiment(revues, rules=["v2"], features="rich").accuracy("v2") >= 0.935


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    handler = partial(SimpleHTTPRequestHandler, directory=CORPUS.parent)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/{CORPUS.name}"
        monkeypatch.setenv("REFCRF_CORPUS_URL", url)
        monkeypatch.setenv("REFCRF_CACHE", str(tmp_path))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()


def test_the_corpus_is_downloaded_once(mirror, monkeypatch):
    monkeypatch.setattr(download, "REVUES_SHA256", hashlib.sha256(CORPUS.read_bytes()).hexdigest())
    assert refcrf.experiment(train_size=20, repeats=1).rules["v1"][0].references == 4
    monkeypatch.setenv("REFCRF_CORPUS_URL", f"http://127.0.0.1:{mirror.server_port}/gone")
    assert download.revues_corpus().read_bytes() == CORPUS.read_bytes()


def test_a_download_with_another_checksum_is_not_kept(mirror, tmp_path):
    with pytest.raises(refcrf.RefcrfError, match="SHA256"):
        download.revues_corpus()
    assert list(tmp_path.iterdir()) == []


def test_a_failed_download_says_what_to_do(mirror, monkeypatch):
    monkeypatch.setenv("REFCRF_CORPUS_URL", f"http://127.0.0.1:{mirror.server_port}/gone")
    with pytest.raises(refcrf.RefcrfError, match="give it as FILE"):
        download.revues_corpus()


def test_the_pinned_checksum_is_the_corpus(revues):
    assert hashlib.sha256(revues.read_bytes()).hexdigest() == download.REVUES_SHA256
