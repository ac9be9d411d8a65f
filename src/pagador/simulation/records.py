"""Records: the form in which the kernel takes its state and its tables.

A record is one element of a structured array. Its fields have fixed shapes and lie at fixed
offsets from a single pointer, which makes far tighter loops than as many separate arrays do.
"""

from collections.abc import Callable, Container
from typing import Any, TypeAlias, cast

import numpy as np
from numba.extending import register_jitable

from pagador.jit import Function
from pagador.machine import aligned

Record: TypeAlias = Any


def stage(*, inline: bool = False) -> Callable[[Function], Function]:
    """Marks a function that only the kernel calls, and that is compiled and cached as part of it.

    It allocates nothing. Counting references to the tables that threads share would only make them
    wait for each other.
    """
    options = {"_nrt": False, "error_model": "numpy", "forceinline": inline}
    return cast(Callable[[Function], Function], register_jitable(**options))


def new_record(fields: np.dtype[np.void], unset: Container[str] = ()) -> Record:
    """All zeros, but for the `unset` fields: long lists, which are written before they are read."""
    record = aligned(fields, 1)[0]
    for name in fields.names or ():
        if name not in unset:
            record[name] = 0
    return record
