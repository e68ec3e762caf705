"""--lookup, against the stand-in and Crossref's recorded replies."""

import json
from urllib.parse import unquote_plus

import pytest
from crossref_stand_in import record_of, serving
from helpers import cli, document, list_bibl, texts

import refcrf

MULES = record_of(
    {"id": "mules", "type": "article-journal", "title": "Colour and the Mule Trade: A Survey",
     "container-title": "Journal of Transport History", "volume": "36", "issue": "2",
     "page": "145-154", "issued": {"date-parts": [[2004]]},
     "author": [{"family": "Tolhurst", "given": "Ann"}]}
) | {"published-online": {"date-parts": [[2003]]}}  # fmt: skip
REVIEW = record_of(
    {"id": "review", "type": "article-journal", "title": "Crossing Places", "volume": "3",
     "container-title": "Marsh Letters", "issued": {"date-parts": [[1998]]},
     "author": [{"family": "Roy", "given": "Tom"}, {"family": "Colville", "given": "Harriet"}]}
)  # fmt: skip


def article(name="Tolhurst", title="Colour and the mule trade", year=2004, volume=36,
            pages="145–54", doi="", journal="J. Transp. Hist."):  # fmt: skip
    return (
        f'<author><surname>{name}</surname></author>, <title level="a">{title}</title>, '
        f'<title level="j">{journal}</title> <biblScope unit="volume">{volume}</biblScope> '
        f'(<date>{year}</date>), <biblScope unit="page">{pages}</biblScope>'
        + f' <idno type="DOI">{doi}</idno>'
        * bool(doi)
    )


def book(name, title, year, publisher):
    return (
        f'<author><surname>{name}</surname></author>. (<date>{year}</date>). <title level="m">'
        f"{title}</title>. <pubPlace>York</pubPlace>: <publisher>{publisher}</publisher>."
    )


@pytest.fixture
def service():
    with serving([MULES, REVIEW]) as server:
        server.agencies["10.5281/data"] = "DataCite"
        yield server


def looked_up(service, source):
    return refcrf.annotate(source, lookup="crossref", lookup_url=service.url)


def findings(service, *references):
    report = looked_up(service, list_bibl(*references)).links
    return [(one.line - 1, one.kind, one.remark) for one in report.findings]


def test_a_doi_is_written_without_text_and_asked_for_once(service):
    source = list_bibl(article(), article(), book("Colville", "Crossing Places", 1998, "Osier"))
    result = looked_up(service, source)
    pointer = b'<ptr type="doi" target="https://doi.org/10.5555/mules"/></bibl>'
    assert result.data.replace(pointer, b"</bibl>") == source
    assert (result.data.count(pointer), result.links.findings) == (2, [])
    assert looked_up(service, result.data).data == result.data
    assert len(service.requests) == 2


def test_only_references_are_sent(service):
    body = f"<p>Secret.<note>Private: <bibl>{article()}</bibl>; <bibl>ibid., 4</bibl></note></p>"
    looked_up(service, document(body))
    ((_, path, _),) = service.requests
    assert unquote_plus(path) == (
        "/works?query.bibliographic=Tolhurst, Colour and the mule trade, J. Transp. Hist. "
        "36 (2004), 145–54&rows=5"
    )


def test_what_is_reported(service):
    assert findings(
        service,
        article(year=2003, doi="10.5555/MULES"),
        article(year=2006, pages="145–59"),
        article(volume=63, doi="10.5555/mules"),
        article(doi="10.5555/review"),
        article(doi="10.5555/mule"),
        article("Lund", "Ice Roads", doi="10.5281/data"),
        article("Tolhurst", "Barges and Their Horses", pages="1–9"),
    ) == [
        (2, "differs", "Crossref has the year 2004, not 2006; pages 145-154, not 145–59"),
        (3, "differs", "Crossref has volume 36, not 63"),
        (4, "other-doi", "10.5555/review is that of: Roy Tom, Colville Harriet, Crossing Places, "
                         "Marsh Letters, 1998, 3"),
        (5, "no-doi", "10.5555/mule is not at Crossref"),
        (7, "unknown", ""),
    ]  # fmt: skip


