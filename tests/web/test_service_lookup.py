"""Only the service's operator can let it ask Crossref, and then only a request that asks does."""

import crossref_stand_in
from helpers import list_bibl
from serving import serving

ARTICLE = "Okoro, Chidi. 2004. “Tolls on the Lower Niger.” Ferry Studies 12: 41–49."
RECORD = crossref_stand_in.record_of(
    {
        "id": "tolls",
        "type": "article-journal",
        "author": [{"family": "Okoro", "given": "Chidi"}],
        "title": "Tolls on the Lower Niger",
        "container-title": "Ferry Studies",
        "issued": {"date-parts": [[2004]]},
        "volume": "12",
        "issue": "3",
        "page": "41-49",
    }
)
DOI, ISSUE = b"10.5555/tolls", b'unit="issue"'


def test_a_request_may_use_the_operators_lookup(tmp_path, monkeypatch):
    monkeypatch.setenv("REFCRF_CACHE", str(tmp_path))
    with (
        crossref_stand_in.serving([RECORD]) as crossref,
        serving("--lookup", "crossref", "--lookup-url", crossref.url) as server,
    ):
        plain, whole, bare = (
            server.submit("processCitation", citations=ARTICLE, consolidateCitations=value).body
            for value in "012"
        )
        assert [(DOI in body, ISSUE in body) for body in (plain, whole, bare)] == [
            (False, False), (True, True), (True, False)
        ]  # fmt: skip
        assert DOI not in server.ask("/annotate", list_bibl(ARTICLE)).body
        assert DOI in server.ask("/annotate?lookup=crossref", list_bibl(ARTICLE)).body
        elsewhere = f"/annotate?lookup=crossref&lookup-url={crossref.url}"
        assert server.ask(elsewhere, list_bibl(ARTICLE)).status == 400
