"""The reader's own table: its questions, its figures, and what follows it."""

import json
import random
import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

import pagador
from pagador.charts.pocket import Sentence, chart_of
from pagador.site.tools.questions import MOST_GAMES, NEGLIGIBLE
from tests.site.browsing import axe_violations, call
from tests.site.tools.driving import STILL, choice, open_tool, phone, ready, run, tap_twice
from tests.site.tools.refereeing import referees_plays

SURVEY = """
const grid = new it.Grid(await data("grid"));
const start = given.id ? await data("start", given.id) : grid.file.nothing;
const survey = new it.Survey(new it.Prices(grid, start));
"""
ALL_OF_CORDOBA = "double_after_split=false&max_hands=4&split_aces=none&surrender=late"


def sentence(line):
    play, kind, *lists = line.split(" ")
    return Sentence(play, kind, *(tuple(int(n) for n in it.split(",") if n) for it in lists))


def shown_range(page):
    return tuple(
        float(page.locator("#meter").get_attribute(f"data-{end}")) for end in ("low", "high")
    )


def answer(page, value):
    page.locator(f"#question button[value='{value}']").click()


def answer_all(page, rng, after_each=lambda: None):
    """Answer at random until the result shows, and give the answers."""
    answers = {}
    page.locator("#meter").wait_for()
    while page.locator("#question").is_visible():
        button = rng.choice(page.locator("#question > .options button:not([value=''])").all())
        answers[button.get_attribute("data-line")] = button.get_attribute("value")
        button.press("Enter")
        after_each()
    return answers


def saved(page):
    return json.loads(page.evaluate("localStorage.getItem('pagador.table')"))


def test_every_combination_has_a_figure_and_random_ones_are_the_engines(site, page):
    """A survey looks up every combination as it is made, and throws if one has no price."""
    body = f"""{SURVEY}
        const trials = Array.from({{ length: 6 }}, (_, trial) => {{
            const answers = Object.fromEntries(start.questions.map((asked, at) => {{
                const values = [...asked.readings, ...asked.others];
                return [asked.line, values[given.draws[trial][at] % values.length]];
            }}));
            const {{ edge, strategy, cardCost }} = survey.price(answers);
            const {{ rows, card }} = strategy;
            return {{ answers, edge, rows, card, cardCost, ...survey.range(answers) }};
        }});
        const asked = start.questions.map(({{ line }}) => line);
        const size = start.questions.reduce((all, {{ readings }}) => all * readings.length, 1);
        return {{ trials, first: survey.firstRange, asked, size }};
    """
    rng = random.Random(5)
    open_tool(page, "mi-mesa/")
    for name in (*site.taught, ""):
        draws = [[rng.randrange(60) for _ in range(20)] for _ in range(6)]
        found = run(page, "prices survey", body, {"id": name, "draws": draws})
        for trial in found["trials"]:
            table = pagador.load(name or "standard", **trial["answers"])
            exact = pagador.analyze(table)
            figures = [trial[it] for it in ("edge", "low", "high")]
            assert figures == pytest.approx([exact.house_edge] * 3, abs=1e-9)
            assert trial["rows"] == {row: list(it) for row, it in exact.chart.rows.items()}
            by_card = pagador.analyze(table, chart=chart_of(tuple(map(sentence, trial["card"]))))
            assert trial["edge"] + trial["cardCost"] == pytest.approx(by_card.house_edge, abs=6e-7)
        if name:
            edges = site.edge_range(site.taught[name])
            choices = {it.line for it in edges.choices if it.swing >= NEGLIGIBLE}
            assert choices <= set(found["asked"])
            for doubt in edges.questions:
                assert doubt.line in found["asked"] or found["size"] * len(doubt.edges) > MOST_GAMES
            if set(found["asked"]) == {it.line for it in (*edges.choices, *edges.questions)}:
                first = found["first"]["low"], found["first"]["high"]
                assert first == pytest.approx(edges.widest, abs=1e-9)


