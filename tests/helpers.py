import re
import subprocess
import sys
from pathlib import Path

from lxml import etree

import refcrf

ROOT = Path(__file__).resolve().parent.parent
FIXTURES = ROOT / "tests/fixtures"
SAMPLE = ROOT / "data/sample-article.xml"
CORPUS = ROOT / "data/sample-corpus.xml"
TEI = "http://www.tei-c.org/ns/1.0"
BOOK = "Colville, Harriet. 1998. Crossing Places. Oxford: Clarendon Press."
FRENCH = "Aubrac, Hélène, Le Cœur de l’Isère, Genève, Droz, 1987."

_NEW_TAG = re.compile(
    r"</?(?:\w+:)?(?:author|editor|surname|forename|nameLink|genName|orgName|title|date|pubPlace"
    r"|publisher|edition|extent|biblScope|citedRange|term|name|relatedItem|idno|ref|seg|bibl)"
    r"(?: [^<>]*)?>"
)


def run(*command, **options):
    return subprocess.run(list(map(str, command)), capture_output=True, **options)


def cli(*arguments, **options):
    options.setdefault("input", b"")
    return run(sys.executable, "-m", "refcrf", *arguments, **options)


def list_bibl(*references):
    items = "".join(f"<bibl>{reference}</bibl>\n" for reference in references)
    return f'<listBibl xmlns="{TEI}">\n{items}</listBibl>'.encode()


def document(body, header=""):
    return (
        f'<TEI xmlns="{TEI}"><teiHeader><fileDesc><titleStmt><title>T</title></titleStmt>'
        "<publicationStmt><p>P</p></publicationStmt><sourceDesc><p>S</p></sourceDesc></fileDesc>"
        f"{header}</teiHeader>\n<text><body>{body}</body></text></TEI>"
    ).encode()


def tokens(source, rule, **parameters):
    xml = refcrf.transform(source, rule, parameters=parameters)
    return list(etree.fromstring(xml.encode()).iter("token"))


def labelled(reference, **options):
    """The content of one <bibl> after annotating."""
    text = refcrf.annotate(f"<bibl>{reference}</bibl>".encode(), **options).data.decode()
    return text.removeprefix("<bibl>").removesuffix("</bibl>")


def texts(xml, name):
    root = etree.fromstring(xml, etree.XMLParser(collect_ids=False))
    return ["".join(element.itertext()) for element in root.iter(f"{{*}}{name}")]


def assert_only_tags_inserted(before, after, encoding="utf-8"):
    """Every byte of `before` is in `after`, in order, and all the rest is whole tags."""
    old, new = before.decode(encoding), after.decode(encoding)
    assert new.encode(encoding) == after
    assert _NEW_TAG.sub("", new) == _NEW_TAG.sub("", old)

    def placed(text):
        removed = 0
        for tag in _NEW_TAG.finditer(text):
            yield tag.start() - removed, tag[0]
            removed += len(tag[0])

    remaining = placed(new)
    assert all(tag in remaining for tag in placed(old))


def assert_one_error(result, *words):
    message = result.stderr.decode()
    assert result.returncode == 1
    assert result.stdout == b""
    assert message.startswith("error: ") and message.count("\n") == 1, message
    assert all(word in message for word in words), message
