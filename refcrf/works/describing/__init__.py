"""What a labelled reference says of its work: names, titles, dates, numbers and a type."""

from refcrf.works.describing.fields import Describer
from refcrf.works.describing.structures import Structure, with_structures

__all__ = ["Describer", "Structure", "with_structures"]
