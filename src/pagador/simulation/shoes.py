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

import numpy as np

from pagador.simulation.records import Record, stage
from pagador.simulation.vectors import lower_above

# The last two totals are no card's. One counts the cards left. The other is so large that it alone
# exceeds NO_PLACE, which therefore picks the last kind: no card at all.
LEFT, NO_CARD = -2, -1
NO_PLACE = 2**14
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
