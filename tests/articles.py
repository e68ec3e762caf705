"""Small JATS articles for tests."""

import re

from lxml import etree

PUBLISHING = "JATS (Z39.96) Journal Publishing DTD v1.3 20210610"
ARCHIVING = "JATS (Z39.96) Journal Archiving and Interchange DTD v1.3 20210610"
NLM_3 = "Journal Publishing DTD v3.0 20080202"
NLM_2 = "Journal Publishing DTD v2.3 20070202"

_FRONT = (
    "<front><journal-meta><journal-id>t</journal-id><issn>0000-0000</issn></journal-meta>"
    "<article-meta><title-group><article-title>T</article-title></title-group></article-meta>"
    "</front>"
)


def article(body="", back="", dtd=PUBLISHING, attributes="", after=""):
    return (
        f'<!DOCTYPE article PUBLIC "-//NLM//DTD {dtd}//EN" "absent.dtd">\n'
        f'<article xmlns:xlink="http://www.w3.org/1999/xlink"{attributes}>{_FRONT}\n'
        f"<body>{body}</body>\n<back>{back}</back>{after}</article>"
    ).encode()


def ref_list(*contents, prefix="r"):
    """Text alone stands for a mixed-citation."""
    refs = (
        f'<ref id="{prefix}{n}"><label>{n}</label>{c if "citation" in c else mixed(c)}</ref>\n'
        for n, c in enumerate(contents, 1)
    )
    return f"<ref-list>{''.join(refs)}</ref-list>"


def mixed(content):
    return f"<mixed-citation>{content}</mixed-citation>"


def book(surname, title, year):
    """A reference that is marked in full, so that no model has a say."""
    return (
        '<mixed-citation publication-type="book"><person-group person-group-type="author">'
        f"<string-name><surname>{surname}</surname>, <given-names>A.</given-names></string-name>"
        f"</person-group> <year>{year}</year>. <source>{title}</source>. "
        "<publisher-loc>Oslo</publisher-loc>: <publisher-name>Nord</publisher-name>."
        "</mixed-citation>"
    )


def tree(data):
    return etree.fromstring(data, etree.XMLParser(resolve_entities=False))


def links(data):
    found = tree(data).iterfind(".//xref[@ref-type='bibr']")
    return [("".join(link.itertext()), link.get("rid")) for link in found]


def assert_only_markup_inserted(before, after):
    """The same text, and every old tag at its old place, with at least its old attributes."""

    def pieces(data):
        at, found = 0, []
        for text, name, rest in re.findall(rb"([^<]*)<([^\s>]*)([^>]*)>", data):
            at += len(text)
            found.append((at, name, rest.rstrip(b"/")))
        return found

    assert re.sub(rb"<[^>]*>", b"", before) == re.sub(rb"<[^>]*>", b"", after)
    new = iter(pieces(after))
    for at, name, rest in pieces(before):
        assert any(one[:2] == (at, name) and one[2].startswith(rest) for one in new), name
