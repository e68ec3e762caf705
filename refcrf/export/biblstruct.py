"""Records as biblStruct elements: the twin of xslt/export/structure.xsl."""

from collections.abc import Iterable, Sequence

from refcrf.core.spans import Attributes
from refcrf.documents.document import TEI_NAMESPACE, escape_attribute, escape_text
from refcrf.documents.text import lines
from refcrf.works.record import Date, Edition, Person, Record, Scope
from refcrf.works.vocabulary import edition_type, pattern, type_named

_PARTS = {"namelink": "nameLink", "genname": "genName", "orgname": "orgName"}
_ROLES = {"author": "author", "editor": "editor", "translator": 'editor role="translator"'}
_KEPT = ("subtype", "n", "status", "xml:lang")


def xml_ids(records: Sequence[Record]) -> dict[int, str]:
    """By index: a reference's own id, if that is valid and its first use, or one from its rank."""
    owners = {r.id: r.index for r in reversed(records) if r.id and pattern("id").match(r.id)}
    ids = {index: own for own, index in owners.items()}
    for record in records:
        if record.index not in ids:
            own = f"b{record.index + 1}"
            while own in owners:
                own += "x"
            ids[record.index] = own
    return ids


def bibl_structs(records: Sequence[Record]) -> str:
    """A TEI document. A list may not be empty, so with no record it has an empty bibl."""
    head, tail = lines.as_document(b"<listBibl><bibl/></listBibl>").split("<bibl/>")
    return "".join([head, "\n".join(elements(records, copy=True)) or "<bibl/>", tail])


def elements(records: Sequence[Record], *, copy: bool) -> list[str]:
    """With `copy`, a biblStruct that the source has already keeps its content."""
    ids, name_files = xml_ids(records), len({record.file for record in records}) > 1
    return [_element(record, ids, copy, name_files) for record in records]


def bibl_struct(record: Record) -> str:
    """One element that stands alone."""
    (element,) = elements([record], copy=True)
    return element.replace("<biblStruct", f'<biblStruct xmlns="{TEI_NAMESPACE}"', 1)


def _element(record: Record, ids: dict[int, str], copy: bool, name_file: bool) -> str:
    attributes = {"type": record.type, "xml:id": ids[record.index]}
    if is_copied := copy and record.content:
        if not type_named(stated := record.attributes.get("type", record.type)):
            attributes["type"] = stated
        attributes |= {key: record.attributes[key] for key in _KEPT if key in record.attributes}
    if record.full is not None and record.full != record.index and record.full in ids:
        attributes["sameAs"] = f"#{ids[record.full]}"
    if record.is_unresolved:
        attributes["status"] = "unresolved"
    written = "".join([f' {key}="{escape_attribute(text)}"' for key, text in attributes.items()])
    content = record.content if is_copied else _content(record, name_file)
    return f"<biblStruct{written}>{content}</biblStruct>"


def _content(record: Record, name_file: bool) -> str:
    level = "a" if record.is_part else "u" if record.level == "unpublished" else "m"
    titles = [_leaf(f'title level="{level}"', record.title)]
    for kind, title in (("short", record.short_title), ("translated", record.translated_title)):
        if title:
            titles.append(_leaf(f'title type="{kind}" level="{level}"', title))
    of_part: list[str] = []
    of_whole: list[str] = []
    for person in record.people:
        in_part = record.is_part and record.role_of(person) in ("author", "translator")
        (of_part if in_part else of_whole).append(_person(person))
    if record.is_part:
        of_part += titles
        titles = [_leaf(f'title level="{"j" if record.in_journal else "m"}"', record.host)]
    of_whole += titles
    for kind, value in record.identifiers:
        in_part = record.is_part and kind.upper() not in ("ISBN", "ISSN")
        (of_part if in_part else of_whole).append(
            _leaf(f'idno type="{kind}"' if kind else "idno", value)
        )
    children = [_block("analytic", of_part)] if record.is_part else []
    children.append(_block("monogr", of_whole + _publication(record)))
    if record.series:
        number = [_scope("biblScope", record.series_number)] if record.series_number else []
        children.append(_block("series", [_leaf('title level="s"', record.series), *number]))
    children += map(_edition, record.editions)
    children += [_scope("citedRange", scope) for scope in record.cited]
    return "\n  " + "\n  ".join(children + _notes(record, name_file)) + "\n"


def _publication(record: Record) -> list[str]:
    elements = _given(
        ('idno type="shelfmark"', record.shelfmark),
        ('idno type="number"', record.number),
        ("edition", record.edition),
    )
    # A date is always written, because an imprint may not be empty.
    imprint = _imprint(record.places, record.publishers, record.date or Date("", ()))
    accessed = _date('date type="accessed"', record.accessed) if record.accessed else ""
    elements.append(f"<imprint>{imprint}{accessed}</imprint>")
    scopes = record.volume, record.issue, record.pages
    elements += [_scope("biblScope", scope) for scope in scopes if scope]
    return [*elements, _leaf("extent", record.extent)] if record.extent else elements


def _notes(record: Record, name_file: bool) -> list[str]:
    notes = [_leaf('note type="genre"', record.genre)] if record.genre else []
    if record.repository or record.collection:
        names = _given(
            ('name type="repository"', record.repository),
            ('name type="collection"', record.collection),
        )
        notes.append(f'<note type="archive">{" ".join(names)}</note>')
    place = f"line {record.line}"
    if name_file:
        place = f"{escape_attribute(''.join(filter(str.isprintable, record.file)))}, {place}"
    return [*notes, _leaf(f'note type="source" n="{place}"', record.text)]


def _person(person: Person) -> str:
    parts = " ".join(
        [
            _leaf(_PARTS.get(part, part), text) if part else escape_text(text)
            for part, text in person.name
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
