import datetime
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.site.browsing import axe_violations, call

# Readers hold files like this one. It must import for ever, so it is never edited.
VERSION_1 = Path(__file__).with_name("progress-version-1.json")
NEWER = json.dumps({"format": "pagador-progress", "version": 2, "other": "shape"})
KEY = "pagador.progress"


@pytest.fixture
def page(new_page):
    page = new_page()
    page.goto("progreso/")
    return page


def progress(page, expression):
    return call(page, "progress", expression)


def due(page):
    return progress(page, "it.dueItems().map((item) => item.id)")


def stored(page):
    return page.evaluate("key => localStorage.getItem(key)", KEY)


def import_text(page, text):
    file = {"name": "a.json", "mimeType": "application/json", "buffer": text.encode()}
    page.set_input_files("#import-file", file)


def downloaded(page, button):
    with page.expect_download() as download:
        page.click(button)
    return download.value.path().read_text(encoding="utf-8")


def test_a_miss_returns_over_days_until_it_is_learned(page):
    def due_on(day):
        page.clock.set_fixed_time(datetime.datetime(2030, 1, day, 12))
        return due(page)

    due_on(1)
    progress(page, "[it.record('a', false), it.record('never missed', true)]")
    for answered, still_waiting in ((1, 1), (2, 4), (5, 31)):
        assert due_on(answered) == ["a"]
        progress(page, "it.record('a', true)")
        assert due_on(still_waiting) == []
        progress(page, "it.record('a', true)")  # too early to count
    assert progress(page, "it.pendingItems()") == []

    due_on(3)  # even with the clock set back
    progress(page, "it.record('a', false)")
    assert due(page) == ["a"]


def test_two_tabs_keep_each_others_progress(page):
    other = page.context.new_page()
    other.goto("progreso/")
    progress(page, "it.record('a', false)")
    expect(other.locator("#due")).to_have_text("1")
    progress(other, "[it.record('b', false), it.setFinished('ronda', true)]")
    expect(page.locator("[data-finished=ronda]")).to_be_visible()
    progress(page, "it.record('c', false)")
    expect(other.locator("#due")).to_have_text("3")


def test_a_version_1_file_adds_to_what_is_here(page):
    progress(page, "[it.record('a', false), it.setFinished('cartas', true)]")
    import_text(page, "\ufeff" + VERSION_1.read_text())
    expect(page.locator("#outcome")).to_contain_text("Listo")
    page.reload()
    assert due(page) == ["cell:cordoba:H16:10", "a"]
    assert progress(page, "['ronda', 'cartas', 'noche'].map(it.isFinished)") == [True, True, False]


def test_export_gives_back_what_was_imported_and_erase_asks_first(page):
    import_text(page, VERSION_1.read_text())
    expect(page.locator("#due")).to_have_text("1")
    assert json.loads(downloaded(page, "#export")) == json.loads(VERSION_1.read_text())

    page.click("#erase")
    assert axe_violations(page) == []
    page.keyboard.press("Enter")  # the focus starts on the harmless button
    assert stored(page) is not None
    page.click("#erase")
    page.click("#erase-confirm")
    assert stored(page) is None
    expect(page.locator("#due")).to_have_text("0")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "dañado"),
        ("null", "dañado"),
        ('{"version": 1, "items": {}, "lessons": {}}', "dañado"),
        (VERSION_1.read_text().replace('"misses": 2', '"misses": "2"'), "dañado"),
        (NEWER, "más nueva"),
    ],
    ids=["empty", "null", "another program's", "bad entry", "newer"],
)
def test_a_bad_file_changes_nothing(page, text, told):
    progress(page, "it.record('a', false)")
    before = stored(page)
    import_text(page, text)
    expect(page.locator("#outcome")).to_contain_text(told)
    assert stored(page) == before


@pytest.mark.parametrize(("text", "told"), [("{cut", "No pudimos leer"), (NEWER, "más nueva")])
def test_unreadable_storage_is_left_alone_and_can_be_rescued(page, text, told):
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])
    page.reload()
    expect(page.locator("#storage-warning")).to_contain_text(told)
    assert axe_violations(page) == []
    progress(page, "it.record('a', false)")
    assert due(page) == ["a"]
    assert stored(page) == downloaded(page, "#rescue") == text

    page.click("#erase")
    page.click("#erase-confirm")
    expect(page.locator("#storage-warning")).to_be_hidden()


def test_full_storage_keeps_the_old_and_saves_the_new_once_there_is_room(page):
    progress(page, "it.record('a', false)")
    before = stored(page)
    page.evaluate("""() => {
        for (let size = 2 ** 22, filler = ""; size >= 1; size /= 2) {
            try {
                localStorage.setItem("filler", filler + "x".repeat(size));
                filler += "x".repeat(size);
            } catch {}
        }
    }""")
    progress(page, "it.record('b', false)")
    expect(page.locator("#storage-warning")).to_contain_text("No queda espacio")
    assert (stored(page), due(page)) == (before, ["a", "b"])

    page.evaluate("localStorage.removeItem('filler')")
    progress(page, "it.record('c', false)")
    expect(page.locator("#storage-warning")).to_be_hidden()
    assert list(json.loads(stored(page))["items"]) == ["a", "b", "c"]


def test_blocked_storage_still_works_for_the_page(page):
    page.add_init_script("""Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("blocked", "SecurityError"); },
    })""")
    page.goto("")
    expect(page.locator("#storage-warning")).to_contain_text("no deja guardar")
    progress(page, "it.record('a', false)")
    assert due(page) == ["a"]
    page.select_option("#province", "entre-rios")
    assert call(page, "province", "it.province()") == "entre-rios"


def test_the_province_is_chosen_once_for_every_page_and_tab(page):
    page.goto("")
    other = page.context.new_page()
    other.goto("herramientas/")
    page.evaluate("document.querySelector('h1').dataset.province = 'cordoba standard'")
    page.select_option("#province", "entre-rios")
    expect(page.locator("h1")).to_be_hidden()
    expect(other.locator("#province")).to_have_value("entre-rios")
    other.select_option("#province", "standard")
    expect(page.locator("h1")).to_be_visible()
    page.reload()
    expect(page.locator("#province")).to_have_value("standard")


def test_a_province_that_is_no_longer_built_gives_way_to_the_first(page, site):
    page.evaluate("localStorage.setItem('pagador.province', 'gone')")
    page.goto("")
    assert call(page, "province", "it.province()") == site.default.id