def test_the_casinos_choices_are_told_apart_from_our_doubts_in_its_currency(new_page):
    page = open_tool(new_page(**phone(360, 700)), "mi-mesa/?rulebook=portugal-online", "cordoba")
    expect(page.locator("#meter .figure")).to_contain_text("€")
    sources = {}
    while page.locator("#question").is_visible():
        button = page.locator("#question > .options button").last
        sources[button.get_attribute("data-line")] = page.inner_text("#source")
        button.press("Enter")
    assert "cada casino" in sources["decks"] == sources["bonuses.tres-sietes"]
    assert "no lo sabemos" in sources["dealer_blackjack_takes"]
    expect(page.locator("#card")).to_contain_text("6 mazos (lo elige el casino)")


def test_from_nothing_the_range_narrows_to_the_engines_figure_and_chart(site, new_page):
    page = open_tool(new_page(**phone(320, 568)), "mi-mesa/")
    page.get_by_role("button", name="En otro lugar").tap()
    expect(page.locator("#question h2")).to_have_text("¿Cuánto paga un black jack?")
    assert axe_violations(page) == []
    ranges = [shown_range(page)]

    def after_each():
        expect(page.locator("#meter")).to_be_in_viewport(ratio=0.99)
        ranges.append(shown_range(page))

    answers = answer_all(page, random.Random(2), after_each)
    for (low, high), (then_low, then_high) in pairwise(ranges):
        assert low <= then_low <= then_high <= high
    exact = pagador.analyze(pagador.load("standard", **answers))
    assert ranges[-1] == pytest.approx((exact.house_edge,) * 2, abs=1e-8)
    expect(page.locator("#meter .figure")).to_have_text(site.formats.money(100 * exact.house_edge))
    cell = page.locator("#card [data-cell~='H11:10']")
    expect(cell).to_have_attribute("aria-label", site.labels.cell(exact.chart.cell("H11", 10)))
    expect(page.locator("#card .changed")).to_have_count(0)
    assert axe_violations(page) == []


def test_what_is_not_known_stays_a_range_and_can_be_answered_later(new_page):
    page = open_tool(
        new_page(**phone(360, 700)), "mi-mesa/?rulebook=cordoba&split_aces=none&max_hands=2"
    )
    asked_at = page.url
    answer(page, "")
    expect(page).not_to_have_url(asked_at)
    page.reload()
    answer(ready(page), "")
    # With aces that cannot be split, nobody is asked about splitting them again.
    expect(page.locator("#pending li")).to_have_count(2)
    edges = [
        pagador.analyze(pagador.load("cordoba", split_aces="none", **lines)).house_edge
        for lines in ({"surrender": "late"}, {"double_after_split": False})
    ]
    assert shown_range(page) == pytest.approx(edges, abs=1e-9)
    expect(page.locator("#card .changed[data-cell='H16:10']")).to_be_attached()

    page.locator("#pending [data-change=surrender]").tap()
    answer(page, "late")
    expect(page.locator("#pending li")).to_have_count(1)
    expect(page.locator("#card .changed[data-cell='H16:10']")).to_have_count(0)
    assert saved(page)["answers"]["surrender"] == "late"


def test_a_double_tap_answers_one_question_and_going_back_loses_nothing(new_page):
    page = open_tool(new_page(**phone(360, 700)), "mi-mesa/?rulebook=entre-rios")
    page.locator("#my-table").evaluate("it => it.scrollIntoView()")
    tap_twice(page, page.locator("#question button").first)
    [given] = saved(page)["answers"].values()
    page.tap("#back")
    expect(page.locator("#question [aria-current]")).to_have_attribute("value", given)
    page.tap("#back")
    page.get_by_text("Otros reglamentos").tap()
    page.tap("[data-start][value=entre-rios]")
    expect(page.locator("#question .eyebrow")).to_contain_text("Pregunta 2")


