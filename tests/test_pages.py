import pytest
from helpers import BOOK, CORPUS, SAMPLE, cli, labelled, list_bibl

import refcrf

MARKUP_AS_TEXT = "&lt;script>document.title = 1&lt;/script>&lt;img src=x>"


@pytest.fixture
def opened(browser, tmp_path):
    """Opens HTML, which must raise no error and ask for nothing else."""
    page, trouble, file = browser.new_page(), [], tmp_path / "page.html"
    page.on("pageerror", trouble.append)
    page.on("request", lambda request: request.url == file.as_uri() or trouble.append(request.url))

    def open_page(html):
        file.write_text(html, "utf-8")
        page.goto(file.as_uri())
        return page

    yield open_page
    page.close()
    assert trouble == []


def test_review_names_each_field_and_puts_the_least_confident_first(opened):
    doubtful = "Colville Places 12 Oxford the Harriet, 1998 Press"
    page = opened(refcrf.review(list_bibl(labelled(BOOK), BOOK, doubtful)))
    assert page.locator(".where").all_inner_texts() == ["line 4", "line 3", "line 2"]
    assert page.locator(".confidence").last.inner_text() == "marked"
    name = page.locator(".field.place").last.evaluate(
        "e => getComputedStyle(e, '::before').content"
    )
    assert "place" in name
    assert "publisher" in page.locator("#legend").inner_text()


def test_review_filters(opened):
    page = opened(refcrf.review(SAMPLE))
    shown = page.locator(".reference:not([hidden])")
    page.fill("#text", "fahrleute KOLN")
    assert (shown.count(), page.inner_text("#shown")) == (1, "1")
    page.fill("#text", "")
    page.select_option("#field", "with journal")
    assert shown.count() == 2
    page.select_option("#field", "without journal")
    assert shown.count() == 5


def test_review_of_5000_references(opened):
    page = opened(refcrf.review(list_bibl(*(f"{BOOK} P. {n}x." for n in range(5000)))))
    assert page.inner_text("#shown") == "5000"
    page.fill("#text", "4999x")
    assert page.locator(".reference:not([hidden]) .where").all_inner_texts() == ["line 5001"]


def test_text_stays_text_on_both_pages(opened, small_model):
    source = list_bibl(f"<publisher>{MARKUP_AS_TEXT}</publisher>")
    for html in (refcrf.review(source), refcrf.report_page(refcrf.evaluate(source, small_model))):
        page = opened(html)
        assert "script" in page.text_content("ol")
        assert page.locator("img, ol script").count() == 0


def test_the_experiment_page(opened, tmp_path):
    file = tmp_path / "experiment.html"
    cli("experiment", CORPUS, "--train-size", 12, "--repeats", 1, "--html", file, check=True)
    page = opened(file.read_text("utf-8"))
    assert page.locator("h2").all_inner_texts() == ["Rule v1, first split", "Rule v2, first split"]
    assert page.locator("table").nth(1).locator("th").all_inner_texts() == ["Label", "v1", "v2"]
    assert page.locator(".matrix").count() == 2
    assert "→" in page.locator(".mistake mark").first.inner_text()


def test_the_evaluation_page_leads_from_the_worst_label_to_its_mistakes(opened):
    right = labelled(BOOK)
    wrong = right.replace("pubPlace", "extent"), right.replace("publisher", "series")
    page = opened(refcrf.report_page(refcrf.evaluate(list_bibl(right, *wrong))))
    worst = page.locator(".worst tbody tr").first
    assert worst.locator("td").all_inner_texts() == ["extent", "0.00%", "place", "1 example"]
    worst.get_by_text("1 example").click()
    assert page.locator(".mistake:visible mark").all_text_contents() == ["Oxfordextent → place"]
    page.get_by_role("link", name="all", exact=True).click()
    assert page.locator(".mistake:visible").count() == 2
