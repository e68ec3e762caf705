import numpy as np
import pytest

from refcrf.core.spans import Spans, code
from refcrf.core.values import add_values, date_values


@pytest.mark.parametrize(
    "text",
    ["17 October 2020", "Oct. 17th, 2020", "2020 Oct 17", "17 octobre 2020", "17. Oktober 2020",
     "17 ottobre 2020", "17 de octubre de 2020", "17 out. 2020", "17 oktober 2020",
     "17 października 2020 r.", "17. října 2020", "17. oktobra 2020", "17 октября 2020 г.",
     "2020年10月17日", "17. 10. 2020", "17.X.2020", "17 X 2020", "17/10/2020", "10/17/2020",
     "17-10-2020", "2020-10-17", "2020/10/17", "2020.10.17"],
)  # fmt: skip
def test_a_day_in_every_language(text):
    assert dict(date_values(text)) == {"when": "2020-10-17"}


@pytest.mark.parametrize(
    ("text", "when"),
    [("17. Oktober", "--10-17"), ("29 février", "--02-29"), ("juillet", "--07"),
     ("28. 8.", "--08-28"), ("2020-12", "2020-12"), ("2020年3月", "2020-03"),
     ("3-5 May 2010", "2010-05"), ("03/04/2016", "2016"), ("31. 2. 1999", "1999"),
     ("jul./set. 2004", "2004"), ("Spring", None)],
)  # fmt: skip
def test_a_date_says_no_more_than_its_text(text, when):
    assert dict(date_values(text)).get("when") == when


def values(label, text, end):
    spans = Spans.of_fields(np.array([code(label)]), np.array([0]), np.array([end]), np.ones(1))
    add_values(spans, text)
    return dict(spans.attributes[0])


@pytest.mark.parametrize("rest", [" ff.", "ff", " f.", " sqq.", " et seq.", " et s.", " y ss."])
def test_an_open_range_has_no_end(rest):
    inside = values("cited", f"12{rest}", len(rest) + 2)
    assert values("page", f"12{rest}, and", 2) == inside == {"from": "12"}


@pytest.mark.parametrize("rest", [".", " f. 40", " for a map", "\nff."])
def test_other_words_leave_a_page_closed(rest):
    assert values("page", f"12{rest}", 2) == {"from": "12", "to": "12"}


def test_a_list_of_pages_is_no_range():
    assert values("cited", "41, 45", 6) == {}


def test_access_dates_and_other_editions_have_values():
    assert values("accessed", "4 March 2016", 12) == {"when": "2016-03-04"}
    assert values("other-date", "1867", 4) == {"when": "1867"}


@pytest.mark.parametrize(
    ("before", "field", "unit"),
    [("Ch. ", "3", "chapter"), ("", "chap. iv", "chapter"), ("§ ", "12", "section"),
     ("Sp. ", "40-42", "column"), ("fol. ", "12r", "folio"), ("Rn. ", "7", "paragraph"),
     ("p. ", "3", None), ("ch. 2, ", "3", None), ("Munich ", "3", None)],
)  # fmt: skip
def test_what_is_cited_need_not_be_pages(before, field, unit):
    text = f"Mules, {before}{field}"
    start, end = np.array([len(text) - len(field)]), np.array([len(text)])
    spans = Spans.of_fields(np.array([code("cited")]), start, end, np.ones(1))
    add_values(spans, text)
    assert dict(spans.attributes[0]).get("unit") == unit
