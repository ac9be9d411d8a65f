"""The shared parts, and that the browser draws and writes them as the builder does."""

import json
import re
from typing import get_args
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from pagador.charts.model import Chart
from pagador.errors import PagadorError
from pagador.rulebook.model import Standing
from pagador.rulebook.values import parse_line
from pagador.rules.cards import parse_cards
from pagador.rules.model import REGISTRY
from pagador.site.formats import per_hundred
from pagador.site.outlines import placed, whole_figure
from pagador.site.parts import TOPICS, card_code
from tests.site.browsing import call

# A tree as [tag, attributes, children]. Whitespace and where the sprite is found do not count.
SHAPE = """const shape = (node) => node.nodeType === Node.TEXT_NODE ? node.data.trim() : [
    node.localName,
    [...node.attributes].filter((it) => !it.name.includes("unsearched"))
        .map((it) => `${it.name}=${it.value.replace(/.*#/, "")}`).sort(),
    [...node.childNodes].map(shape).filter(Boolean),
];"""


def shapes(page, html, module, expression):
    parsed = f"new DOMParser().parseFromString({json.dumps(html)}, 'text/html').body.firstChild"
    return call(page, module, f"(() => {{ {SHAPE} return [{parsed}, {expression}].map(shape) }})()")


def test_the_browser_draws_the_same_table(page, site):
    dealer = {"cards": ["AS", None]}
    hands = [{"cards": ["TH", "QC"], "note": "20", "active": True, "chips": 2}, {"cards": []}]
    page.goto("")
    drawn = f"it.drawTable({json.dumps(dealer)}, {json.dumps(hands)})"
    ours, theirs = shapes(page, site.parts.table(dealer, hands), "cards", drawn)
    assert ours == theirs
    assert "aria-label=diez de corazones" in str(ours)


def test_cards_drawn_in_the_browser_share_one_copy_of_the_sprite(page):
    page.goto("buscar/")
    call(page, "cards", "document.querySelector('main').append(it.drawHand(['KS', null]))")
    expect(page.locator("#card-KS")).to_have_count(1)
    for name in ("rey de picas", "carta boca abajo"):
        picture = page.get_by_role("img", name=name).locator("use")
        assert picture.evaluate("it => it.getBBox().height") > 130


def test_the_browser_draws_the_same_charts(page, site):
    page.goto("")
    call(page, "page", f"it.text.chart = {json.dumps(site.text['labels']['chart'])}")
    charts = [site.chart(rulebook) for rulebook in site.taught.values()]
    more = {"H15/10+": "H", "H15/4": "S", "DS18": "S", "DH16": "Rs", "BJ": "E"}
    wide = Chart({**charts[0].rows, **{row: (cell,) * 10 for row, cell in more.items()}})
    assert "15 (4)" in site.parts.chart(wide)
    for chart in (*charts, wide):
        drawn = f"it.drawChart({json.dumps(dict(chart.rows))}, ['H16:10'])"
        ours, theirs = shapes(page, site.parts.chart(chart, [("H16", 10)]), "chart", drawn)
        assert ours == theirs


FORMATS = [
    ("number", [1234567.891, 2], "1.234.567,89"),
    ("number", [1234], "1.234"),
    ("number", [1.005, 2], "1,01"),
    ("number", [-2.5], "−3"),
    ("percent", [0.02083954], "2,08%"),
    ("percent", [-0.00001], "−0,001%"),
    ("percent", [0.00004], "0,004%"),
    ("percent", [0.003, 0], "0,3%"),
    ("percent", [1e-8, 1], "<0,0001%"),
    ("percent", [-1e-8], ">−0,0001%"),
    ("percent", [-1e-16], "0,00%"),
    ("money", [0.4, 0], "$\xa00,40"),
    ("money", [2.5, 0], "$\xa03"),
    ("money", [-1e-13], "$\xa00"),
    ("percent", [0.5, 0], "50%"),
    ("points", [0.008, 2, True], "+0,80"),
    ("points", [-0.008, 2, True], "−0,80"),
    ("money", [1500], "$\xa01.500"),
    ("money", [-0.5], "−\u2060$\xa00,50"),
]


