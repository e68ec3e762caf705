"""From labelled references to records: sorted fields, a type, and resolved short forms.

xslt/export/ takes the same steps, file for file, so that biblstruct.xsl runs alone. Saxon needs
several times as long for them as the model does to label, and so they are here too. The words and
types exist once, in vocabulary.xsl, and tests/test_record_twins.py holds the steps equal.
"""

from collections.abc import Iterable

from refcrf.core.reference import Reference
from refcrf.works.record import Record
from refcrf.works.short_forms import resolved
from refcrf.works.sorting import record_of

__all__ = ["Record", "records_of"]


def records_of(references: Iterable[Reference], *, start: int = 0) -> list[Record]:
    """One record for each of a document's references, which must come in order.

    Their indexes count from `start`.
    """
    return resolved([record_of(own, index) for index, own in enumerate(references, start)])
