"""The chance that some card values come in one given order.

The shoe is exchangeable: that chance is the same for any order, and is a product of falling
factorials, one for each value, over one for the whole shoe. In an infinite shoe they are powers.
"""

from typing import NamedTuple

import numpy as np

from pagador.compiled.deck import ACE, TEN
from pagador.exact.arrays import COLUMNS, Floats, Ints
from pagador.exact.card_sets import VALUES
from pagador.jit import filling_kernel, step

LONGEST_DEALER = 15  # more than the cards of any dealer's hand
_MOST_CARDS = 42 + LONGEST_DEALER  # two hands of aces, and the dealer's


class Draws(NamedTuple):
    """A weighted sum of shoes, which differ in how many more cards of one value have been dealt."""

    counts: Floats  # [value - 1]
    step: float  # what drawing a card takes from its count: 0 in an infinite shoe
    special: int  # that one value, less 1
    falling: Floats  # [value - 1, copies]: the numerator for that many; 1 for the special value
    factors: Floats  # [copies of it, cards in all]: its numerator over the denominator
    columns: Ints  # [value - 1]: where the dealer's first card is counted, or -1


def draws_from(
    counts: tuple[int, ...],
    finite: bool,
    columns: tuple[int, ...],
    value: int = TEN,
    weights: tuple[float, ...] = (1,),
) -> Draws:
    """`weights[k]` is that of the case in which k more cards of `value` are dealt as well."""
    falling, factors = np.ones((VALUES, _MOST_CARDS)), np.zeros((_MOST_CARDS, _MOST_CARDS))
    draws = Draws(
        np.array(counts, np.float64), float(finite), value - 1, falling, factors, np.array(columns)
    )
    _fill_factors(draws, float(sum(counts)), np.array(weights, np.float64), np.ones(_MOST_CARDS))
    return draws


@filling_kernel
def _fill_factors(draws: Draws, cards: float, weights: Floats, over: Floats) -> None:
    """Only `factors` differs between the shoes, so any number of resplits costs one pass."""
    shoe, taken, special, falling, factors, _ = draws
    for value in range(VALUES):
        for copies in range(1, len(over) if value != special else 0):
            falling[value, copies] = falling[value, copies - 1] * (
                shoe[value] - taken * (copies - 1)
            )
    set_aside = 1.0
    for extra in range(len(weights)):
        for drawn in range(1, len(over)):
            left = cards - taken * (extra + drawn - 1)
            over[drawn] = over[drawn - 1] / (left if left > 1 else 1)
        numerator = weights[extra] * set_aside
        for copies in range(len(over) if numerator else 0):
            for drawn in range(len(over)):
                factors[copies, drawn] += numerator * over[drawn]
            numerator *= shoe[special] - taken * (extra + copies)
        set_aside *= (shoe[special] - taken * extra) * over[1]


def chances(draws: Draws, held: Ints) -> Floats:
    """[0, hand, column]: the chance of those cards; [1]: of those and a dealer blackjack."""
    both = np.zeros((2, len(held), COLUMNS))
    _fill_chances(draws, held, *both)
    return both


@filling_kernel
def _fill_chances(draws: Draws, held: Ints, chance: Floats, blackjack: Floats) -> None:
    special = np.uint64(draws.special)  # unsigned, or Numba would test for a negative index
    in_blackjack = draws.special == ACE - 1 or draws.special == TEN - 1
    for hand in range(len(held)):
        own, size, factors = 1.0, 0, draws.factors[held[hand, special] :]
        for value in range(VALUES):
            own *= draws.falling[value, np.uint8(held[hand, value])]
            size += held[hand, value]
        plain, one_more = factors[0, size + 1], factors[1, size + 1]
        for value in range(VALUES):
            if draws.columns[value] >= 0:
                factor = one_more if value == draws.special else plain
                drawn = own * _left(draws, held, hand, value) * factor
                chance[hand, np.uint64(draws.columns[value])] += drawn
        ace, ten = _left(draws, held, hand, ACE - 1), _left(draws, held, hand, TEN - 1)
        both = own * ace * ten * factors[int(in_blackjack), size + 2]
        for column in (draws.columns[ACE - 1], draws.columns[TEN - 1]):
            if column >= 0:
                blackjack[hand, np.uint64(column)] += both


@step
def _left(draws: Draws, held: Ints, hand: int, value: int) -> float:
    left: float = draws.counts[value] - draws.step * held[hand, value]
    return 1.0 if value == draws.special else left
