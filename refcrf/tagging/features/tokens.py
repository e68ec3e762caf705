"""Features of a token, its neighbours and its place. Stored models depend on every line."""

from collections.abc import Iterator

import numpy as np

from refcrf.tagging import words as w
from refcrf.tagging.features.context import Context, Group, bucket, pack, pair
from refcrf.tagging.lexicon import role


def neighbours_of(context: Context) -> Iterator[Group]:
    batch = context.batch
    near = ("word", "shape", "topics", "coarse", "suffix")
    itself = ("word", "cased", "shape", "length", "prefix", "stem", "suffix", "ending", "topics")
    names = {0: (*itself, "fine", "coarse"), -1: near, 1: near, -2: near[:3], 2: near[:3]}
    for offset, wanted in names.items():
        columns = {f"{name}{offset:+}": np.append(context.by_word[name], -1) for name in wanted}
        yield Group(batch.shifted(batch.word, offset, edge=batch.attributes.shape[1]), columns)


def symbols_of(context: Context) -> Group:
    batch = context.batch
    symbol = {offset: batch.shifted(context.symbol, offset) for offset in range(-3, 4)}
    style = pack(*(batch.shifted(batch.style, offset) for offset in (-1, 0, 1)), bits=4)
    columns = {
        "symbols-before": pack(symbol[-2], symbol[-1], symbol[0]),
        "symbols-around": pack(symbol[-1], symbol[0], symbol[1]),
        "symbols-after": pack(symbol[0], symbol[1], symbol[2]),
        "symbols-far-before": pack(symbol[-3], symbol[-2], symbol[-1]),
        "symbols-far-after": pack(symbol[1], symbol[2], symbol[3]),
        "spacing": pack(symbol[0], batch.space, batch.shifted(batch.space, 1), bits=2),
        "style": pack(style, context.kind >= w.STOP, bits=1),
        "pair": pair(batch.shifted(context.word, -1), context.word),
    }
    return Group(None, columns)


def landmarks_of(context: Context) -> Group:
    """Where a token stands among the things that tell the parts of a reference apart."""
    batch, has = context.batch, context.has
    landmarks = {
        "year": has(w.YEAR),
        "in": has(role("in")) & (batch.shifted(context.kind, -1) >= w.STOP),
        "editor": has(role("editor")),
        "pages": context.range | has(role("page")),
        "quote": context.quote,
        "italic": context.italic,
    }
    distances = {name: batch.distances(flags) for name, flags in landmarks.items()}
    quotes = batch.count_before(context.quote)
    opened = batch.count_before(has(w.OPEN, w.OPEN_SQUARE))
    bracketed = opened > batch.count_before(has(w.CLOSE, w.CLOSE_SQUARE))
    any_italic = np.maximum(*distances["italic"]) >= 0
    tenth = 10 * batch.from_start // (batch.from_start + batch.to_end + 1)
    columns = {
        "enclosure": pack(quotes & 1, quotes > 1, bracketed, context.italic, any_italic, bits=1),
        "position": pack(tenth, batch.from_start.clip(max=3), batch.to_end.clip(max=3), bits=2),
        "seen": pack(*(back > 0 for back, _ in distances.values()), bits=1),
        "to-come": pack(*(ahead > 0 for _, ahead in distances.values()), bits=1),
    }
    for name, (back, ahead) in distances.items():
        columns[f"near-{name}"] = pack(bucket(back) >> 1, bucket(ahead), bits=4)
    return Group(None, columns)


def name_list_of(context: Context) -> Group:
    """How a list of names opens and closes says in which order all its persons are written."""
    batch, kind = context.batch, context.kind
    first, last = batch.bounds[:-1], batch.bounds[1:] - 1
    opening = pack(*(batch.shifted(kind, offset)[first] for offset in (0, 1, 2)))
    held = (
        np.logical_or.reduceat(kind == k, first) for k in (w.UPPER, w.INITIAL, w.COMMA, w.SEMICOLON)
    )
    whole = pack(kind[last], *held, bits=1)
    commas = batch.count_before(kind == w.COMMA)
    columns = {
        "list-opening": pack(opening[batch.sequence], kind),
        "list-holds": pack(whole[batch.sequence], kind, batch.shifted(kind, 1)),
        "list-position": pack(
            kind,
            commas & 1,
            commas > 0,
            batch.from_start.clip(max=3),
            batch.to_end.clip(max=3),
            bits=2,
        ),
    }
    return Group(None, columns)
