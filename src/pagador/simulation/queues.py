"""Picking out the tables that want something, with no branch on whether each does.

Eight are picked at once, from a table of every way to choose among eight.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pagador.simulation.records import Record, stage
from pagador.simulation.vectors import GROUP, SPAN, list_span

Queue: TypeAlias = NDArray[np.uint16]

# [a bit for each of a group]: the places of those whose bit is set, and then some to write over.
_PLACES = [sorted(range(GROUP), key=lambda it: not bits >> it & 1) for bits in range(2**GROUP)]
_BYTES = np.array([[2 * it + byte for it in row for byte in (0, 1)] for row in _PLACES], np.uint8)


@stage(inline=True)
def pick_wanting(room: Record, count: int, over: int = 0) -> int:
    """Put in `room.picked` the places that want something, and say how many they are."""
    return list_wanting(room, count, room.everyone, room.picked, over)


@stage(inline=True)
def list_wanting(room: Record, count: int, among: Queue, listed: Queue, over: int = 0) -> int:
    """List those of the first `count` of `among` at whose places `room.wants` is more than `over`.

    It says how many they are. It may read a span beyond `count`, and write a group beyond the list.
    """
    for beyond in range(SPAN):
        room.wants[np.uint64(count + beyond)] = 0
    length = 0
    for first in range(0, count, SPAN):
        length = list_span(room.wants, among, first, _BYTES, listed, length, over)
    return length
