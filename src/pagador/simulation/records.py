"""Records: the form in which the kernel takes its state and its tables.

A record is one element of a structured array. Its fields have fixed shapes and lie at fixed
offsets from a single pointer, which makes far tighter loops than as many separate arrays do.
"""

from typing import Any, TypeAlias

import numpy as np

Record: TypeAlias = Any

_CACHE_LINE = 64


def new_record(fields: np.dtype[np.void]) -> Record:
    """A record of zeros that starts on a cache line, so that no vector load straddles two."""
    memory = np.zeros(fields.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start + fields.itemsize].view(fields)[0]
