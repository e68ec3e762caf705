"""Works as biblStruct elements: the twin of xslt/export/structure.xsl."""

from collections.abc import Iterable, Sequence

from refcrf.core.citation import Citation
from refcrf.core.name import Name
from refcrf.core.spans import Attributes
from refcrf.core.work import Date, Edition, Scope, Work
from refcrf.documents.document import TEI_NAMESPACE, escape_attribute, escape_text
from refcrf.documents.text import lines
from refcrf.works.vocabulary import edition_type, pattern, type_named

_PARTS = {"namelink": "nameLink", "genname": "genName", "orgname": "orgName"}
_ROLES = {"author": "author", "editor": "editor", "translator": 'editor role="translator"'}
_KEPT = ("subtype", "n", "status", "xml:lang")


def xml_ids(citations: Sequence[Citation]) -> dict[Work, str]:
    """A reference's own id, if that is valid and its first use, or else one from its rank."""
    owners = {c.said.id: c.said for c in reversed(citations) if pattern("id").match(c.said.id)}
    ids = {work: name for name, work in owners.items()}
    for citation in citations:
        if citation.said not in ids:
            name = f"b{citation.index + 1}"
            while name in owners:
                name += "x"
            ids[citation.said] = name
    return ids


def bibl_structs(citations: Sequence[Citation]) -> str:
    """A TEI document. A list may not be empty, so with no record it has an empty bibl."""
    head, tail = lines.as_document(b"<listBibl><bibl/></listBibl>").split("<bibl/>")
    return "".join([head, "\n".join(elements(citations, copy=True)) or "<bibl/>", tail])


def elements(citations: Sequence[Citation], *, copy: bool) -> list[str]:
    """With `copy`, a biblStruct that the source has already keeps its content."""
    ids, name_files = xml_ids(citations), len({citation.file for citation in citations}) > 1
    return [_element(citation, ids, copy, name_files) for citation in citations]


def bibl_struct(citation: Citation) -> str:
    """One element that stands alone."""
    (element,) = elements([citation], copy=True)
    return element.replace("<biblStruct", f'<biblStruct xmlns="{TEI_NAMESPACE}"', 1)


def _element(citation: Citation, ids: dict[Work, str], copy: bool, name_file: bool) -> str:
    given, work = citation.attributes, citation.work
    attributes = {"type": work.type, "xml:id": ids[citation.said]}
    if is_copied := copy and citation.said.markup:
        if not type_named(stated := given.get("type", work.type)):
            attributes["type"] = stated
        attributes |= {key: given[key] for key in _KEPT if key in given}
    if citation.decision.work and citation.decision.work in ids:
        attributes["sameAs"] = f"#{ids[citation.decision.work]}"
    if citation.is_unresolved:
        attributes["status"] = "unresolved"
    written = "".join([f' {key}="{escape_attribute(text)}"' for key, text in attributes.items()])
    content = citation.said.markup if is_copied else _content(citation, name_file)
    return f"<biblStruct{written}>{content}</biblStruct>"


def _content(citation: Citation, name_file: bool) -> str:
    work = citation.work
    level = "a" if work.is_part else "u" if work.level == "unpublished" else "m"
    titles = [_leaf(f'title level="{level}"', work.title)]
    for kind, title in (("short", work.short_title), ("translated", work.translated_title)):
        if title:
            titles.append(_leaf(f'title type="{kind}" level="{level}"', title))
    of_part: list[str] = []
    of_whole: list[str] = []
    for person in work.names:
        in_part = work.is_part and work.role_of(person) in ("author", "translator")
        (of_part if in_part else of_whole).append(_person(person))
    if work.is_part:
        of_part += titles
        titles = [_leaf(f'title level="{"j" if work.in_journal else "m"}"', work.host)]
    of_whole += titles
    for kind, value in work.identifiers:
        in_part = work.is_part and kind.upper() not in ("ISBN", "ISSN")
        (of_part if in_part else of_whole).append(
            _leaf(f'idno type="{kind}"' if kind else "idno", value)
        )
    children = [_block("analytic", of_part)] if work.is_part else []
    children.append(_block("monogr", of_whole + _publication(work)))
    if work.series:
        number = [_scope("biblScope", work.series_number)] if work.series_number else []
        children.append(_block("series", [_leaf('title level="s"', work.series), *number]))
    children += map(_edition, work.editions)
    children += [_scope("citedRange", scope) for scope in citation.pages]
    return "\n  " + "\n  ".join(children + _notes(citation, name_file)) + "\n"


def _publication(work: Work) -> list[str]:
    elements = _given(
        ('idno type="shelfmark"', work.shelfmark),
        ('idno type="number"', work.number),
        ("edition", work.edition),
    )
    # A date is always written, because an imprint may not be empty.
    imprint = _imprint(work.places, work.publishers, work.date or Date("", ()))
    accessed = _date('date type="accessed"', work.accessed) if work.accessed else ""
    elements.append(f"<imprint>{imprint}{accessed}</imprint>")
    scopes = work.volume, work.issue, work.pages
    elements += [_scope("biblScope", scope) for scope in scopes if scope]
    return [*elements, _leaf("extent", work.extent)] if work.extent else elements


def _notes(citation: Citation, name_file: bool) -> list[str]:
    work = citation.work
    notes = [_leaf('note type="genre"', work.genre)] if work.genre else []
    if work.repository or work.collection:
        names = _given(
            ('name type="repository"', work.repository),
            ('name type="collection"', work.collection),
        )
        notes.append(f'<note type="archive">{" ".join(names)}</note>')
    place = f"line {citation.line}"
    if name_file:
        place = f"{escape_attribute(''.join(filter(str.isprintable, citation.file)))}, {place}"
    return [*notes, _leaf(f'note type="source" n="{place}"', citation.text)]


def _person(person: Name) -> str:
    parts = " ".join(
        [
            _leaf(_PARTS.get(part, part), text) if part else escape_text(text)
            for part, text in person.parts
        ]
    )
    return f"<{_ROLES[person.role]}>{parts}</{'author' if person.role == 'author' else 'editor'}>"


def _edition(edition: Edition) -> str:
    title = "".join(_given(('title level="m"', edition.title)))
    imprint = _imprint(edition.places, edition.publishers, edition.date)
    kind = edition_type(edition.kind)
    return f'<relatedItem type="{kind}"><bibl>{title}{imprint}</bibl></relatedItem>'


def _imprint(places: Iterable[str], publishers: Iterable[str], date: Date | None) -> str:
    names = [_leaf("pubPlace", place) for place in places]
    names += [_leaf("publisher", publisher) for publisher in publishers]
    return "".join(names) + (_date("date", date) if date else "")


def _date(start: str, date: Date) -> str:
    return f"<{start}{_values(date.values)}>{escape_text(date.text)}</date>"


def _scope(name: str, scope: Scope) -> str:
    return f'<{name} unit="{scope.unit}"{_values(scope.ends)}>{escape_text(scope.text)}</{name}>'


def _values(values: Attributes) -> str:
    """They are dates, digits and letters, which need no escaping."""
    return "".join([f' {key}="{value}"' for key, value in values])


def _given(*elements: tuple[str, str]) -> list[str]:
    return [_leaf(start, text) for start, text in elements if text]


def _leaf(start: str, text: str) -> str:
    return f"<{start}>{escape_text(text)}</{start.partition(' ')[0]}>"


def _block(name: str, children: list[str]) -> str:
    return f"<{name}>\n    " + "\n    ".join(children) + f"\n  </{name}>"