def test_a_shared_table_takes_the_place_of_a_saved_one_only_when_asked(page):
    answer(open_tool(page, "mi-mesa/?rulebook="), "6:5")
    mine = saved(page)
    open_tool(page, f"mi-mesa/?rulebook=cordoba&{ALL_OF_CORDOBA}&decks=1&utm_source=x")
    expect(page.locator("#bad-address")).to_contain_text("«decks=1».")
    expect(page.locator("#result h2")).to_have_text("Esta es tu mesa")
    assert saved(page) == mine
    page.click("#adopt")
    expect(page.locator("#visiting")).to_be_hidden()
    expect(open_tool(page, "mi-mesa/").locator("#card")).to_contain_text(
        "Hasta 4 manos (tu respuesta)"
    )


def test_it_goes_with_exported_progress_and_its_card_prints_alone(new_page):
    here, elsewhere = new_page(), new_page()
    open_tool(here, f"mi-mesa/?rulebook=cordoba&{ALL_OF_CORDOBA}").click("#keep-this")
    here.goto("progreso/")
    with here.expect_download() as download:
        here.click("#export")
    elsewhere.goto("progreso/")
    elsewhere.locator("#import:enabled").wait_for()
    elsewhere.locator("#import-file").set_input_files(download.value.path())
    elsewhere.wait_for_function("localStorage.getItem('pagador.table')")
    open_tool(elsewhere, "mi-mesa/").emulate_media(media="print")
    expect(elsewhere.locator("#card .chart")).to_be_visible()
    expect(elsewhere.locator("#meter")).to_be_hidden()
    assert elsewhere.pdf(format="A4").count(b"/Type /Page\n") == 1


def test_without_storage_it_says_so_and_the_address_keeps_the_answers(page):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    answer(open_tool(page, "mi-mesa/?rulebook="), "6:5")
    expect(page.locator("#not-saved")).to_be_visible()
    expect(page).to_have_url(re.compile(r"\?rulebook=&blackjack_pays=6:5$"))


def test_the_drill_follows_a_saved_table(new_page):
    page = open_tool(new_page(**STILL), f"mi-mesa/?rulebook=cordoba&{ALL_OF_CORDOBA}")
    page.click("#keep-this")
    open_tool(page, "tabla/")
    expect(page.locator("#whose")).to_contain_text("la tabla de tu mesa")
    expect(page.locator("#map .play-R").first).to_be_attached()
    while not page.locator(".verdict.miss").count():
        choice(page, "next").press("Enter")
        page.locator("#choices > :last-child button:not([aria-disabled])").last.press("Enter")
    [missed] = call(page, "progress", "it.dueItems().map((item) => item.id)")
    assert missed.startswith("table:")
    page.get_by_role("link", name="Practicar la de Córdoba").click()
    expect(page.locator("#map .play-S").first).to_be_attached()
    expect(page.locator("#map .play-R")).to_have_count(0)
    expect(page.locator("#map .changed")).to_have_count(0)


def test_its_drill_offers_the_referees_plays_and_expects_the_charts(page):
    body = f"""{SURVEY}
        const answers = Object.fromEntries(start.questions.map(({{ line, readings }}, at) =>
            [line, readings[given.draws[at] % readings.length]]));
        const drill = it.ownTable(survey, {{ rulebook: null, answers }});
        const questions = [...drill.weights.keys()].map((cell) => drill.question(cell));
        return [answers, questions.map((asked) => ({{ ...asked, ...drill.advise(asked) }}))];
    """
    rng = random.Random(7)
    open_tool(page, "tabla/")
    for _ in range(6):
        given = {"id": "", "draws": [rng.randrange(60) for _ in range(20)]}
        answers, questions = run(page, "prices survey own-table", body, given)
        rulebook = pagador.load("standard", **answers)
        assert len(questions) > 300
        for asked in questions:
            cards, declared = asked["hand"]["cards"], asked["hand"]["declared"] or None
            assert sorted(asked["plays"]) == referees_plays(
                rulebook, cards, asked["upcard"], declared
            )
            ranks, up = [card[0] for card in cards], asked["upcard"][0]
            exact = pagador.hand(rulebook, cards=ranks, up=up, declared=declared and int(declared))
            assert asked["play"] == exact.chart_play, (answers, asked)
