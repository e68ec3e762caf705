"""The punctuation that belongs to a field. Models label from word to word; this adds the rest."""

import re

_PAIRS = {"(": ")", "[": "]", "«": "»", "“": "”", "„": "“", "‘": "’", '"': '"'}
_ANY_OF_PAIRS = re.compile('[][()«»“”„‘"]')
_TITLES = {"article", "book", "booktitle", "unpublished", "journal", "series"}
_TITLE_END = re.compile(r"\s?(?:[?!…]+|\.\.\.)|[+*#%]+")
_LETTER = r"[^\W\d_]"
_ABBREVIATED = {
    "forename": re.compile(rf"(?:(?<!{_LETTER}){_LETTER}|\b(?:Th|Ch|Ph|Chr|Cl|Fr|St|Wm|Yu|Joh))$"),
    "genname": re.compile(r"[JS]r$"),
    "edition": re.compile(r"(?i)\b(?:[eé]d|rééd|aufl|ausg|ediz|repr|rev|rist)$"),
    "journal": re.compile(rf"\w\. ?(?:\w+ )?{_LETTER}{{2,9}}$|\.{_LETTER}$"),
    "place": re.compile(rf"[./] ?{_LETTER}$|\b(?:Mass|Calif|Conn|Ill|Mich|Br)$"),
    "publisher": re.compile(rf"\.{_LETTER}$|\b(?:Co|Inc|Ltd|Cie)$"),
    "orgname": re.compile(rf"\.{_LETTER}$|\b(?:Co|Inc|Ltd)$"),
    "bibl": re.compile(r"(?i)\b(?:ibid|ib|id|cit|ebd|a\. ?O|pp?|ff?|sqq?|ss|sgg?|vols?|[eé]ds?)$"),
}


def widened(label: str, text: str, start: int, end: int, low: int, high: int) -> tuple[int, int]:
    """Take in an abbreviation's stop, a title's question mark, and the other half of a pair."""
    if end < high:
        if text[end] == "." and label in _ABBREVIATED:
            end += bool(_ABBREVIATED[label].search(text[max(start, end - 24) : end]))
        if label in _TITLES and (mark := _TITLE_END.match(text, end, high)):
            end = mark.end()
    if label in _TITLES and start > low and text[start - 1] in "¿¡":
        start -= 1
    if label not in ("identifier", "ref") and _ANY_OF_PAIRS.search(text, start, end):
        for opener, closer in _PAIRS.items():
            start, end = _balanced(text, start, end, low, high, opener, closer)
    return start, end


def _balanced(
    text: str, start: int, end: int, low: int, high: int, opener: str, closer: str
) -> tuple[int, int]:
    inside = text[start:end]
    if opener == closer:
        unclosed = unopened = inside.count(opener) % 2 == 1
    else:
        unclosed = inside.rfind(opener) > inside.rfind(closer)
        unopened = closer in inside.partition(opener)[0] and closer != "’"
    if unclosed and (found := re.match(rf"[\s.?!…]*{re.escape(closer)}", text[end:high])):
        end += found.end()
        unopened &= opener != closer
    if unopened and (before := text[low:start].rstrip()).endswith(opener):
        start = low + len(before) - 1
    return start, end
