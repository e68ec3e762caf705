"""Scores the bundled model, or the given one: python tests/benchmarks/accuracy.py [MODEL]"""

import re
import sys
from collections import Counter

from shared import CORPORA, f1, field_score, outermost_bibls, score_fields, stripped

import refcrf

SKIPPED_FIELDS = {"revues": [], "german": ["place"], "anystyle": []}


def name_parts(references, part, *, joined):
    """Revues.org marks "William D." now as one forename, now as two; `joined` reads it as one."""
    found = Counter()
    for at, reference in enumerate(references):
        names = []
        for element in reference.iter(f"{{*}}{part}"):
            words = re.findall(r"\w+", "".join(element.itertext()).casefold())
            if joined and _follows_its_like(element):
                names[-1] += words
            else:
                names.append(words)
        found.update((at, *words) for words in names if words)
    return found


def _follows_its_like(element):
    before = [e for e in element.itersiblings("{*}*", preceding=True) if not e.tag.endswith("}c")]
    return bool(before) and before[0].tag == element.tag


def wrong_fields(gold, predicted, skip):
    wanted, found = score_fields.fields(gold), score_fields.fields(predicted)
    return sum(wanted.get(f) != found.get(f) for f in score_fields.FIELDS if f not in skip)


def confidence(reference):
    return min(map(float, reference.xpath(".//@cert")), default=0)


def report_confidence(gold, labelled, skip):
    rows = sorted(
        (confidence(predicted), wrong_fields(original, predicted, skip))
        for original, predicted in zip(gold, outermost_bibls(labelled), strict=True)
    )
    errors = [wrong for _, wrong in rows]
    tenth = len(rows) // 10
    share, best = (sum(order[:tenth]) / sum(errors) for order in (errors, sorted(errors)[::-1]))
    print(f"  least confident tenth: {share:.0%} of wrong fields (a perfect order: {best:.0%})")
    return rows


def main(model=None):
    rows = []
    for name, skip in SKIPPED_FIELDS.items():
        gold = score_fields.references(str(CORPORA / "dev" / f"{name}.xml"))
        labelled = refcrf.annotate(stripped(gold), model, cert=True).data
        print(f"{name}: {field_score(gold, labelled, skip)}")
        rows += report_confidence(gold, labelled, skip)
        if name != "revues":
            continue
        plain = refcrf.annotate(stripped(gold, typography=False), model).data
        print(f"  without typography: {field_score(gold, plain)}")
        for label, parts, joined in (
            ("surnames", ["surname"], False),
            ("forenames", ["forename"], False),
            ("both", ["surname", "forename"], False),
            ("forenames, adjacent ones joined", ["forename"], True),
        ):
            wanted, found = (
                Counter(
                    {
                        (p, key): n
                        for p in parts
                        for key, n in name_parts(side, p, joined=joined).items()
                    }
                )
                for side in (gold, outermost_bibls(labelled))
            )
            print(f"  {label}: F1 {f1(wanted, found):.1f}")
    for low, high in ((0, 0.5), (0.5, 0.8), (0.8, 0.95), (0.95, 1.001)):
        right = [not wrong for certainty, wrong in rows if low <= certainty < high]
        print(f"lowest cert from {low}: {sum(right) / len(right):.0%} of {len(right)} wholly right")


if __name__ == "__main__":
    main(*sys.argv[1:])
