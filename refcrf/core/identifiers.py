"""What DOIs, URLs and other identifiers look like, and how each is spelt in a record."""

import re
from urllib.parse import quote, unquote

URL_START = r"[Hh]ttps?://|ftp://|www\."
DOI_START = r"10\.[0-9]{4,9}/"
LINK_START = re.compile(f"{URL_START}|{DOI_START}")
LINK = re.compile(rf"(?:{LINK_START.pattern})\S+")
INVISIBLE = re.compile("[\xad\u200b-\u200d\u2060\ufeff]")
"""Publishers put these into links, so that a line may break there."""

_HYPHEN = "[-‐‑–]"
_RESOLVER = r"(?i:(?:https?://\s?(?:dx\.\s?|www\.)?|www\.)doi\.\s?org/\s?)?"
IDENTIFIER = re.compile(
    rf"(?<![^\W_])(?:(?P<doi>{_RESOLVER}10\.\s?[0-9]{{4,9}}\s?/\s?)"
    rf"|(?P<link>{URL_START})"
    rf"|(?i:e?ISBN)(?:-1[03])?[\s:.]*(?P<ISBN>(?:97[89][-‐‑– ]?)?(?:\d[-‐‑– ]?){{9}}[\dXx])(?!\d)"
    rf"|(?P<ISBN_bare>97[89](?:{_HYPHEN}?\d){{10}})(?!\d)"
    rf"|(?i:e?ISSN)[\s:.]*(?P<ISSN>\d{{4}}{_HYPHEN}?\d{{3}}[\dXx])(?!\d)"
    r"|(?i:PMID|PubMed(?: ID)?)[\s:.#]*(?P<PMID>[1-9][0-9]{0,8})(?!\w)(?<!PubMed [12]\d\d\d)"
    # PubMed Central ends a reference with its bare number, which a date in eight figures is not.
    r"|(?:(?<=\d\.)|(?<=\d\. ))(?!(?:19|20)\d\d[01]\d[0-3]\d(?!;))"
    r"(?P<PMID_bare>[1-4]\d{7}(?=\.?\s*$)|[1-9]\d{5,7}(?=; PubMed))"
    r"|(?P<PMCID>PMC[0-9]{4,9})(?!\w)"
    r"|(?i:PMCID)[\s:.#]*(?P<PMCID_bare>[0-9]{4,9})(?!\w)"
    r"|(?i:hdl)[\s:]+(?P<Handle>[0-9][0-9.]*/[^\s,;]*\w)"
    r"|(?P<URN>(?i:urn:nbn):[^\s,;]*\w)"
    r"|(?P<ARK>ark:/?[0-9]{5}/[^\s,;]*\w)"
    r"|(?i:arXiv)[\s:]*(?P<arXiv>\d{4}\.\d{4,5}(?:v\d+)?)(?!\d)"
    r"|(?P<arXiv_old>[a-z]+(?:-[a-z]+)?(?:\.[A-Z]{2})?/[901]\d[01]\d{4}(?:v\d+)?)(?!\d))"
)
"""A group's name, up to any "_", is the type. Of a doi or a link, it matches only the start."""
HINTS = (
    "://",
    r"www\.",
    r"10\.\s?\d{4}",
    "S[BS]N",
    "s[bs]n",
    "r[Xx]iv",
    r"97[89]\D?\d",
    r"/\d{7}",
    "PM[IC]",
    "pm[ic]",
    "Pub[Mm]ed",
    "hdl",
    r"\. ?\d{8}",
    ":(?:nbn:|NBN:|/?[0-9]{5}/)",
)
"""One of these is in every identifier. Each opens with plain text, so it is found quickly."""

_DOI = re.compile(
    r"(?i)(?:doi:?|(?:https?://)?(?:dx\.|www\.)?doi\.org/)*(10\.[0-9]{4,9}(?:/|%2F).+)"
)
_URL = re.compile(URL_START)
_PATH = re.compile(
    r"(?![A-Z]\.|(?i:doi|isbn|issn):)(?:[/.#?%]\w|[\w~%-]+(?:/|[._=]\w)|[a-z]+-?\d|[a-z]+-\w+-\w)"
)
_DATE = re.compile(r"\d{1,4}[./-]\d\d?[./-]\d{1,4}\W*")
_HOST_END = re.compile(
    r"[a-z\d-]+(?:(?:\.[a-z\d-]{2,})*/|(?:\.[a-z\d-]+)*\.[a-z]{2,}\b)|(?:com|org|edu|net|gov)\b"
)
_AFTER_STOP = re.compile(r"(?:s?html?|pdf|php|aspx?|xml|txt)\b|[a-z\d]+(?:[/_]|\.\d)\w")


def unbroken(link: str) -> str:
    """A DOI or a URL without the spaces that typesetting put in it."""
    return "".join(INVISIBLE.sub("", link).split())


def link_goes_on(link: str, word: str, *, at_line_end: bool = False) -> bool:
    """Whether the white space between a URL and the next word is only typesetting's."""
    if LINK_START.match(word):
        return link.endswith("doi.org/")
    if link[-1] in "-_=?":
        return word[0].isalnum()
    if link[-1] == ".":
        return bool(_AFTER_STOP.match(word) if link.count("/") > 2 else _HOST_END.match(word))
    if link[-1] == "/" or at_line_end:
        return bool(_PATH.match(word)) and not _DATE.fullmatch(word)
    return False


def doi_of(text: str) -> str:
    """The bare DOI, if `text` is one in any of its spellings."""
    found = _DOI.fullmatch(unbroken(text))
    if not found:
        return ""
    return unquote(found[1]) if "doi.org" in found[0].lower() or "/" not in found[1] else found[1]


def is_url(text: str) -> bool:
    return bool(_URL.match(text))


def as_target(link: str) -> str:
    """A URI that schemas accept, however the link is misspelt."""
    scheme, _, rest = (link if "://" in link[:8] else f"http://{link}").partition("://")
    address, mark, fragment = re.sub("%(?![0-9A-Fa-f]{2})", "%25", rest).partition("#")
    safe = "/?:@!$&'()*+,;=%"
    return f"{scheme.lower()}://{quote(address, safe)}{mark}{quote(fragment, safe)}"
