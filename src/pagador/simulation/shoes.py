"""Shoes as counts, and a card drawn from each of many at once.

Nothing is shuffled: each card is picked at random from those left, which comes to the same. A shoe
is a running total for each kind of card (aces; aces and twos; and so on up to all its cards). The
card at place n is the first whose total exceeds n, and drawing it lowers exactly the totals that
exceed n. One vector instruction compares sixteen of them, with no branch and no lookup.

For the same reason a burnt card, which nobody sees, need not be picked. It is enough to leave as
many undealt.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pagador.simulation.generator import refill
from pagador.simulation.records import Record, stage
from pagador.simulation.vectors import lower_above

Numbers: TypeAlias = NDArray[np.uint32]

# The last two totals are no card's. One counts the cards left. The other is so large that it alone
# exceeds NO_PLACE, which therefore picks the last kind: no card at all.
LEFT, NO_CARD = -2, -1
NO_PLACE = 2**14
_MOST_CARDS = 2**10
_WIDTHS = (16, 64)  # few, since the kernel is compiled for each


def new_shoe(counts: Sequence[int]) -> Record:
    """A shoe that holds so many cards of each kind."""
    width = next(width for width in _WIDTHS if len(counts) + 2 <= width)
    totals = [*accumulate(counts), *[sum(counts)] * (width - len(counts) - 1), 2 * NO_PLACE - 1]
    return np.array((totals,), [("totals", np.int16, width)])[()]


@stage(inline=True)
def draw(shoe: Record, place: int, step: int) -> int:
    """Take the card at a place. With a `step` of 0, as in an infinite shoe, it stays there."""
    return card_drawn(shoe, lower_above((shoe,), (place,), step)[0])


@stage(inline=True)
def card_drawn(shoe: Record, lowered: int) -> int:
    """From what `lower_above` returned."""
    return len(shoe.totals) - (lowered >> 1)


@stage()
def choose(generator: Record, left: Numbers, gone: int, burnt: int, places: Numbers) -> bool:
    """Choose a place in each shoe, which holds `left` cards less `gone`.

    It is the high half of their number times a random word (Lemire's method). False means that some
    shoe is empty, or that some word may have to be refused: `choose_again` must then follow.
    """
    refill(generator, len(places))
    lowest = fewest = np.uint32(_MOST_CARDS)
    for index in range(len(places)):
        cards = np.uint32(left[index] - gone)
        places[index] = np.uint64(generator.words[index]) * np.uint64(cards) >> np.uint64(32)
    for index in range(len(places)):  # apart, the product's two halves take fewer instructions
        cards = np.uint32(left[index] - gone)
        lowest, fewest = min(lowest, np.uint32(generator.words[index] * cards)), min(fewest, cards)
    return bool(lowest == _MOST_CARDS and fewest > burnt)


@stage()
def choose_again(generator: Record, left: Numbers, gone: int, burnt: int, places: Numbers) -> None:
    """Choose with care, where a word is in doubt or the caller has put NO_PLACE.

    Refusing the words whose low half is under 2**32 % cards leaves exactly as many for each place.
    NO_PLACE stays only where a shoe is empty.
    """
    missed = False
    for index in range(len(places)):
        cards = left[index] - gone
        if places[index] == NO_PLACE or generator.words[index] * cards % 2**32 < cards:
            places[index], missed = NO_PLACE, True
    while missed:
        missed = False
        for index in range(len(places)):
            cards = left[index] - gone
            if cards > burnt and places[index] == NO_PLACE:
                place, low = divmod(generator.words[index] * cards, 2**32)
                places[index] = place if low >= 2**32 % cards else NO_PLACE
                missed |= places[index] == NO_PLACE
        refill(generator, len(places))
