"""The table and its drills, as a reader uses them."""

import pytest
from playwright.sync_api import expect

import pagador
from tests.site.browsing import axe_violations, call
from tests.site.tools.driving import STILL, choice, open_tool, stack_shoe, tap_twice
from tests.site.tools.driving import phone as phone_of


@pytest.fixture
def phone(new_page):
    return new_page(**phone_of(360, 700))


def tap(page, values):
    for value in values.split():
        choice(page, value).tap()


def type_keys(page, *keys):
    for key in keys:
        page.locator(f"#choices [aria-keyshortcuts='{key}']:not([aria-disabled])").wait_for()
        page.keyboard.press(key.lower())


def due(page):
    return call(page, "progress", "it.dueItems().map((item) => item.id)")


def test_a_round_by_touch_with_a_side_bet_a_declaration_and_a_mistake(site, phone):
    stack_shoe(phone, "AS 9H 6D 8C 4S")
    tap(open_tool(phone, "mesa/", "cordoba"), "next B")
    expect(phone.locator(".verdict.miss")).to_contain_text("La tabla nunca toma esta apuesta")
    expect(phone.locator("#felt [aria-label='carta boca abajo']")).to_be_visible()
    tap(phone, "1 H S")

    values = pagador.hand(site.taught["cordoba"], cards="A 6 4", up=9, declared=1).values
    cost = site.formats.number(100 * (values["H"] - values["S"]), 2)
    expect(phone.locator(".verdict").first).to_contain_text(cost[:-1])
    expect(phone.locator(".slip")).to_contain_text("Tu 11 pierde contra el 17")
    expect(phone.locator(".slip .cite")).to_have_count(2)
    expect(phone.locator("#announcer")).to_contain_text("ocho de tréboles")
    assert due(phone) == ["cell:cordoba:H11:9"]
    assert axe_violations(phone) == []


def test_a_split_and_a_double_by_keyboard(new_page):
    page = new_page(**STILL, color_scheme="dark")
    stack_shoe(page, "8S 6H 8D TC 3S KD 9C QH")
    open_tool(page, "mesa/", "standard").focus("#rulebook")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    type_keys(page, "A", "D")
    expect(page.locator("#prompt")).to_contain_text("mano 2")
    assert axe_violations(page) == []
    type_keys(page, "P")
    expect(page.locator(".slip li > :first-child")).to_have_text(
        ["Mano 1 ($ 200): cobrás $ 200.", "Mano 2 ($ 100): cobrás $ 100."]
    )
    expect(choice(page, "next")).to_be_focused()


def test_a_good_decision_that_loses_is_still_good_and_a_near_tie_is_no_miss(phone):
    stack_shoe(phone, "TS 7H 6D TC KS")
    tap(open_tool(phone, "mesa/", "standard"), "next H")
    expect(phone.locator(".verdict.right")).to_be_visible()
    expect(phone.locator(".slip")).to_contain_text("Te pasaste")
    stack_shoe(phone, "TS TH 6D 9C")
    tap(open_tool(phone, "mesa/"), "next S")
    expect(phone.locator(".verdict")).to_contain_text("Casi un empate")
    assert due(phone) == []


def test_cards_come_one_by_one_and_a_change_of_rulebook_ends_the_round(new_page):
    page = new_page()
    stack_shoe(page, "TS 7H 6D TC")
    page.clock.install(time=0)
    open_tool(page, "mesa/").clock.pause_at(3600)
    choice(page, "next").click()
    for cards in (1, 2):
        expect(page.locator("#felt .card")).to_have_count(cards)
        expect(page.locator("#felt .card").first).to_have_css("animation-name", "deal")
        page.clock.run_for(400)
    page.select_option("#rulebook", "standard")
    page.wait_for_url("**/standard/")
    expect(choice(page, "next")).to_have_text("RepartirO")
    page.clock.run_for(5000)
    expect(page.locator("#felt .card")).to_have_count(0)


def test_a_missed_cell_is_on_the_map_and_comes_back_until_it_is_right(phone):
    stack_shoe(phone, "TS 7H 6D TC")
    tap(open_tool(phone, "mesa/", "standard"), "next S")
    choice(phone, "next").wait_for()
    phone.unroute("**/shoe.js")
    phone.get_by_role("link", name="Quedó anotada").tap()
    expect(phone.locator("#map .changed")).to_have_attribute("data-cell", "H16:7")

    tap(phone, "next S")
    expect(phone.locator("#map .changed sup")).to_have_text("2")
    assert axe_violations(phone) == []
    tap(phone, "next H")
    expect(phone.locator(".verdict")).to_contain_text("Con 16 duro contra un 7")
    tap(phone, "next")
    expect(phone.locator("#said")).to_contain_text("No te queda ninguna mano")
    assert due(phone) == []


