"""Work that games share must not make one's figures depend on which were solved before it."""

from fractions import Fraction
from itertools import product

import pytest

from pagador.answers.games import solve
from pagador.exact.sharing import forget_shoes
from pagador.rules.model import Rules

PAYOUTS = [
    {"blackjack_pays": Fraction(pays), "blackjack_tie_pays": Fraction(tie)}
    for pays, tie in product(("3/2", "6/5", "2"), ("0", "1/2"))
]
TAKES = ("all", "original", "original_unless_all_bust", "busted_plus_one")


@pytest.mark.parametrize("even_money", [False, True])
def test_an_edge_is_the_same_alone_and_after_games_that_pay_otherwise(even_money):
    table = Rules().changed(decks=2, hole_card="face_down", even_money=even_money)
    games = [table.changed(**it, dealer_blackjack_takes=way) for it in PAYOUTS for way in TAKES]
    alone = []
    for rules in games:
        forget_shoes()
        solution = solve(rules)
        edge, chart = solution.best_chart
        assert edge == pytest.approx(solution.losses(solution.follow(chart)).sum(), abs=1e-14)
        alone.append(edge)
    assert [solve(rules).best_edge for rules in games] == alone