def test_an_export_gains_fields_and_keeps_what_is_printed(service):
    source = list_bibl(article(year=2006))
    (item,) = json.loads(
        refcrf.parse(source, "csl-json", lookup="crossref", lookup_url=service.url)
    )
    assert (item["DOI"], item["issue"]) == ("10.5555/mules", "2")
    assert (item["title"], item["container-title"]) == (
        "Colour and the mule trade",
        "J. Transp. Hist.",
    )
    assert item["issued"] == {"date-parts": [[2006]]}


def test_with_the_service_down_the_file_is_labelled_and_nothing_is_unknown(service, tmp_path):
    service.faults.extend(["404"] * 9)  # which is not tried again, so the command need not wait
    (tmp_path / "a.xml").write_bytes(list_bibl(article(), "Lund, Per. 2015. Isvägar. Lund: Ek."))
    options = "--lookup", "crossref", "--lookup-url", service.url, "--report", "r.json"
    result = cli("annotate", "a.xml", *options, cwd=tmp_path)
    assert result.returncode == 3
    assert b"error: a.xml: Crossref did not answer for" in result.stderr
    assert texts(result.stdout, "date") == ["2004", "2015"]
    report = json.loads((tmp_path / "r.json").read_bytes())
    assert report["unknown"] == [] != report["unchecked"]
    assert "uncited" not in report


def test_recorded_replies(shared):
    recorded = {
        f.stem: json.loads(f.read_bytes()) for f in (shared / "crossref/recorded").iterdir()
    }
    messages = {
        name: body["message"]
        for name, one in recorded.items()
        if isinstance(body := one["response"]["body"], dict) and body["status"] == "ok"
    }
    hits = [hit for message in messages.values() for hit in message.get("items", [message])]

    def cited(record, **changes):
        fields = {
            "name": record["author"][0]["family"],
            "title": record["title"][0].removeprefix("RETRACTED: "),
            "journal": record["container-title"][0],
            "year": record["issued"]["date-parts"][0][0],
            "volume": record["volume"],
            "pages": record["page"],
        }
        return article(**fields | changes)

    retracted, corrected = messages["doi-retracted"], messages["doi-article-corrected"]
    reviewed = recorded["search-bibliographic-book"]["request"]["url"].split("=")[1]
    name, _, title, publisher = unquote_plus(reviewed).removesuffix(".&rows").split(". ")
    with serving(hits, recorded.values()) as service:
        source = list_bibl(
            cited(retracted),
            cited(corrected, doi=corrected["DOI"]),
            book(name.split(",")[0], title, 2011, publisher),
        )
        result = looked_up(service, source)
    kinds = [(one.line - 1, one.kind) for one in result.links.findings]
    assert kinds == [(1, "corrected"), (1, "retracted"), (2, "corrected")]
    assert result.data.count(b"<ptr") == 1
    assert retracted["DOI"].encode() in result.data


@pytest.mark.parametrize("options", [{"mailto": "a@example.org"}, {"lookup": "other"}])
def test_nothing_is_looked_up_unless_asked_for(options):
    with pytest.raises(refcrf.RefcrfError, match="crossref"):
        refcrf.annotate(list_bibl(article()), **options)


def update(doi, kind):
    return {"update-to": [{"DOI": doi, "type": kind}]}


@pytest.mark.parametrize(
    ("changes", "dois", "kinds"),
    [
        (update(MULES["DOI"], "retraction"), 1, ["retracted"]),
        (update("10.5555/old", "new_version"), 1, []),
        (update("10.5555/old", "retraction"), 0, ["unknown"]),
        ({"title": ["Erratum: Colour and the Mule Trade"], "page": "901"}, 0, ["unknown"]),
        ({"type": "posted-content", "container-title": [], "page": ""}, 0, ["unknown"]),
        ({"container-title": ["Proceedings on Pack Animals"], "page": "1-4"}, 0, ["unknown"]),
    ],
)
def test_only_the_publication_that_is_cited_gives_its_doi(changes, dois, kinds):
    with serving([MULES | {"subtitle": []} | changes]) as server:
        report = looked_up(server, list_bibl(article())).links
    assert (report.dois, [one.kind for one in report.findings]) == (dois, kinds)
