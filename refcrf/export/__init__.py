"""Works in the formats of reference managers and publishers, one file a format."""

FORMATS = ("tei", "json", "biblstruct", "csl-json", "bibtex", "ris", "jats", "crossref")
KEYS = ("author-year", "id")
