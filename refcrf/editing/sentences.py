"""The sentence in which something stands."""

import re

_LONGEST, _SHORTEST = 300, 10
_SPACES = re.compile(r"[ \t\r\n\u2028]+")
# A stop after one or two letters is more likely that of an initial or an abbreviation.
_STOP = r"(?:\w{3}|[)\]»”’])\.|[!?؟]|\.(?=\s?[»”’])"
_SENTENCE_END = re.compile(rf"(?:{_STOP})(?:\s?[»”’)])?\s+(?![»”’)\s])|[。！？](?=.)")


def around(text: str, start: int, end: int) -> tuple[str, str, str]:
    """Some words of a text, between the rest of their sentence on each side."""
    before, words, after = (
        text[max(0, start - _LONGEST) : start],
        text[start:end],
        text[end:][:_LONGEST],
    )
    ends = [found.end() for found in _SENTENCE_END.finditer(before + words + after)]
    first = max((at for at in ends if at <= len(before) - _SHORTEST), default=0)
    last = min((at for at in ends if at >= len(before + words)), default=len(text) + _LONGEST)
    before = "…" * (not first and start > _LONGEST) + before[first:]
    after = after[: last - len(text[max(0, start - _LONGEST) : end])]
    return (
        _SPACES.sub(" ", before).lstrip(),
        _SPACES.sub(" ", words),
        _SPACES.sub(" ", after).rstrip(),
    )


def around_call(before: str, after: str) -> tuple[str, str]:
    """A note that is called after a full stop belongs to the sentence that has ended."""
    before, after = (re.sub(" +", " ", text) for text in (before.rstrip(), after))
    before = before[-2 * _LONGEST :]
    call = len(before)
    ends = [found.end() for found in _SENTENCE_END.finditer(before + after[:_LONGEST])]
    start = max((end for end in ends if end < call), default=0)
    length = min((end - call for end in ends if end >= call), default=_LONGEST)
    has_ended = re.search(r"[.!?؟。！？]\W*$", before)
    before, after = before[start:], "" if has_ended else after[:length].rstrip()
    return "…" * (len(before) > _LONGEST) + before[-_LONGEST:], after
