"""Numba compilation for both kernels, cached on disk.

Numba invalidates a cached function only when that function's own file changes, although it
bakes in constants and helpers from other files. So the cache folder is named after all of them.
It is in the user's cache, since the install folder may be read-only.
"""

import logging
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from pagador.cache import cache_folder, code_digest

Function = TypeVar("Function", bound=Callable[..., Any])


class _Announcer(event.Listener):  # type: ignore[misc]
    """Logs each of our kernels as it is compiled, for the command line to show."""

    depth = 0  # a kernel's helpers are compiled along with it, and need no line of their own

    def on_start(self, started: Any) -> None:
        function = started.data["dispatcher"].py_func
        self.depth += 1
        if self.depth == 1 and function.__module__.startswith("pagador."):
            name = f"{function.__module__.split('.')[1]}: {function.__name__.strip('_')}"
            logging.getLogger("pagador.compile").info("Compiling %s (first run only)", name)

    def on_end(self, ended: Any) -> None:
        self.depth -= 1


event.register("numba:compile", _Announcer())


@cache
def _folder(package: str) -> Path:
    """Where a subpackage's compiled code is kept, rid of any file that Numba would choke on."""
    folder = cache_folder("kernels", f"{package}-{code_digest(package)}")
    for file in folder.rglob("*.nb[ic]"):
        with suppress(OSError):
            pickled = file.read_bytes()
            if not (pickled.startswith(pickle.PROTO) and pickled.endswith(pickle.STOP)):
                file.unlink()
    return folder


def kernel(**options: Any) -> Callable[[Function], Function]:
    """`numba.njit`, cached, free of the GIL and with NumPy's arithmetic."""

    def decorate(function: Function) -> Function:
        folder = _folder(Path(function.__code__.co_filename).parent.name)
        # Numba reads this setting as it decorates; other users of Numba get theirs back.
        theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            njit = numba.njit(cache=True, nogil=True, error_model="numpy", **options)
            return cast(Function, njit(function))
        finally:
            numba.config.CACHE_DIR = theirs

    return decorate