@pytest.mark.parametrize("slug", ["tabla/", "pago/"])
def test_a_drill_needs_only_the_enter_key(new_page, slug):
    page = open_tool(new_page(**STILL), slug)
    choice(page, "next").focus()
    for _ in range(5):
        page.keyboard.press("Enter")
        expect(page.locator("#felt .card").first).to_be_visible()
        expect(page.locator(".verdict")).to_have_count(0)
        page.keyboard.press("Enter")
        expect(page.locator(".verdict")).to_be_visible()


def test_going_to_the_review_just_after_the_first_tap_leaves_the_drill_behind(phone):
    open_tool(phone, "tabla/", "standard")
    choice(phone, "next").evaluate("""async (button) => {
        button.click();
        await new Promise(queueMicrotask);
        history.replaceState(null, "", "#repaso");
        dispatchEvent(new HashChangeEvent("hashchange"));
        const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
        await painted().then(painted);
    }""")
    assert "Vas a repasar" in phone.locator("#said").text_content()
    assert phone.locator("#felt .card").count() == 0


def test_the_payout_drill_agrees_only_with_the_right_answer(phone):
    open_tool(phone, "pago/", "buenos-aires")
    seen, lines = set(), phone.locator(".slip li > :first-child")
    while len(seen) < 4:
        tap(phone, "next")
        choice(phone, "fine").wait_for()
        claim, answer = lines.all_text_contents(), "fine" if len(seen) < 2 else "faulty"
        tap(phone, answer)
        was_fine = not phone.locator(".slip .wrong").count()
        kept = [line.removeprefix("Mal ") for line in lines.all_text_contents()]
        assert kept == claim
        assert phone.locator(".slip .wrong + .due").count() == (not was_fine)
        assert ("estaba bien" in phone.locator(".verdict").text_content()) == was_fine
        agreed = phone.locator(".verdict.right").count() == 1
        assert agreed == (was_fine == (answer == "fine"))
        expect(phone.locator(".slip .cite").first).to_be_attached()
        seen.add((answer, was_fine))
    assert axe_violations(phone) == []


@pytest.mark.parametrize("slug", ["mesa/", "tabla/", "pago/"])
def test_the_second_of_two_quick_taps_answers_nothing(phone, slug):
    if slug == "mesa/":
        stack_shoe(phone, "TS 7H 9D TC KS")
    open_tool(phone, slug, "standard").locator(".stage").evaluate("it => it.scrollIntoView()")
    tap_twice(phone, choice(phone, "next"))
    phone.locator("#choices button:enabled:not([aria-disabled], [value=next])").first.wait_for()
    expect(phone.locator(".verdict")).to_have_count(0)
    assert due(phone) == []


CLEAR_OF_THE_BUTTONS = """() => {
    const floor = document.querySelector(".console").getBoundingClientRect().top;
    const vital = [...document.querySelectorAll("#said > .verdict:first-child, .slip li")];
    const boxes = vital.map((it) => it.getBoundingClientRect());
    return boxes.length && boxes.every(({ top, bottom }) => top >= -1 && bottom <= floor);
}"""


def test_a_split_rounds_payouts_are_in_view(new_page):
    page = new_page(**phone_of(390, 720))
    stack_shoe(page, "8S 9H 8D TC 2S 9D 3C 7H")
    tap(open_tool(page, "mesa/", "cordoba"), "next P H S H S")
    expect(page.locator(".slip .paid")).to_have_count(2)
    page.wait_for_function(CLEAR_OF_THE_BUTTONS)


@pytest.mark.parametrize("size", [(320, 568), (360, 700), (390, 720)], ids=str)
def test_a_long_settlement_shows_its_last_reason_and_its_clause(new_page, size):
    page = new_page(**phone_of(*size))
    stack_shoe(page, "8S JS 8H AD 3C 6S 5D 5C")
    tap(open_tool(page, "mesa/", "buenos-aires"), "next P D H S")
    expect(page.locator(".slip li:last-child .cite")).to_be_visible()
    page.wait_for_function(CLEAR_OF_THE_BUTTONS)
    assert axe_violations(page) == []


def test_on_the_smallest_phone_a_mistake_is_in_view_with_the_cards(new_page):
    page = new_page(**phone_of(320, 568))
    stack_shoe(page, "TS 5H 3D TC 2S")
    tap(open_tool(page, "mesa/", "cordoba"), "next H")
    choice(page, "S").wait_for()
    expect(page.locator(".verdict.miss")).to_be_visible()
    page.wait_for_function(CLEAR_OF_THE_BUTTONS)
    expect(page.locator("#felt .card").first).to_be_in_viewport(ratio=1)


def test_a_miss_that_could_not_be_stored_is_not_said_to_be(phone):
    phone.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    stack_shoe(phone, "TS 7H 6D TC")
    tap(open_tool(phone, "mesa/", "standard"), "next S")
    expect(phone.locator(".verdict.miss")).not_to_contain_text("anotada")
