"""What leads from a line of a manuscript's TEI back to the Word file."""

from typing import NamedTuple


class Paragraph(NamedTuple):
    where: str
    """As a reader would look for it: "footnote 12", or else the heading above it."""
    pieces: list[tuple[int, int, str]]
    """Its text. Each piece follows the number of its w:t element and its offset in that."""
    is_in_note: bool = False
