"""Numba compilation for both kernels, cached on disk.

Numba invalidates a cached function only when that function's own file changes, although it
bakes in constants and helpers from other files. So the cache folder is named after all of them.
It is in the user's cache, since the install folder may be read-only.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

from pagador.cache import cache_folder, code_digest

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(**options: Any) -> Callable[[Function], Function]:
    """`numba.njit`, cached, free of the GIL and with NumPy's arithmetic."""

    def decorate(function: Function) -> Function:
        package = Path(function.__code__.co_filename).parent.name
        folder = cache_folder("kernels", f"{package}-{code_digest(package)}")
        # Numba reads this setting as it decorates; other users of Numba get theirs back.
        theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            njit = numba.njit(cache=True, nogil=True, error_model="numpy", **options)
            return cast(Function, njit(function))
        finally:
            numba.config.CACHE_DIR = theirs

    return decorate
