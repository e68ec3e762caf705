"""Text lists in; records for reference managers out."""

FORMATS = ("tei", "json", "biblstruct", "csl-json", "bibtex", "ris", "jats", "crossref")
KEYS = ("author-year", "id")
