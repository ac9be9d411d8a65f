"""Resplits, as a weighted sum of single hands.

A split hand is worth the same whatever the other hands go on to draw, so all that matters is what
was known when it got its second card: that `a` earlier second cards paired, and `b` did not.
"Did not pair" unwinds as "any card" less "paired", which leaves only shoes short of more pair
cards, with binomial weights.
"""

from collections import Counter
from functools import cache
from math import comb

from pagador.exact.odds import Aside

# Where the series of unlimited resplits is cut, as a share of one split's value.
_NEGLIGIBLE = 1e-9


def split_shoes(shoe: tuple[int, ...], card: int, limit: int | None) -> tuple[Aside, Aside]:
    """The shoes that price a split's hands: those that drew another card, and those that paired.

    Every weight list starts with 0, since the pair's other half is always out of the shoe.
    """
    if limit is not None:
        other, paired = _limited(limit)
        return Aside(card, other), Aside(card, paired)
    weights, chance = [0], 1.0
    while chance > _NEGLIGIBLE:
        dealt = len(weights) + 1
        weights.append(2 ** len(weights))  # `_limited` tends to these as the limit grows
        chance *= 2 * (shoe[card - 1] - dealt) / (sum(shoe) - dealt - 1)
    return Aside(card, tuple(weights)), Aside(card, (0,))


@cache
def _limited(limit: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    other, paired = [0] * (2 * limit), [0] * (2 * limit)
    histories = Counter({(0, 0): 1})
    for a in range(limit - 1):
        full = a + 2 == limit
        for b in range(a + 2):
            hands = histories[a, b] * (limit - b if full else 1)
            for j in range(b + 1):
                weight = hands * (-1) ** j * comb(b, j)
                other[1 + a + j] += weight
                paired[1 + a + j] += weight * full
            if not full:
                histories[a + 1, b] += histories[a, b]
                histories[a, b + 1] += histories[a, b] * (b + 1 < a + 2)
    return tuple(other), tuple(paired)
