"""Writes resolved citations in the format that is asked for."""

from collections.abc import Mapping, Sequence

from refcrf.core.citation import Citation
from refcrf.core.reference import Reference
from refcrf.export import KEYS, bibtex, csl, ris


def written(
    citations: Sequence[Citation],
    to: str,
    *,
    keys: str = KEYS[0],
    references: Mapping[int, Reference] | None = None,
    parameters: Mapping[str, str] | None = None,
) -> str:
    """JATS needs the `references` that were printed, by index, and Crossref its `parameters`."""
    if to in ("biblstruct", "jats", "crossref"):
        from refcrf.export import deposit, handover

        if to == "biblstruct":
            return handover.transformed("biblstruct.xsl", handover.works(citations))
        if to == "jats":
            return deposit.jats(citations, references or {})
        return deposit.crossref(citations, parameters or {})
    items = csl.csl_items(citations, ids_as_keys=keys == "id")
    return {"csl-json": csl.csl_json, "bibtex": bibtex.bibtex, "ris": ris.ris}[to](items)
