import pytest
from helpers import BOOK, CORPUS, SAMPLE, cli, document, labelled, list_bibl
from lxml import html

import refcrf

MARKUP_AS_TEXT = "&lt;script>document.title = 1&lt;/script>&lt;img src=x>"


@pytest.fixture
def opened(browser, tmp_path):
    """Opens HTML, which must raise no error and ask for nothing else."""
    page, trouble, file = browser.new_page(), [], tmp_path / "page.html"
    page.on("pageerror", trouble.append)
    page.on("request", lambda request: request.url == file.as_uri() or trouble.append(request.url))

    def open_page(text):
        file.write_text(text, "utf-8")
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


def test_the_filter_takes_what_a_keyboard_has(opened):
    typed = {
        "orsted": "Ørsted", "LODZ": "Łódź", "strasse": "Straße", "l'ile": "L’Île",
        "d’art": "d'art", "oeuvre": "Œuvre", "12-14": "12–14", "שלום": "שָׁלוֹם",
    }  # fmt: skip
    page = opened(refcrf.review(list_bibl(*(f"<title>{t}</title>" for t in typed.values()))))
    for keys, printed in typed.items():
        page.fill("#text", keys)
        assert page.locator(".reference:visible .words").all_inner_texts() == [printed]


def test_the_doubtful_field_is_named_and_outlined(opened):
    fields = '<title cert="0.99">Fords</title>, <pubPlace cert="0.615">Leiden</pubPlace>'
    page = opened(refcrf.review(list_bibl(fields, '<title cert="0.99">Sure</title>')))
    assert page.locator(".confidence, .doubt").all_inner_texts() == ["62%", "place", "99%"]
    assert page.locator(".field.doubtful").all_inner_texts() == ["Leiden"]


def test_a_footnotes_reference_has_its_note_and_a_short_form_its_work(opened):
    full = f"<bibl>{labelled(BOOK)}</bibl>"
    notes = f'<note n="7">See {full} On tolls.</note><note>But <bibl>Ibid., p. 4</bibl>.</note>'
    page = opened(refcrf.review(document(f"<p>{notes}</p>")))
    assert page.inner_text("#r1 .in-note") == "note 7"
    assert page.inner_text("#r1 p") == f"See {BOOK} On tolls."
    assert page.inner_text("#r2 .points-to") == f"Stands for note 7: {BOOK}"
    page.fill("#text", "ibid")
    assert page.locator("#r1").is_hidden()
    page.click("#r2 a")
    assert page.locator("#r1:target").is_visible()


def test_direction_follows_most_of_the_letters_and_colours_follow_the_system(opened):
    arabic = "[IK] ابن خلدون، المقدمة، بيروت: دار الفكر، 1981. https://example.org/muqaddimah"
    page = opened(refcrf.review(list_bibl(arabic, f"כהן {BOOK}")))
    assert [page.get_attribute(f"#r{n} p", "dir") for n in (1, 2)] == ["rtl", "ltr"]
    page.emulate_media(color_scheme="dark")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(22, 24, 28)"


def test_review_completes_references_and_finds_lists():
    def labels(source, **options):
        fields = html.fromstring(refcrf.review(source, **options)).find_class("field")
        return {field.get("data-name").split()[0] for field in fields}

    partly = list_bibl(BOOK.replace("1998", "<date>1998</date>"))
    assert labels(partly) == {"date"}
    assert labels(partly, complete=True) == {"author", "date", "book", "place", "publisher"}
    paragraphs = document(f"<div><head>References</head>{f'<p>{BOOK}</p>' * 3}</div>")
    assert labels(paragraphs, lists=True) == labels(partly, complete=True)


def test_review_of_5000_references(opened):
    page = opened(refcrf.review(list_bibl(*(f"{BOOK} P. {n}x." for n in range(5000)))))
    assert page.inner_text("#shown") == "5000"
    page.fill("#text", "4999x")
    assert page.locator(".reference:not([hidden]) .where").all_inner_texts() == ["line 5001"]


def test_text_stays_text_on_both_pages(opened, small_model):
    source = list_bibl(f"<publisher>{MARKUP_AS_TEXT}</publisher>")
    for text in (refcrf.review(source), refcrf.report_page(refcrf.evaluate(source, small_model))):
        page = opened(text)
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
    wrong = right.replace("pubPlace", "extent"), *[right.replace("publisher", "series")] * 2
    page = opened(refcrf.report_page(refcrf.evaluate(list_bibl(right, *wrong))))
    worst = page.locator(".worst tbody tr").first
    assert worst.locator("td").all_inner_texts() == [
        "series",
        "2",
        "0.00%",
        "publisher",
        "2 examples",
    ]
    worst.get_by_text("2 examples").click()
    marks = page.locator(".mistake:visible mark").all_text_contents()
    assert marks == ["Clarendon Pressseries → publisher"] * 2
    page.get_by_role("link", name="all", exact=True).click()
    assert page.locator(".mistake:visible").count() == 3
