"""Picking out the tables that want something, with no branch on whether each does.

Eight are picked at once, from a table of every way to choose among eight.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pagador.simulation.records import Record, stage
from pagador.simulation.vectors import GROUP, list_group

Queue: TypeAlias = NDArray[np.uint16]

# [a bit for each of a group]: the places of those whose bit is set, and then some to write over.
_PLACES = np.array(
    [sorted(range(GROUP), key=lambda it: not bits >> it & 1) for bits in range(2**GROUP)], np.uint16
)


@stage(inline=True)
def list_wanting(room: Record, count: int, places: Queue, over: int = 0) -> int:
    """List those of the first `count` places at which `room.wants` is more than `over`.

    It says how many they are, and may write a group beyond them.
    """
    for beyond in range(GROUP):
        room.wants[np.uint64(count + beyond)] = 0
    listed = 0
    for first in range(0, count, GROUP):
        listed += list_group(room.wants, first, _PLACES, places, listed, over)
    return listed
