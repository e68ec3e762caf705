"""Runs the commands of docs/manuscript.md on a Word file."""

import re
import shlex

from helpers import FIXTURES, ROOT, cli, run, texts
from lxml import etree


def test_from_word_to_deposit(tmp_path, program, shared, tei_errors):
    word = tmp_path / "manuscript.docx"
    run(program("pandoc"), FIXTURES / "manuscript.md", "-o", word, check=True)
    page = (ROOT / "docs/manuscript.md").read_text("utf-8").replace("\\\n", "")
    for line in "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL)).splitlines():
        name, *arguments = shlex.split(line)
        result = (
            cli(*arguments, cwd=tmp_path)
            if name == "refcrf"
            else run(name, *arguments, cwd=tmp_path)
        )
        assert result.returncode == 0, result.stderr

    source, linked = (etree.parse(tmp_path / name) for name in ("manuscript.xml", "linked.xml"))
    assert linked.xpath("string()") == source.xpath("string()")
    assert tei_errors(tmp_path / "linked.xml") == []
    ids = ["aubrac1987", "colville1998", "tolhurst2004"]
    assert linked.xpath("//*[local-name() = 'bibl']/@xml:id") == ids
    assert linked.xpath("//@target") == [f"#{ids[at]}" for at in (1, 2, 0)]
    assert linked.xpath("//@corresp") == ["#colville1998"] * 2
    assert "Hargreaves 2010" in (tmp_path / "check.html").read_text("utf-8")

    jats, deposit = ((tmp_path / name).read_bytes() for name in ("references.xml", "deposit.xml"))
    dtd = etree.DTD(str(shared / "schemas/jats-publishing-1.3/JATS-journalpublishing1-3.dtd"))
    dtd.assertValid(etree.fromstring(jats))
    assert sorted(texts(jats, "source")) == [
        "Coastal Studies",
        "Crossing Places",
        "Le Cœur de l’Isère",
    ]
    xsd = etree.XMLSchema(file=str(shared / "schemas/crossref-4.5.0/doi_resources4.5.0.xsd"))
    xsd.assertValid(etree.fromstring(deposit))
    assert texts(deposit, "doi") == ["10.5555/example.2026.1"]
    assert sorted(texts(deposit, "cYear")) == ["1987", "1998", "2004"]
    assert texts(deposit, "first_page") == ["45"]
