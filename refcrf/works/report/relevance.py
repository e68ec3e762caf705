"""Which doubts about the references in notes a copy editor would query.

Notes also hold letters, archival files, laws, sigla of the trade and prose that the model took for
a reference. None of these needs an entry.
"""

import re
from collections.abc import Iterator, Sequence

from refcrf.core.citation import Citation, Form
from refcrf.core.work import Work
from refcrf.works.linked import Linked
from refcrf.works.notes.forms import is_published
from refcrf.works.resolver import read_clues
from refcrf.works.resolver.before_year import may_be_name
from refcrf.works.resolver.words import is_between_names
from refcrf.works.text.author_year import opens_clause

_LISTED_TYPES = {"book", "bookSection", "journalArticle", "conferencePaper", "thesis", "report"}
_SELECTIVE = 1 / 3
_LONGEST_NAMES = 5


def worth_a_query(linked: Linked, doubts: Sequence[Citation]) -> Iterator[Citation]:
    in_notes = {one.said for one in linked.references}
    listed = {one.decision.work for one in linked.citations} - in_notes - {None}
    unlisted = [one for one in doubts if one.form == Form.FULL and _is_publication(one.said)]
    # A list of further reading is not meant to have what the notes cite.
    is_selective = len(listed) < _SELECTIVE * len(unlisted) and len(unlisted) > 9
    is_selective &= not linked.library
    matches = set(linked.matches)
    for citation in doubts:
        decision = citation.decision
        is_near_entry = (
            decision.problem not in ("unlisted", "lacking")
            and decision.candidates[:1]
            and (decision.candidates[0].work not in in_notes)
            and all(item.field != "title word" for item in decision.candidates[0].evidence)
        )
        if citation.element != "bibl" or decision.work or decision.is_given or citation in matches:
            yield citation
        elif citation.form == Form.FULL:
            if is_near_entry or (_is_publication(citation.said) and not is_selective):
                yield citation
        elif _points_to_a_work(citation, bool(is_near_entry)):
            yield citation


def _is_publication(work: Work) -> bool:
    is_described = work.creators and work.title and work.year and is_published(work)
    return bool(is_described) and work.type in _LISTED_TYPES


def _points_to_a_work(citation: Citation, is_near_entry: bool) -> bool:
    """It says that it does, or it is a name with a page or a year, and perhaps a title."""
    clues = read_clues(citation.text)
    if clues.note and not clues.phrases and citation.decision.problem == "ambiguous":
        return False  # "Above, n. 30" means the note, with all its works
    if clues.is_ibid or clues.is_earlier or any(to[:1] == "#" for to in citation.pointers):
        return True
    if not (clues.phrases and (clues.is_located or clues.year)):
        return False
    if is_near_entry:
        return True
    if not (clues.year or clues.start or opens_clause(citation.passage, citation.start)):
        return False
    names = [word for word in clues.phrases[0].words if not is_between_names(word)]
    is_siglum = re.match(r"(?:\w\.|\w+\.)\w\w|[A-Z]\w?[A-Z]+ \d", citation.text[clues.start :])
    is_whole = clues.end >= len(citation.text.rstrip(" .)"))
    are_names = 0 < len(names) <= _LONGEST_NAMES and all(w.is_capitalised for w in names)
    return are_names and may_be_name(names[-1]) and is_whole and not is_siglum
