"""The page of refcrf edit in Chromium, from keys and clicks to the bytes saved."""

import http.client
import re
import subprocess
import sys
import threading
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
import uvicorn
from helpers import BOOK, assert_one_error, cli, document, texts

import refcrf
from refcrf.editing.workspace import Workspace
from refcrf.web import server
from refcrf.web.editor.app import editor_app

SURE = '<bibl><title level="m" cert="0.990">Tolls</title>, <date cert="0.970">1998</date></bibl>'
DOUBTED = (
    '<bibl><title level="m" cert="0.900">𝔄 Ferries of Lyon</title>. '
    '<publisher cert="0.400">Ulm</publisher>: Verso Books, 1901.</bibl>'
)
RIGHT = (
    '<bibl status="confirmed"><title level="m">𝔄 Ferries</title> of Lyon. <pubPlace>Ulm'
    '</pubPlace>: <publisher>Verso Books</publisher>, <date when="1901">1901</date>.</bibl>'
)


def listed(*references):
    return document("<listBibl>\r\n" + "\r\n".join(references) + "</listBibl>")


@pytest.fixture
def serve(tmp_path):
    """In this process, which has its models and stylesheets loaded already."""
    with ExitStack() as stack:

        def start(content, **options):
            if content:
                (tmp_path / "a.xml").write_bytes(content)
            workspace = Workspace(tmp_path / "a.xml" if content else tmp_path, **options)
            listener = stack.enter_context(server.listen("127.0.0.1", 0))
            app = editor_app(workspace, "secret", listener.getsockname()[1])
            running = uvicorn.Server(uvicorn.Config(app, ws="none", log_config=None))
            thread = threading.Thread(target=running.run, args=([listener.dup()],))
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, running, "should_exit", True)
            return f"{server.address(listener)}/secret/"

        yield start


class Editor:
    def __init__(self, page, path):
        self.page, self.path = page, path

    def wait(self):
        self.page.wait_for_selector("body[aria-busy=false], dialog[open]")

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)
        self.wait()

    def click(self, name):
        self.page.locator("button:visible", has_text=name).first.click()
        self.wait()

    def drag(self, start, end):
        start.hover()
        self.page.mouse.down()
        end.hover()
        self.page.mouse.up()
        self.wait()

    def word(self, text, surface="#reference"):
        return self.page.locator(surface).get_by_text(text, exact=True)

    def saved(self):
        self.press("Control+s")
        return self.path.read_bytes()


@pytest.fixture
def edit(browser, serve, tmp_path):
    page, errors = browser.new_page(), []
    page.set_default_timeout(30_000)
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda sent: "//127.0.0.1:" in sent.url or errors.append(sent.url))

    def start(content, address=None, **options):
        address = address or serve(content, **options)
        page.goto(address)
        editor = Editor(page, tmp_path / "a.xml")
        editor.wait()
        return editor

    yield start
    page.close()
    assert errors == []


def test_by_keyboard_alone_with_undo_after_saving(edit):
    editor = edit(listed(SURE, DOUBTED))
    assert editor.page.locator("#reference .doubtful").text_content() == "Ulm"
    editor.press("l ArrowRight Shift+ArrowRight h End d . } } Enter")
    assert editor.page.locator("#reference").text_content() == "Tolls, 1998"
    assert editor.page.locator("#count").text_content() == "1 of 2 confirmed"
    assert editor.path.read_bytes() == listed(SURE, DOUBTED)
    assert editor.saved() == listed(SURE, RIGHT)
    editor.press("Control+z " * 6)
    assert editor.saved() == listed(SURE, DOUBTED)
    editor.press("Control+y " * 6)
    assert editor.saved() == listed(SURE, RIGHT)


def test_by_mouse_alone(edit):
    editor = edit(listed(SURE, DOUBTED))
    editor.click("place")
    editor.drag(editor.word("Verso"), editor.word("Books"))
    editor.click("publisher")
    editor.word("1901").click()
    editor.click("date")
    editor.drag(editor.page.locator("#reference .book .grip.end"), editor.word("Ferries"))
    editor.page.dblclick("#accept")
    editor.click("Save")
    assert editor.path.read_bytes() == listed(SURE, RIGHT)


def test_a_house_gets_a_label_of_its_own(edit):
    editor = edit(listed("<bibl>RE <date>1901</date></bibl>"))
    editor.press("Home N s i g Enter")
    editor.page.locator("#palette").get_by_text("sig", exact=True).wait_for()
    assert editor.saved() == listed('<bibl><seg type="sig">RE</seg> <date>1901</date></bibl>')


