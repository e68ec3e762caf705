"""The bundled model's scores, and what any good model must do."""

import re
import sys

import pytest
from helpers import BOOK, labelled, run, texts

import refcrf

LANGUAGES = ("cs", "es", "nl", "pl", "ru", "sl", "sv")


def test_cert_is_on_every_new_element_and_is_lower_where_there_is_doubt():
    def certs(reference):
        tags = re.findall(r"<\w[^>]*>", labelled(reference, cert=True))
        return [float(re.search(r' cert="([01]\.\d+)"', tag)[1]) for tag in tags]

    assert min(certs("Colville Places 12 Oxford the Harriet, 1998 Press")) < 0.8 < min(certs(BOOK))


def test_complete_takes_existing_markup_as_given():
    partly = BOOK.replace("Crossing Places", '<title level="s">Crossing Places</title>')
    assert labelled(partly) == partly
    output = labelled(partly, complete=True)
    assert texts(f"<bibl>{output}</bibl>", "title") == ["Crossing Places"]
    assert "<surname>Colville</surname>" in output and "<pubPlace>Oxford</pubPlace>" in output


@pytest.mark.parametrize(
    ("gold", "skip", "least"),
    [
        *((f"corpora/dev/language-{code}.xml", [], 88) for code in LANGUAGES),
        ("corpora/dev/law.xml", [], 92),
        ("corpora/dev/gerdracor.xml", [], 96),
        ("corpora/dev/glossa.xml", [], 97),
        ("corpora/dev/fihrist.xml", ["--skip", "volume", "--skip", "pages"], 90),
        ("corpora/dev/classics.xml", [], 91),
        ("corpora/dev/scielo.xml", [], 98),
        ("corpora/dev/revues.xml", [], 93),
        ("cases/reported.xml", [], 95),
        ("corpora/dev/german.xml", ["--skip", "place"], 88),
        ("corpora/dev/anystyle.xml", [], 97),
        ("cases/hard-references.xml", [], 100),
    ],
)
def test_field_scores_do_not_fall(shared, tmp_path, gold, skip, least):
    score = sys.executable, shared / "tools/score_fields.py", shared / gold
    (tmp_path / "out.xml").write_bytes(refcrf.annotate(run(*score, "--strip").stdout).data)
    printed = run(*score, tmp_path / "out.xml", *skip).stdout.decode()
    assert float(re.search(r"field F1 ([\d.]+)", printed)[1]) >= least
