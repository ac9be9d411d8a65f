"""What both engines need to suit the processor: its cache lines, and its vector registers."""

from typing import Any

import numpy as np
from llvmlite import ir
from numpy.typing import DTypeLike, NDArray

_CACHE_LINE = 64


def aligned(kind: DTypeLike, length: int) -> NDArray[Any]:
    """An empty array that starts on a cache line, so that no short row or vector straddles two."""
    memory = np.empty(np.dtype(kind).itemsize * length + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return memory[start : start - _CACHE_LINE].view(kind)


def in_every_lane(builder: Any, number: Any, vector: Any) -> Any:
    """For an intrinsic: the instructions that fill a vector with one number."""
    first = builder.insert_element(vector(None), number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), vector.count)(None))
