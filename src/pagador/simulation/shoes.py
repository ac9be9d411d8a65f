"""Shoes as counts, and a card drawn from each of many at once.

Nothing is shuffled: each card is picked at random from those left, which comes to the same. A shoe
is ten running totals (aces; aces and twos; and so on up to all its cards), five to a 64-bit word.
The card at place n is the first whose total exceeds n, and drawing it lowers exactly the totals
that exceed n. One addition compares five of them, with no branch and no lookup.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pagador.jit import kernel
from pagador.simulation.generator import refill
from pagador.simulation.records import Record

Shoes: TypeAlias = NDArray[np.int64]  # [low or high word, shoe]
Cards: TypeAlias = NDArray[np.uint8]  # 0 for an ace to 9 for a ten, as in the rule tables

NO_CARD = 10

_BITS = 12  # to a total: eleven hold it, and a comparison carries into the twelfth
_CARRY = _BITS - 1
_MOST = (1 << _CARRY) - 1
_ONES = sum(1 << _BITS * place for place in range(5))
_LAST = 4 * _BITS


def pack(counts: Sequence[int]) -> tuple[int, int]:
    """The two words of a shoe that holds so many of each card."""
    packed = sum(total << _BITS * place for place, total in enumerate(accumulate(counts)))
    high, low = divmod(packed, 1 << 5 * _BITS)
    return low, high


@kernel(inline="always")
def cards_left(high: int) -> int:
    return high >> _LAST & _MOST


@kernel()
def draw(generator: Record, shoes: Shoes, cards: Cards) -> bool:
    """Fill `cards` with one from each shoe. False if any is NO_CARD: `finish_draw` must follow.

    That is so for an empty shoe, and for the few words that only a division can show to be fair.
    """
    refill(generator, len(cards))
    missed = False
    for index in range(len(cards)):
        card = take(shoes, index, generator.words[index], cards_left(shoes[1, index]))
        cards[index] = card
        missed |= card == NO_CARD
    return not missed


@kernel()
def finish_draw(generator: Record, shoes: Shoes, cards: Cards) -> None:
    """Draw the cards that `draw` missed. NO_CARD is left only where a shoe is empty."""
    missed = True
    while missed:
        missed = False
        for index in range(len(cards)):
            left = cards_left(shoes[1, index])
            if left and cards[index] == NO_CARD:
                cards[index] = take(shoes, index, generator.words[index], 2**32 % left)
                missed |= cards[index] == NO_CARD
        refill(generator, len(cards))


@kernel(inline="always")
def take(shoes: Shoes, index: int, word: int, least: int) -> int:
    """The card that a random word picks from a shoe, by Lemire's multiplication.

    The product's high half is the card's place. Refusing the words whose low half is under
    2**32 % (cards left) leaves exactly as many for each place; `least` is that, or a bound on it.
    """
    low, high = shoes[0, index], shoes[1, index]
    product = word * cards_left(high)
    place = product >> 32 if product & 0xFFFFFFFF >= least else _MOST
    gaps = (_MOST - place) * _ONES
    low_over = (low + gaps) >> _CARRY & _ONES
    high_over = (high + gaps) >> _CARRY & _ONES
    shoes[0, index], shoes[1, index] = low - low_over, high - high_over
    totals_over = (low_over + high_over) * _ONES >> _LAST & _MOST  # the product adds them up
    return NO_CARD - int(totals_over)
