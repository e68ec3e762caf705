"""Builds small Word files out of WordprocessingML."""

import json
from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"
NAMESPACES = (
    f'xmlns:w="{W}" xmlns:r="{OFFICE}/relationships" xmlns:m="{OFFICE}/math" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
)


def r(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def p(*content, style="", properties=""):
    """Strings that are not markup become runs."""
    runs = "".join(piece if piece.startswith("<") else r(piece) for piece in content)
    named = f'<w:pStyle w:val="{style}"/>' if style else ""
    return f"<w:p><w:pPr>{named}{properties}</w:pPr>{runs}</w:p>"


def style(key, name, content="", kind="paragraph"):
    return f'<w:style w:type="{kind}" w:styleId="{key}"><w:name w:val="{name}"/>{content}</w:style>'


def call(number, kind="footnote"):
    return f'<w:r><w:{kind}Reference w:id="{number}"/></w:r>'


def notes(*contents, kind="footnote"):
    return "".join(f'<w:{kind} w:id="{n}">{each}</w:{kind}>' for n, each in enumerate(contents, 1))


def mark(kind):
    return f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>'


def opening(code):
    """As Word saves it, with the code cut into several runs."""
    pieces = (escape(code[at : at + 37]) for at in range(0, len(code), 37))
    runs = "".join(
        f'<w:r><w:instrText xml:space="preserve">{x}</w:instrText></w:r>' for x in pieces
    )
    return mark("begin") + runs + mark("separate")


def field(code, *content):
    runs = "".join(piece if piece.startswith("<") else r(piece) for piece in content)
    return opening(code) + runs + mark("end")


def csl(*items, **more):
    cites = [item if "itemData" in item else {"id": "ITEM-1", "itemData": item} for item in items]
    return json.dumps({"citationItems": cites, **more})


def zotero(text, *items):
    data = csl(*items, properties={"plainCitation": text})
    return field(f" ADDIN ZOTERO_ITEM CSL_CITATION {data} ", text)


def bookmark(name, content="", number=1):
    start = f'<w:bookmarkStart w:id="{number}" w:name="{name}"/>'
    return f'{start}{content}<w:bookmarkEnd w:id="{number}"/>'


def _relationships(links):
    rows = "".join(
        f'<Relationship Id="{key}" Type="{OFFICE}/relationships/{kind}" Target="{escape(target)}"/>'
        for key, kind, target in links
    )
    return f'<Relationships xmlns="{PACKAGE}/relationships">{rows}</Relationships>'


def files_of(*body, links=None, properties=None, **parts):
    """`parts` has the content of styles, numbering, footnotes and the like."""
    listed = [(name, name, f"{name}.xml") for name in parts]
    listed += [(key, "hyperlink", target) for key, target in (links or {}).items()]
    stored = "".join(
        f'<property name="{name}"><text>{escape(value)}</text></property>'
        for name, value in (properties or {}).items()
    )
    top = [("a", "officeDocument", "word/document.xml"), ("b", "custom-properties", "custom.xml")]
    main = f"<w:document {NAMESPACES}><w:body>{''.join(body)}</w:body></w:document>"
    return {
        "[Content_Types].xml": f'<Types xmlns="{PACKAGE}/content-types"/>',
        "_rels/.rels": _relationships(top),
        "custom.xml": f"<Properties>{stored}</Properties>",
        "word/document.xml": main,
        "word/_rels/document.xml.rels": _relationships(listed),
    } | {f"word/{n}.xml": f"<w:{n} {NAMESPACES}>{xml}</w:{n}>" for n, xml in parts.items()}


def zipped(files):
    result = BytesIO()
    with ZipFile(result, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return result.getvalue()


def unzipped(data):
    with ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def docx(*body, **parts):
    return zipped(files_of(*body, **parts))


def strict(files):
    renamed = {W: "wordprocessingml/main", f"{OFFICE}/": "officeDocument/"}
    for usual, name in renamed.items():
        files = {
            n: x.replace(usual, f"http://purl.oclc.org/ooxml/{name}") for n, x in files.items()
        }
    return files
