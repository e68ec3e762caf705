"""Works in the formats of reference managers and publishers, one file a format."""

MEDIA_TYPES = {
    "tei": "application/xml",
    "json": "application/json",
    "biblstruct": "application/xml",
    "csl-json": "application/json",
    "bibtex": "application/x-bibtex",
    "ris": "application/x-research-info-systems",
    "jats": "application/xml",
    "crossref": "application/xml",
}
FORMATS = tuple(MEDIA_TYPES)
KEYS = ("author-year", "id")
