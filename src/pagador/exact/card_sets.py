"""Every set of card values that comes to 21 or less, aces low, listed once."""

from functools import cache
from typing import NamedTuple

import numpy as np

from pagador.exact.arrays import Ints
from pagador.jit import filling_kernel

VALUES = 10

# A set packs into one integer, six bits a count, so that sets add as numbers do.
_BITS = 6
_UNIT = 1 << (_BITS * np.arange(VALUES, dtype=np.int64))
_SETS = 3083


class CardSets(NamedTuple):
    """Set 0 is empty. A set comes after its subsets, and right after its own with one ace less."""

    keys: Ints  # [set]: packed, ascending
    counts: Ints  # [set, value - 1]
    sizes: Ints  # [set]: how many cards
    bigger: Ints  # [set, value - 1]: the set with that card too, or -1


@cache
def card_sets() -> CardSets:
    sets = CardSets(
        keys=np.zeros(_SETS, np.int64),
        counts=np.zeros((_SETS, VALUES), np.int8),
        sizes=np.zeros(_SETS, np.int8),
        bigger=np.full((_SETS, VALUES), -1, np.int16),
    )
    _list_sets(*sets, np.zeros(VALUES, np.int64))
    return sets


def unpack(keys: Ints) -> Ints:
    counts = np.empty((len(keys), VALUES), np.int8)
    _unpack(keys, counts)
    return counts


@filling_kernel
def _unpack(keys: Ints, counts: Ints) -> None:
    for index in range(len(keys)):
        for value in range(VALUES):
            counts[index, value] = keys[index] >> _BITS * value & 2**_BITS - 1


@filling_kernel
def _list_sets(keys: Ints, counts: Ints, sizes: Ints, bigger: Ints, smaller: Ints) -> None:
    """Count like an odometer whose fastest wheel is the aces, carrying where 21 is passed."""
    points = 0
    for index in range(1, len(keys)):
        wheel = 0
        while points + wheel + 1 > 21:
            points -= counts[index - 1, wheel] * (wheel + 1)
            wheel += 1
        points += wheel + 1
        for value in range(wheel, VALUES):
            counts[index, value] = counts[index - 1, value] + (value == wheel)
            sizes[index] += counts[index, value]
            keys[index] += counts[index, value] * _UNIT[value]
        for value in range(wheel, VALUES):
            if counts[index, value]:
                # Keys ascend, so the search for the set without this card resumes where it stopped.
                while keys[smaller[value]] < keys[index] - _UNIT[value]:
                    smaller[value] += 1
                bigger[smaller[value], value] = index