def test_right_to_left_text_is_selected_as_it_is_read_and_by_letter(edit):
    editor = edit(listed('<bibl>تاريخ الأدب، بالقاهرة <date cert="0.500">1934</date></bibl>'))
    editor.press("ArrowRight Alt+Shift+ArrowLeft l Home Shift+ArrowLeft b Enter")
    assert editor.saved() == listed(
        '<bibl status="confirmed"><title level="m">تاريخ الأدب</title>، '
        "ب<pubPlace>القاهرة</pubPlace> <date>1934</date></bibl>"
    )


def test_a_footnote_shows_its_call_and_its_short_form_is_pointed_elsewhere(edit):
    def full(name, attributes=""):
        return (
            f"<bibl{attributes}><author><surname>{name}</surname></author>, <title>Tolls</title>, "
            '<pubPlace>Ulm</pubPlace> <date when="1901">1901</date></bibl>'
        )

    def text(first, last):
        return document(
            f'<p>One.<note n="1">{first}</note> Two.<note n="2">{full("Ray")}</note> '
            f'Boats sank. Tolls rose.<note n="3"{last}</note></p>'
        )

    ibid = 'Ibid., <citedRange cert="0.500">4</citedRange></bibl>'
    editor = edit(text(full("Løw"), f">Read <bibl>{ibid}; <bibl>so <date>1</date></bibl>"))
    page = editor.page
    assert page.locator("#call").text_content() == "Tolls rose.3"
    page.locator("#pointer", has_text="Points to note 2: Ray, Tolls").wait_for()
    editor.press("w")
    editor.press("l o w Enter Escape")
    page.locator("#pointer", has_text="Points to note 1, as you chose").wait_for()
    editor.word("so", "#note").click()
    editor.click("Not a reference")
    assert editor.saved() == text(
        full("Løw", ' xml:id="low1901"'),
        ' ana="urn:refcrf:checked">Read <bibl corresp="#low1901" ana="urn:refcrf:chosen">'
        f"{ibid}; so 1",
    )


def test_a_missed_reference_is_marked_in_its_note(edit):
    editor = edit(document(f"<p>A.<note>See {BOOK}</note></p>"))
    editor.drag(editor.word("Colville", "#note"), editor.word("Press", "#note"))
    editor.click("Mark as a reference")
    editor.click("Accept")
    saved = editor.saved().decode()
    assert 'See <bibl status="confirmed"><author><surname>Colville</surname>' in saved
    assert "<publisher>Clarendon Press</publisher></bibl>.</note>" in saved


def test_a_change_on_disk_is_merged_or_else_both_versions_can_be_kept(edit):
    editor = edit(listed(SURE, DOUBTED))
    editor.press("l")
    theirs = listed(SURE.replace("Tolls", "Fares"), DOUBTED)
    editor.path.write_bytes(theirs)
    assert editor.saved() == theirs
    editor.click("Merge and save")
    merged = editor.path.read_bytes()
    assert b"Fares" in merged and b"<pubPlace>Ulm</pubPlace>" in merged

    editor.press(". h")
    theirs = merged.replace(b"pubPlace", b"edition")
    editor.path.write_bytes(theirs)
    editor.press("Control+s")
    editor.click("Merge and save")
    editor.page.get_by_text("Both versions changed line 4").wait_for()
    assert editor.page.locator(".versions .edition").text_content() == "Ulm"
    with editor.page.expect_download() as download:
        editor.page.get_by_text("Download your version").click()
    assert b"<publisher>Ulm" in download.value.path().read_bytes()
    assert editor.path.read_bytes() == theirs
    editor.click("Keep mine")
    assert b"<publisher>Ulm" in editor.path.read_bytes()

    editor.press(". d")
    renamed = editor.path.rename(editor.path.with_name("b.xml"))
    editor.press("Control+s")
    editor.click("Save as b.xml")
    assert b"<date>Ulm" in renamed.read_bytes() and not editor.path.exists()


