"""The simulated figures are within four standard errors of the exact ones."""

import random
from math import sqrt

import pytest

import pagador
from pagador.answers.outcomes import round_outcomes
from pagador.rulebook.reader import BUILT_IN, from_rules
from tests.random_rules import random_rules
from tests.simulation.dealing import random_chart

PRICED = [name for name in BUILT_IN if pagador.load(name).priced]


def assert_agree(rulebook, chart=None, **options):
    exact = pagador.analyze(rulebook, chart=chart)
    simulated = pagador.simulate(rulebook, chart=chart, **options)
    assert abs(simulated.house_edge - exact.house_edge) < 4 * simulated.std_error
    if side_bet := simulated.side_bet:
        assert abs(side_bet.cost - exact.side_bet.cost) < 4 * side_bet.std_error
        offered = side_bet.taken / (simulated.rounds * simulated.seats)
        assert offered == pytest.approx(exact.side_bet.offered, rel=0.01)


@pytest.mark.parametrize("name", PRICED)
def test_built_in_edge(name):
    assert_agree(pagador.load(name), rounds=50_000_000, seed=2026)


@pytest.mark.parametrize("seed", range(12))
def test_edge_of_random_rules_and_charts(seed):
    rng = random.Random(seed)
    chart = random_chart(rng) if seed % 2 else None
    assert_agree(from_rules(random_rules(rng)), chart, rounds=10_000_000, seed=seed)


@pytest.mark.parametrize("chart", ["dealer", "never-bust"])
def test_edge_of_a_hunch(chart):
    assert_agree(pagador.load("standard"), chart, rounds=5_000_000, seed=1)


def test_other_seats_do_not_move_the_edge_of_a_fresh_shoe():
    assert_agree(pagador.load("standard", decks=1), rounds=10_000_000, seats=7, seed=1)


def test_how_often_each_net_occurs():
    """A dealer's hand drawn anew for each split hand would thin out the nets of -4 and 4."""
    rulebook, rounds = pagador.load("standard", max_hands=2), 30_000_000
    exact = round_outcomes(rulebook)
    simulated = pagador.simulate(rulebook, rounds=rounds, seed=1)
    assert list(simulated.outcomes) == list(exact.chances)
    for net, chance in exact.chances.items():
        assert abs(simulated.outcomes[net] - chance * rounds) < 4 * sqrt(chance * rounds), net
    assert simulated.std_dev == pytest.approx(sqrt(exact.variance), rel=1e-3)
