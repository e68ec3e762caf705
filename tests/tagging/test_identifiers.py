"""DOIs as typesetting leaves them."""

import pytest

import refcrf

ARTICLE = "Smith, J. 2015. “Mules.” Journal of Transport History 36 (2): 150–72. "


def links(tail):
    references = refcrf.references([f"{ARTICLE}www.\u200bexample.org", ARTICLE + tail])
    fields = list(references)[1].fields
    return [(f.text, *f.attributes.values()) for f in fields if f.label in ("identifier", "ref")]


@pytest.mark.parametrize(
    "doi",
    [
        "10.5555/(SICI)1097-4571(199806)49:8<693::AID-ASI4>3.0.CO;2-0",
        "https://doi.org/10.5555/1520-0469(1963)020<0130:DNF>2.0.CO;2",
        "10.5555/0012-9658(2002)083[1421:SDEOLC]2.0.CO;2",
        "10.5555/1097-0142(1950)3:1<32::AID-C>3.0.CO;2-#",
        "https://\u200bdoi.\u200borg/\u200b10.\u200b5555/\u200bjth.2015.\u200b0209",
        "10.5555/jth\xad.2015",
        "10.5555/ jth.2015.0209",
        "10. 5555/jth.2015.0209",
        "https://doi. org/10.5555/jth.2015.0209",
        "https://doi.org/ 10.5555/jth.2015.0209",
        "10.5555/j. jth.2015.0209",
        "10.5555/j.jth. 2015.02.009",
        "10.5555/s11192- 015-1645-z",
    ],
)
def test_a_doi_is_taken_whole(doi):
    assert links(f"{doi}.") == [(doi, "DOI")]


def test_a_number_with_a_leading_zero_counts_nothing_and_so_ends_a_doi():
    assert links("10.5555/jth.2015.02. 009 (online)") == [("10.5555/jth.2015.02. 009", "DOI")]


@pytest.mark.parametrize(
    "after",
    [". Accessed 3 May 2020.", ". 2015.", ". 12 pp.", ". 03.05.2020", " [2020]", ">.", ". p.12"],
)
def test_what_follows_a_doi_stays_outside(after):
    assert links(f"<10.5555/jth.209{after}") == [("10.5555/jth.209", "DOI")]


def test_a_target_has_no_invisible_character():
    link = "https://example.\u200borg/a"
    assert links(link) == [(link, "https://example.org/a")]


@pytest.mark.parametrize(
    "url",
    ["https://example.org/maps/ fords.pdf", "http://www.example. org/a", "http://example.org/a_ b"],
)
def test_a_url_goes_on_after_a_space_that_typesetting_left(url):
    assert links(f"{url}.") == [(url, url.replace(" ", ""))]


@pytest.mark.parametrize("after", [" accessed 2020", " 03.05.2020", ". pp. 3", " (a/b)"])
def test_what_follows_a_url_stays_outside(after):
    assert links(f"http://example.org/a/{after}") == [("http://example.org/a/",) * 2]