def test_closing_warns_and_work_outlasts_a_killed_process(edit, tmp_path):
    (tmp_path / "a.xml").write_bytes(listed(DOUBTED))
    command = [sys.executable, "-m", "refcrf", "edit", tmp_path / "a.xml", "--no-browser"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as process:
        try:
            editor = edit(None, process.stdout.readline().decode().strip())
            editor.press("l")
        finally:
            process.kill()
    warnings = []
    editor.page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    editor = edit(listed(SURE, DOUBTED))
    assert warnings == ["beforeunload"]
    editor.click("Restore")
    editor.page.get_by_text("not saved yet").wait_for()
    assert b"<pubPlace>Ulm</pubPlace>" in editor.saved()


def test_links_are_settled_by_key(edit):
    entries = "".join(
        f'<bibl xml:id="{title.lower()}"><author><surname>Lee</surname></author>, <date>1990</date>'
        f', <title level="m">{title}</title></bibl>'
        for title in ("Tolls", "Ferries")
    )
    text = "<p>So (Lee 1990), and (Vane 1970), and (Lee 1990), and (Wren 1980).</p>"
    editor = edit(document(f"{text}<listBibl>{entries}</listBibl>"), link=True)
    assert editor.page.text_content("#sentence mark") == "Vane 1970"
    editor.press("t o l Enter")
    editor.press("0 2")
    editor.page.get_by_text("stands in 1 more place").wait_for()
    editor.press("=")
    saved = editor.saved().decode()
    assert re.findall('<ref type="bibl" (?:target="(.*?)" )?ana="urn:refcrf:(.*?)">', saved) == [
        ("#ferries", "chosen"),
        ("#tolls", "chosen"),
        ("#ferries", "chosen"),
        ("", "no-work"),
    ]


def test_a_small_window_shows_the_cited_words_and_their_first_candidate(edit):
    from playwright.sync_api import expect

    entry = '<bibl><author>Lee</author>, <date>1990</date>, <title level="m">Tolls</title></bibl>'
    prose = "and so on " * 28
    entries = entry + entry.replace("Tolls", "Fords")
    text = f"<p>So {prose}(Lee 1990) {prose}.</p><listBibl>{entries}</listBibl>"
    page = edit(document(text), link=True).page
    page.set_viewport_size({"width": 400, "height": 700})
    for shown in ("#sentence mark", "#candidates .current"):
        expect(page.locator(shown)).to_be_in_viewport(ratio=0.9)


def test_a_folder_shows_its_progress_and_text_stays_text(edit, tmp_path):
    (tmp_path / "a.xml").write_bytes(listed(RIGHT, SURE))
    hostile = "&lt;img src=x onerror=alert(1)&gt;"
    (tmp_path / "<b>.xml").write_bytes(listed(f"<bibl><title>{hostile}</title></bibl>", SURE))
    (tmp_path / "broken.xml").write_bytes(b"<TEI>")
    editor = edit(None)
    editor.page.get_by_text("1 of 4 references confirmed, in 3 files").wait_for()
    assert "broken.xml:1: not well-formed" in editor.page.locator("dialog").text_content()
    editor.click("<b>.xml")
    editor.press("/ i m g Enter")
    assert editor.page.locator("#shown").text_content() == "1 reference"
    assert editor.page.locator("#reference").text_content() == "<img src=x onerror=alert(1)>"
    assert editor.page.locator("img, b").count() == 0


def test_only_the_printed_address_is_served(serve):
    address = urlsplit(serve(listed(SURE)))

    def status(path, method="POST", body=None, **headers):
        connection = http.client.HTTPConnection(address.netloc)
        connection.request(method, path, body, headers)
        return connection.getresponse().status

    assert address.hostname == "127.0.0.1"
    opening = f"{address.path}files/0/open"
    assert status(opening, Origin=f"http://{address.netloc}") == 200
    assert status("/", "GET") == status("/guess/files/0/open") == 403
    assert (
        status(opening, Host="example.org") == status(opening, Origin="http://example.org") == 403
    )
    assert status(f"{address.path}files/1/open") == 400
    stroke = '{"version": 9, "action": "confirm", "block": %s}'
    odd = [stroke % value for value in ("-1", '"0"', "7", "true", '0, "target": [1]')]
    for body in ("null", '"x"', b"\xff", "[" * 9999, "{}", *odd):
        assert status(f"{address.path}files/0/correct", body=body) == 400
    assert status(f"{address.path}../app.py", "GET") == 404


def test_a_file_that_cannot_be_edited_is_refused_at_once(tmp_path):
    (tmp_path / "a.xml").write_bytes(document("<p>Prose.</p>"))
    assert_one_error(cli("edit", tmp_path / "a.xml", "--no-browser"), "a.xml", "no reference")
    assert_one_error(cli("edit", tmp_path / "b.xml", "--no-browser"), "b.xml", "cannot read")


def test_teaching_relabels_the_rest_saves_the_model_and_leaves_the_confirmed(edit, tmp_path):
    names = ["Lee", "Ray", "Moss", "Hale", "Finch", "Oakes", "Pratt", "Quill", "Snow", "Trent"]
    confirmed = [
        f'<bibl status="confirmed"><author><surname>{name}</surname></author>, <title level="m">'
        f'Tolls</title>, <date>190{at}</date>, <idno type="shelfmark">Box {at + 2}</idno></bibl>'
        for at, name in enumerate(names)
    ]
    last = '<bibl><extent cert="0.300">Vane, Old Ferries, 1931, Box 14</extent></bibl>'
    editor = edit(listed(*confirmed, last))
    editor.page.select_option("#order", "file")
    editor.page.locator(".row", has_text="Moss").click()
    editor.page.keyboard.press("Control+e")
    editor.page.get_by_text("Taught from 10 references").wait_for()
    assert editor.page.text_content("#where").startswith("3 of 11")
    editor.click("Relabel those too")
    editor.page.locator("#before .extent").wait_for()
    saved = editor.saved()
    assert saved.startswith(listed(*confirmed).partition(b"</listBibl>")[0])
    assert texts(saved, "idno")[-1] == "Box 14"
    again = refcrf.annotate(b"<bibl>Wren, Old Fords, 1922, Box 9</bibl>", tmp_path / "house.model")
    assert texts(again.data, "idno") == ["Box 9"]


def test_teaching_that_does_harm_says_so_and_asks(edit, tmp_path):
    at_odds = [
        f'<bibl status="confirmed"><author><surname>{name}</surname>, <forename>Ann</forename>'
        f'</author>. <date>19{at}0</date>. <title level="m">Tolls of {name}</title>. '
        f"<{first}>Oxford</{first}>: <{second}>Clarendon Press</{second}>.</bibl>"
        for at, name in enumerate(["Lee", "Ray", "Moss", "Hale", "Finch", "Oakes"])
        for first, second in [[("pubPlace", "publisher"), ("publisher", "pubPlace")][at % 2]]
    ]
    editor = edit(listed(*at_odds, DOUBTED))
    editor.page.keyboard.press("Control+e")
    editor.page.get_by_text("Teaching from 6 references lowered the score").wait_for()
    assert " ± " in editor.page.text_content("dialog")
    editor.press("Enter")
    editor.press("l Control+z")
    assert editor.saved() == listed(*at_odds, DOUBTED)
    assert not (tmp_path / "house.model").exists()
    editor.press("Control+e")
    editor.click("Keep the model anyway")
    editor.page.get_by_text("The model is saved as").wait_for()
    assert refcrf.Model.load(tmp_path / "house.model").training["taught"] == 6


def test_what_is_no_reference_goes_in_one_stroke(edit):
    scrap = '<note>As <bibl cert="0.200"><title cert="0.700">so</title> often</bibl>.</note>'
    editor = edit(document(f"<p>A.{scrap} B.<note>{SURE}</note></p>"))
    assert editor.page.text_content("#status").endswith("where it starts and ends, 20%")
    editor.press("Shift+X")
    assert editor.page.text_content("#reference") == "Tolls, 1998"
    checked = '<note ana="urn:refcrf:checked">As so often.</note>'
    assert editor.saved() == document(f"<p>A.{checked} B.<note>{SURE}</note></p>")


def test_a_long_note_scrolls_to_its_reference(edit):
    editor = edit(document(f"<p>A.<note>{'So it goes on. ' * 300}{SURE}</note></p>"))
    note, current = (editor.page.locator(it).bounding_box() for it in ("#note", "#note .current"))
    assert note["y"] <= current["y"] <= note["y"] + note["height"] - current["height"]


def test_another_file_shows_neither_bare_pointers_nor_the_last_short_form(edit, tmp_path):
    (tmp_path / "a.xml").write_bytes(document(f"<p>A.<note>{SURE}</note></p>"))
    (tmp_path / "b.xml").write_bytes(listed(DOUBTED, '<bibl><ptr target="#a"/></bibl>'))
    editor = edit(None)
    editor.page.get_by_text("0 of 2 references confirmed, in 2 files").wait_for()
    editor.press("Enter")
    editor.page.locator("#pointer").wait_for()
    editor.press("f ArrowDown Enter")
    editor.page.locator("#reference", has_text="Ferries of Lyon").wait_for()
    assert editor.page.locator("#pointer").is_hidden()
    assert editor.page.text_content("#count") == "0 of 1 confirmed"
    assert editor.page.locator(".row").count() == 1