def test_numbers_are_written_the_argentine_way_on_both_sides(page, site):
    page.goto("")
    for name, arguments, written in FORMATS:
        assert getattr(site.formats, name)(*arguments) == written
        assert call(page, "formats", f"it.{name}(...{json.dumps(arguments)})") == written


def test_shares_of_a_hundred_add_up():
    assert per_hundred(0.436, 0.085, 0.479) == [44, 8, 48]
    assert sum(per_hundred(1 / 3, 1 / 3, 1 / 3)) == 100


def test_every_line_value_topic_and_standing_has_its_words(site):
    for line, entry in REGISTRY.items():
        values = entry.values
        assert len({site.labels.value(line, value) for value in values}) == len(values)
    assert site.labels.value("blackjack_pays", parse_line("blackjack_pays", "6:5")) == "6 a 5"
    assert site.labels.value("max_hands", 3) == "Hasta 3 manos"
    assert site.labels.value("no_split", "4,5,10") == "Los de 4, 5 y 10"
    names = (*REGISTRY, *TOPICS)
    assert len({site.labels.line(name) for name in names}) == len(names)
    standings = get_args(Standing)
    assert len({site.labels.standing(it) for it in standings}) == len(standings)


def test_the_sprite_draws_each_card_with_its_pips(site):
    sprite = ElementTree.fromstring(site.render("cards.svg").strip())

    def pips_of(card):
        """Each pip's kinds of stroke, which do not change with its place or its size."""
        outline = sprite.findall(f".//*[@id='card-{card}']/{{*}}path")[0].get("d")
        return re.sub("[^A-Za-z]", "", outline).split("M")[1:]

    shapes = {suit: pips_of(f"A{suit}")[0] for suit in "SHDC"}
    assert len(set(shapes.values())) == 4
    for suit, shape in shapes.items():
        for rank, pips in zip("A23456789TJQK", [*range(1, 11), 2, 2, 2], strict=True):
            assert pips_of(rank + suit) == [shape] * (pips + 2)  # and one in each corner
    assert not sprite.findall(".//*[@transform]")


def test_an_outline_is_moved_scaled_and_turned():
    assert placed("M1 2h3V4a5 6 0 0 1 7 8Z", 10, 20, 2) == "M12 24h6V28a10 12 0 0 1 14 16Z"
    assert placed("m1 2 .5-3a5 6 0 0 1 7 8", 10, 20, -1) == "M9 18l-.5 3a5 6 0 0 1-7-8"
    assert whole_figure('<path d="M1 2H3"/><circle cx="4" cy="5" r="6"/>') == (
        '<path d="M1 2H3M99 138H97"/><circle cx="4" cy="5" r="6"/><circle cx="96" cy="135" r="6"/>'
    )


def test_the_referees_cards_are_drawn():
    assert [card_code(card) for card in parse_cards("10♥ K♣ A♠")] == ["TH", "KC", "AS"]
    [eight] = parse_cards("8")
    assert card_code(eight, 0) != card_code(eight, 1)


def test_a_closed_citation_shows_its_own_standing_and_no_other(site):
    for rulebook in site.rulebooks.values():
        for name, line in rulebook.lines.items():
            html = site.parts.cite(rulebook, name)
            closed = html.partition("</summary>")[0]
            assert set(re.findall(r"standing-(\w+)", html)) == {line.standing}
            assert (f"standing-{line.standing}" in closed) == (line.standing != "stated")
            assert ("with-caveat" in closed) == ('class="caveat"' in html) == bool(line.caveat)


def test_a_quiet_citation_keeps_its_standing_for_when_it_is_opened(site):
    closed, _, body = site.parts.cite(site.default, "double_on", quiet=True).partition("</summary>")
    assert "standing-" not in closed
    assert "standing-reported" in body


def test_a_clause_is_shown_once_however_many_lines_rest_on_it(site):
    rulebook = site.default
    cited = [clause.id for name in (*REGISTRY, *TOPICS) for clause in rulebook.basis(name).clauses]
    assert len(cited) > len(set(cited))
    assert site.parts.cite(rulebook, *REGISTRY, *TOPICS).count('class="clause"') == len(set(cited))


def test_citing_nothing_known_fails(site):
    with pytest.raises(PagadorError, match="'deks' is no rule line"):
        site.parts.cite(site.default, "deks")
