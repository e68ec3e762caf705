"""`refcrf serve`, through GROBID's clients and over plain HTTP."""

import json
import re
from urllib.parse import quote, unquote

import pytest
from conftest import required
from helpers import BOOK, FRENCH, ROOT, SAMPLE, assert_one_error, cli, list_bibl, run, texts
from lxml import etree
from serving import FORM, serving

import refcrf
from refcrf.core.resources import XSLT
from refcrf.documents.document import read_document
from refcrf.documents.saxon import run_stylesheet

ARTICLE = (
    "Okoro, Chidi M., and T. J. van der Meulen. 2015. “Mules in the Ledger.” Journal of Transport "
    "History 36 (2): 150–72. https://doi.org/10.5555/jth.2015.0209."
)
JSON = {"Content-Type": "application/json"}


@pytest.fixture(scope="module")
def server():
    with serving() as running:
        yield running


def installed(name):
    try:
        return __import__(name, fromlist=["*"])
    except ImportError:
        return required(None, f"the package {name}")


@pytest.fixture(scope="module")
def reader():
    return installed("grobid_tei_xml")


@pytest.fixture
def client(server, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return installed("grobid_client.grobid_client").GrobidClient(grobid_server=server.url)


def test_grobids_client_sends_a_list_and_its_reader_gets_the_values(client, reader, tmp_path):
    (tmp_path / "list.txt").write_text(f"[1] {ARTICLE}\n\n{FRENCH}\n", "utf-8")
    client.process(
        "processCitationList", str(tmp_path), output=str(tmp_path), n=1, include_raw_citations=True
    )
    article, blank, book = reader.parse_citation_list_xml(
        (tmp_path / "list.grobid.tei.xml").read_bytes()
    )
    assert [(a.given_name, a.middle_name, a.surname) for a in article.authors] == [
        ("Chidi", "M", "Okoro"),
        ("T", "J", "van der Meulen"),
    ]
    assert (article.title, article.journal) == (
        "Mules in the Ledger",
        "Journal of Transport History",
    )
    assert (article.date, article.volume, article.issue, article.pages) == (
        "2015",
        "36",
        "2",
        "150-172",
    )
    assert (article.doi, article.unstructured) == ("10.5555/jth.2015.0209", f"[1] {ARTICLE}")
    assert (blank.title, blank.authors) == (None, [])
    assert (book.id, book.title, book.publisher) == ("b2", "Le Cœur de l’Isère", "Droz")


def test_grobids_client_hears_that_pdfs_are_not_read(client, tmp_path):
    (tmp_path / "a.pdf").write_bytes(b"%PDF-1.4")
    _, status, text = client.process_pdf("processReferences", str(tmp_path / "a.pdf"), *[False] * 7)
    assert status == 501 and "reads no PDF" in text


def test_the_stylesheet_keeps_each_value_where_readers_look_for_it(reader):
    marked = list_bibl(
        "<author><orgName>River Society</orgName></author> <title level='a'>Fords</title>, "
        "<editor role='translator'><forename>Ute</forename> <surname>Seibt</surname></editor>, in "
        "<editor><surname>Okoro</surname> <forename>CM</forename></editor> "
        "<editor><orgName>Ferry Guild</orgName></editor> <title level='m'>Waters</title> "
        "<date when='2001'>2001</date> <biblScope unit='page' from='7' to='7'>7</biblScope> "
        "<ref target='https://example.org/fords'>https://example.org/fords</ref>"
    )
    structure = re.search(r"(?s)<biblStruct.*</biblStruct>", refcrf.parse(marked, "biblstruct"))[0]
    source = f'<citation xmlns="http://www.tei-c.org/ns/1.0">{structure}</citation>'
    xml = run_stylesheet(XSLT / "export/grobid.xsl", read_document("a", source.encode()))
    read = reader.parse_citation_xml(xml)
    assert (read.title, read.book_title, read.date, read.pages) == ("Fords", "Waters", "2001", "7")
    assert [editor.full_name for editor in read.editors] == ["C M Okoro", "Ferry Guild"]
    assert read.url == "https://example.org/fords"
    assert texts(xml, "orgName") == ["River Society"] and texts(xml, "resp") == ["translator"]


def test_a_list_is_valid_tei(server, tei_errors, tmp_path):
    listed = server.submit(
        "processCitationList", citations=[ARTICLE, "", BOOK], includeRawCitations=1
    )
    (tmp_path / "list.xml").write_bytes(listed.body)
    assert tei_errors(tmp_path / "list.xml") == []


def test_one_citation_is_the_same_however_the_form_is_sent(server, reader):
    encoded = server.submit("processCitation", citations=FRENCH, consolidateCitations=1)
    assert etree.fromstring(encoded.body).tag == "biblStruct"
    assert reader.parse_citation_xml(encoded.body).authors[0].full_name == "Hélène Aubrac"
    assert b"raw_reference" not in encoded.body
    part = f'--b\r\nContent-Disposition: form-data; name="citations"\r\n\r\n{FRENCH}\r\n--b--\r\n'
    for body, media_type in (
        (f"citations={FRENCH}", FORM["Content-Type"]),
        (
            f"citations={quote(FRENCH, encoding='cp1252')}",
            f"{FORM['Content-Type']}; charset=cp1252",
        ),
        (part, "multipart/form-data; boundary=b"),
    ):
        assert (
            server.ask("/api/processCitation", body, {"Content-Type": media_type}).body
            == encoded.body
        )


def test_bibtex_is_the_commands(server):
    works = [BOOK, "———. 2001. Fords. Leiden: Brill."]
    answer = server.submit("processCitationList", "application/x-bibtex", citations=works)
    assert answer.headers.get_content_type() == "application/x-bibtex"
    assert answer.body.decode() == refcrf.parse(works, "bibtex")
    assert answer.body.count(b"Colville, Harriet") == 2


def test_bibtex_keeps_each_citation_at_its_rank_with_its_raw_text(server):
    works = [BOOK, " ", "Roy & Lee. 2001. Fords. Leiden: Brill."]
    answer = server.submit(
        "processCitationList", "application/x-bibtex", citations=works, includeRawCitations="1"
    )
    first, blank, last = answer.body.decode().split("\n\n")
    assert f"raw = {{{BOOK}}}" in first
    assert blank == "@misc{blank-2,\n  raw = {},\n}"
    assert r"raw = {Roy \& Lee. 2001. Fords. Leiden: Brill.}" in last


def test_names(server):
    body = server.submit(
        "processCitationNames", names="Colville, H. M. and Okoro, Chidi et al."
    ).body
    people = etree.fromstring(b"<all>" + body + b"</all>")
    assert [[(part.get("type"), part.text) for part in person] for person in people] == [
        [("first", "H"), ("middle", "M"), (None, "Colville")],
        [("first", "Chidi"), (None, "Okoro")],
    ]


def test_alive_and_version(server):
    assert server.ask("/api/isalive")[:2] == (200, b"true")
    assert (
        json.loads(server.ask("/api/version").body)["version"] in cli("--version").stdout.decode()
    )


@pytest.mark.parametrize("text", ["", " ", "?!"])
def test_nothing_to_read(server, text):
    assert server.submit("processCitation", citations=text)[:2] == (204, b"")
    assert server.submit("processCitationList", citations=[text, text])[:2] == (204, b"")
    assert server.submit("processCitationNames", names=text)[:2] == (204, b"")


def test_text_stays_text(server):
    text = f"{BOOK} </note><script>&amp;]]>"
    answer = server.submit("processCitation", citations=text, includeRawCitations=1)
    assert texts(answer.body, "note")[-1] == text
    assert answer.headers["Content-Security-Policy"] == "sandbox"


def test_the_commands_notes_come_in_headers(server):
    text = b"References\n1. Lee, A. 1990. Mules and\nDrovers. Leeds.\n2. Orr, B. 1985. Roads. York."
    notes = server.ask("/parse?to=ris", text).headers.get_all("Refcrf-Note")
    printed = cli("parse", "--to", "ris", input=text).stderr.decode()
    said = printed.replace("<input>: ", "").replace("<input>:", "line ").splitlines()
    assert list(map(unquote, notes)) == said and "joined 3 lines into 2" in said[1]


def test_annotate_answers_as_the_command_does(server):
    source = SAMPLE.read_text("utf-8").replace("UTF-8", "UTF-16").encode("utf-16")
    query = "notes&cert=true&complete=0&without=idno&without=@when&select=//text"
    expected = refcrf.annotate(
        source, notes=True, cert=True, without=["idno", "@when"], select="//text"
    )
    assert expected.counts["found-in-notes"]
    assert server.ask(f"/annotate?{query}", source, FORM)[:2] == (200, expected.data)


def test_parse_gives_every_format_for_text_a_list_and_tei(server):
    operation = json.loads(server.ask("/openapi.json").body)["paths"]["/parse"]["post"]
    formats = next(p["schema"]["enum"] for p in operation["parameters"] if p["name"] == "to")
    assert {"tei", "json", "bibtex", "jats", "crossref"} <= set(formats)
    for to in sorted(set(formats) - {"crossref"}):
        for source, body, headers in (
            (f"{BOOK}\n{FRENCH}", f"{BOOK}\n{FRENCH}", FORM),
            ([BOOK, FRENCH], json.dumps([BOOK, FRENCH]), JSON),
            (list_bibl(FRENCH), list_bibl(FRENCH), {"Content-Type": "application/xml"}),
        ):
            answer = server.ask(f"/parse?to={to}", body, headers)
            assert answer.body.decode() == refcrf.parse(source, to)
            assert answer.headers.get_content_type() != "text/plain"


def test_a_deposit_and_links(server):
    query = "to=crossref&doi=10.5555/a&depositor=River+Press&email=a@example.org"
    deposit = server.ask(f"/parse?{query}", BOOK).body
    assert texts(deposit, "depositor_name") == ["River Press"]
    assert texts(deposit, "unstructured_citation") == [BOOK]
    assert (
        server.ask("/annotate?link", SAMPLE.read_bytes()).body
        == refcrf.annotate(SAMPLE, link=True).data
    )


def test_a_warning_goes_to_the_client(server):
    text = "Colville, Harriet. 1998. Crossing\nplaces. Oxford: Clarendon Press."
    assert server.ask("/parse", text).headers["Refcrf-Warning"].startswith("line 2: this line may")
    assert len(texts(server.ask("/parse?layout=wrapped", text).body, "bibl")) == 1


@pytest.mark.parametrize(
    ("path", "body", "headers", "cause"),
    [
        ("/annotate", "<div>\n<bibl></div>", {}, "line 2: not well-formed XML"),
        ("/annotate", "", {}, "line 1: the file is empty"),
        ("/annotate?cert=maybe", "<a/>", {}, "option cert: 'maybe' is not a valid boolean"),
        ("/parse", "<div>\n<bibl>", {"Content-Type": "text/xml"}, "line 2: not well-formed XML"),
        ("/parse", '["a",\n]', JSON, "line 2: not well-formed JSON"),
        ("/parse", "", {}, "no reference found"),
        ("/parse", "[1]", JSON, "the JSON must be a list of strings"),
        ("/parse", "[" * 5000, JSON, "the JSON must be a list of strings"),
        ("/parse?to=word", BOOK, {}, "option to: 'word' is not one of"),
        ("/api/processCitation", "text=a", FORM, "the form has no field citations"),
        ("/api/processCitation", "citations=a&citations=b", FORM, "the field citations may"),
        ("/api/processCitation", "citations=Gen%E8ve", FORM, "the form has a character"),
        ("/api/processCitation", "{}", JSON, "send a form"),
        ("/api/processCitation", "a", {"Content-Type": "multipart/form-data"}, "not a well-formed"),
        ("/api/processCitationList", "citations=a&citations=%00", FORM, "line 2: not plain text"),
        ("/api/processCitationNames", "names=%00", FORM, "line 1: not plain text"),
    ],
    ids=lambda value: str(value)[:20],
)  # fmt: skip
def test_a_bad_request_gets_its_cause(server, path, body, headers, cause):
    answer = server.ask(path, body, headers)
    assert answer.status == 400 and answer.body.decode().startswith(cause)


def test_no_request_names_a_file(server, tmp_path):
    (file := tmp_path / "list.txt").write_text(BOOK)
    for route in ("annotate", "parse"):
        for name in (
            "model",
            "notes-model",
            "output",
            "in-place",
            "bibliography",
            "report",
            "xslt",
        ):
            answer = server.ask(f"/{route}?{name}={quote(str(file))}", list_bibl(BOOK))
            assert answer.status == 400 and b"has no option" in answer.body
    xpath = quote(f"//bibl[unparsed-text('{file.as_uri()}')]")
    assert server.ask(f"/annotate?select={xpath}", list_bibl(BOOK)).status == 400
    for body, headers in ((str(file), {}), (json.dumps([str(file)]), JSON)):
        assert texts(server.ask("/parse", body, headers).body, "bibl") == [str(file)]


def test_the_examples_in_the_docs(server, program, tmp_path):
    program("curl")
    (tmp_path / "article.xml").write_bytes(SAMPLE.read_bytes())
    (tmp_path / "list.txt").write_text(BOOK)
    page = (ROOT / "docs/serving.md").read_text("utf-8").replace("\\\n", "")
    examples = re.findall(r"(?m)^curl (.*localhost:8070.*)", page)
    assert len(examples) > 4
    for example in examples:
        command = f"curl -sSf --noproxy '*' {example.replace('localhost:8070', server.url)}"
        assert re.search(b"Colville|Brandhorst", run("sh", "-c", command, cwd=tmp_path).stdout), (
            example
        )


def test_a_port_that_is_taken(server):
    assert_one_error(cli("serve", "--port", server.port), "cannot listen", "already in use")


def test_a_word_file_as_the_body(server):
    body = (ROOT / "data/sample-manuscript.docx").read_bytes()
    assert b"@book{kuhn1962," in server.ask("/parse?to=bibtex&unique=1", body).body
    assert b'target="#kuhn1962"' in server.ask("/annotate?link=1", body).body


def test_no_request_can_switch_the_lookup_on(server):
    answer = server.ask("/annotate?lookup=crossref", list_bibl(BOOK))
    assert (answer.status, b"not started with --lookup" in answer.body) == (400, True)
