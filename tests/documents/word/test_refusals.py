"""What is not a Word file that can be read gets one line."""

import pytest
from word_files import docx, files_of, p, zipped

import refcrf
from refcrf.documents.word import package

OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)
FILES = files_of(p("a"), footnotes="")
MAIN = "word/document.xml"


@pytest.mark.parametrize("function", [refcrf.parse, refcrf.annotate, refcrf.review])
@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (OLE, r"old Word file \(.doc\).*save it as .docx"),
        (OLE + "EncryptedPackage".encode("utf-16-le"), "encrypted.*without the password"),
        (b"{\\rtf1\\ansi a}", "RTF.*save it as .docx"),
        (b"%PDF-1.7\n", "PDF.*ask for the .docx"),
        (zipped({"mimetype": "", "content.xml": ""}), "OpenDocument.*save it as .docx"),
    ],
)
def test_other_formats(function, data, advice):
    with pytest.raises(refcrf.RefcrfError, match=advice):
        function(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a Word file, or a damaged one"),
        (zipped(FILES)[:-30], "not a Word file, or a damaged one"),
        (zipped({"a.txt": "a"}), "a zip archive, but no Word file"),
        (zipped(FILES | {MAIN: "<workbook/>"}), "a spreadsheet"),
        (zipped(FILES | {MAIN: "<document>"}), "damaged Word file: word/document.xml.*line 1"),
        (zipped(FILES | {MAIN: '<!DOCTYPE a [<!ENTITY b "c">]><document/>'}), "has a DTD"),
        (zipped({k: v for k, v in FILES.items() if "footnotes" not in k}), "no word/footnotes.xml"),
        (docx("<w:sdt>" * 95 + "</w:sdt>" * 95), "nested more than 90 deep"),
    ],
)
def test_damaged_files(tmp_path, data, cause):
    (file := tmp_path / "m.docx").write_bytes(data)
    with pytest.raises(refcrf.RefcrfError, match=f"m.docx: .*{cause}"):
        refcrf.annotate(file)


@pytest.mark.parametrize(("limit", "file"), [("MAX_XML_MB", MAIN), ("MAX_UNPACKED_MB", "a.png")])
def test_what_unpacks_past_a_limit(monkeypatch, limit, file):
    monkeypatch.setattr(package, limit, 1)
    with pytest.raises(refcrf.RefcrfError, match="more than the limit of 1 MB"):
        refcrf.annotate(zipped(FILES | {file: bytes(1_000_001)}))
