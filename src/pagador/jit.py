"""Numba compilation for both kernels, cached on disk.

Numba's own cache will not do. It notices a change only in a function's own file, although it
bakes in constants and helpers from others; a damaged file or a full disk stops the program; and
it imports the whole compiler before it loads code that is already compiled.
"""

import hashlib
import logging
import sys
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy
from llvmlite import binding, ir
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.environment import _rebuild_env
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from pagador.cache import cache_folder, code_digest, sealed, unsealed

Function = TypeVar("Function", bound=Callable[..., Any])

_TOOLS = sys.implementation.cache_tag, numba.__version__, numpy.__version__


class _KernelCache(NullCache):  # type: ignore[misc]
    """A file for each signature of a kernel, in a folder named after the code that it can reach."""

    def __init__(self, function: Callable[..., Any], linked: bool) -> None:
        self._function, self._linked = function, linked
        self._module = function.__module__.removeprefix("pagador.")
        # Taken now, as the code is imported: by the first call its files may have been edited.
        self._version = f"{self._module}-{code_digest(self._module)}"

    def _file(self, signature: Any, codegen: Any) -> Path:
        function = self._function
        captured = [dumps(cell.cell_contents) for cell in function.__closure__ or ()]
        line = function.__code__.co_firstlineno
        key = repr((_TOOLS, codegen.magic_tuple(), line, signature, captured))
        name = f"{function.__name__}-{hashlib.sha256(key.encode()).hexdigest()[:16]}.nbc"
        return cache_folder("kernels", self._version) / name

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Loading may fail in any way; the cure is always to compile again.
        with suppress(Exception):
            content = self._file(signature, context.codegen()).read_bytes()
            saved_for, parts, callees = unsealed(content)
            if saved_for == signature:  # two types may print alike
                if b"NRT_" in content:  # it uses Numba's allocator, which is slow to start
                    rtsys.initialize(context)
                environments = [_rebuild_env(__name__, *callee) for callee in callees]
                return CompileResult._rebuild(context, *parts, environments)
        logging.getLogger("pagador.compile").info(self._module)
        context.refresh()
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:  # addresses, which hold for this run alone
            return
        *parts, environments = compiled._reduce()
        if not self._linked:
            name, kind, (machine_code, bitcode) = parts[0]
            parts[0] = name, kind, (machine_code, _names_alone(bitcode))
        # Pickled whole, each would import its part of the compiler, for globals that it never uses.
        callees = [(environment.consts, environment.env_name) for environment in environments]
        file = self._file(signature, compiled.codegen)
        draft = file.with_suffix(f".{uuid.uuid4().hex}")
        with suppress(OSError):  # a cache that cannot be written must not cost the answer
            try:
                draft.write_bytes(sealed(dumps((signature, parts, callees))))
                draft.replace(file)
            finally:
                draft.unlink(missing_ok=True)


def _names_alone(bitcode: bytes) -> bytes:
    """Reading a kernel's bitcode is half the time of loading it, and only its names are needed."""
    whole, names = binding.parse_bitcode(bitcode), ir.Module()
    for symbol in (*whole.functions, *whole.global_variables):
        if not symbol.is_declaration:
            ir.GlobalVariable(names, ir.IntType(8), symbol.name).initializer = ir.IntType(8)(0)
    return bytes(binding.parse_assembly(str(names)).as_bitcode())


def kernel(*, linked: bool = False, **options: Any) -> Callable[[Function], Function]:
    """`numba.njit`, cached, free of the GIL and with NumPy's arithmetic.

    A kernel that another calls must be `linked`, which keeps the code that a compiler can read.
    """

    def decorate(function: Function) -> Function:
        compiled = numba.njit(nogil=True, error_model="numpy", **options)(function)
        compiled._cache = _KernelCache(function, linked)
        return cast(Function, compiled)

    return decorate


# Without allocation there is no reference counting, which costs more than most of our loops do,
# and far less to compile.
_PLAIN: dict[str, Any] = {"_nrt": False, "no_cfunc_wrapper": True, "fastmath": {"contract"}}


def filling_kernel(function: Function) -> Function:
    """A kernel that makes no array: it fills those that it is given."""
    return kernel(**_PLAIN)(function)


def step(function: Function) -> Function:
    """A part of filling kernels, which Python itself never calls.

    It is inlined, since a call would copy every field of every array among its arguments.
    """
    options = {"no_cpython_wrapper": True, "forceinline": True, "error_model": "numpy"}
    return cast(Function, numba.njit(**_PLAIN, **options)(function))
