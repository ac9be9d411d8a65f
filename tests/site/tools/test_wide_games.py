"""Rulebooks with further lines and bonuses: their prices, and the drill of their payouts."""

import random
from fractions import Fraction

import pytest

import pagador
from pagador.answers.games import best_chart
from pagador.rulebook.model import Line
from pagador.rulebook.reader import from_rules
from pagador.rules.combining import clashes
from pagador.rules.model import Rules
from pagador.site.tools.game import table_file
from pagador.site.tools.nearby import offered_values
from pagador.site.tools.settings import PRICED, setting_of, spelled
from pagador.site.tools.showcase import bonus_hands
from pagador.site.tools.starts import rulebook_starts
from tests.referee.prizes import BONUSES, SIDE_BETS
from tests.site.tools.driving import open_tool, run

GAMES = {
    "even_money": Rules(even_money=True, decks=6),
    "spanish": Rules(deck="spanish", decks=6, dealer_22="pushes"),
    "idle": Rules(double_soft="as_one", surrender_cards="any"),
    "bonus": Rules(bonuses=tuple(it for it in BONUSES if it.id == "twenty"), decks=6),
}
OPEN = {
    "blackjack_pays": Line(value=Fraction(3, 2), standing="unread", readings=(Fraction(6, 5),)),
    "surrender": Line(value="none", standing="unread", readings=("late",)),
}
PRICED_AND_ASKED = """
const prices = new it.Prices(new it.Grid(await data("grid")), given.start);
const survey = new it.Survey(prices);
const answers = { blackjack_pays: "6:5", surrender: "late" };
return {
    edges: given.settings.map((setting) => prices.price(setting)?.edge ?? null),
    first: survey.firstRange,
    answered: survey.price(answers).edge,
    drilled: it.ownTable(survey, { rulebook: null, answers }).weights.size,
};
"""


@pytest.mark.parametrize("name", GAMES)
def test_a_price_is_right_or_absent_and_every_answer_has_one(page, name):
    rng, rules = random.Random(1), GAMES[name]
    defined = from_rules(rules)
    rulebook = defined.model_copy(update={"lines": {**defined.lines, **OPEN}})
    edges = pagador.edge_range(rulebook)
    games = [rules, rules.changed(blackjack_pays=Fraction(1)), rules.changed(double_on="11")]
    for _ in range(60):
        lines = rng.sample(sorted(PRICED), rng.choice([1, 2]))
        games.append(rules.changed(**{it: rng.choice(offered_values(it)) for it in lines}))
    games = [game for game in games if not clashes(game)]
    given = {
        "start": rulebook_starts([(rulebook, edges)])[0],
        "settings": [spelled(setting_of(game)) for game in games],
    }
    found = run(open_tool(page, "tabla/"), "prices survey own-table", PRICED_AND_ASKED, given)

    assert None not in found["edges"][:3]
    assert None in found["edges"]
    priced = [
        (game, edge) for game, edge in zip(games, found["edges"], strict=True) if edge is not None
    ]
    for game, edge in priced:
        assert edge == pytest.approx(best_chart(game)[0], abs=1e-9), game
    assert (found["first"]["low"], found["first"]["high"]) == pytest.approx(
        (edges.low, edges.high), abs=1e-9
    )
    answered = rules.changed(blackjack_pays=Fraction(6, 5), surrender="late")
    assert found["answered"] == pytest.approx(best_chart(answered)[0], abs=1e-9)
    assert found["drilled"] > 300


def test_the_payout_drill_shows_each_bonus_and_side_bet_paid(site, page):
    rules = Rules(bonuses=BONUSES[:3], side_bets=SIDE_BETS[:2])
    table = table_file(rules, site.chart(site.taught["standard"])) | {
        "bonusHands": bonus_hands(rules)
    }
    body = """
        return Array.from({ length: 400 }, () => {
            const { payouts, extras, prizes } = it.finishedRound(given);
            return [...payouts, ...extras, ...prizes].filter(({ net }) => net > 0);
        }).flat().map(({ rule }) => rule);
    """
    paid = run(open_tool(page, "pago/"), "claims", body, table)
    for prize in (*rules.bonuses, *rules.side_bets):
        assert paid.count(prize.key) >= 5, prize
