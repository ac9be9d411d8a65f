"""Results kept between builds, under a key that changes with the rules or the code."""

import atexit
import contextlib
import hashlib
import pickle
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import is_dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

import diskcache

from pagador.cache import KEPT_SECONDS, cache_folder, code_digest, sealed, unsealed
from pagador.rulebook.model import Rulebook
from pagador.rules.model import Rules

_Arguments = ParamSpec("_Arguments")
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

# Whatever a function imports, its arguments bring this code along.
_VERSION = code_digest("site.store")
_RENEWED_SECONDS = 3600  # a result that is used is kept longer, but writing that down is slow


def stored(
    function: Callable[_Arguments, _Result], /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
) -> _Result:
    """Call `function`, unless a whole result of this very call is on disk.

    The key covers the arguments, the function's module and the code that this imports. So the
    result must not rest on any other file, such as wording or a rulebook that is no argument.
    """
    options = {key: value for key, value in kwargs.items() if key != "progress"}
    key = _key(function, args, options)
    found = _read([key]) or _written({key: function(*args, **kwargs)})
    return cast(_Result, found[key])


def stored_each(
    function: Callable[[list[_Item]], Sequence[_Result]], items: Sequence[_Item]
) -> list[_Result]:
    """The same for a function that gives a result for each item, and shares work among them.

    It is given only the items whose results are not on disk.
    """
    keys = [_key(function, item) for item in items]
    found = _read(keys)
    if missing := {key: item for key, item in zip(keys, items, strict=True) if key not in found}:
        found |= _written(dict(zip(missing, function(list(missing.values())), strict=True)))
    return [found[key] for key in keys]


def _key(function: Callable[..., object], *arguments: object) -> str:
    module = function.__module__.removeprefix("pagador.")
    call = module, function.__qualname__, code_digest(module), _identity(arguments)
    return hashlib.sha256(repr(call).encode()).hexdigest()


def _read(keys: Sequence[str]) -> dict[str, Any]:
    found = {}
    for key in keys:
        # Reading may fail in any way, say after a library's upgrade; the cure is always the same.
        with contextlib.suppress(Exception), _results() as results:
            content, expires = results.get(key, expire_time=True)
            found[key] = unsealed(content)
            if expires < time.time() + KEPT_SECONDS - _RENEWED_SECONDS:
                results.touch(key, KEPT_SECONDS)
    return found


def _written(fresh: dict[str, Any]) -> dict[str, Any]:
    unwritable = OSError, sqlite3.Error, diskcache.Timeout
    with contextlib.suppress(*unwritable), _results() as results:
        for key, result in fresh.items():
            results.set(key, sealed(pickle.dumps(result)), KEPT_SECONDS)
    return fresh


@contextlib.contextmanager
def _results() -> Iterator[diskcache.Cache]:
    folder = cache_folder("results", _VERSION)
    try:
        yield _opened(folder)
    except sqlite3.DatabaseError as error:
        if not isinstance(error, sqlite3.OperationalError):  # damaged, rather than busy or full
            _opened.cache_clear()
            shutil.rmtree(folder, ignore_errors=True)
        raise


@cache
def _opened(folder: Path) -> diskcache.Cache:
    """Kept open: a build asks for hundreds of results, and opening costs more than reading."""
    results = diskcache.Cache(folder)
    atexit.register(results.close)
    return results


def _identity(value: object) -> object:
    """All of an argument that can change a figure, in a form whose repr is stable."""
    match value:
        case Rulebook(lines=lines):
            known = {
                name: (it.value, it.standing, it.readings, it.options) for name, it in lines.items()
            }
            prizes = value.rules.bonuses, value.rules.side_bets
            standings = {name: it.standing for name, it in value.known.items()}
            return value.id, value.priced, known, prizes, standings
        case Mapping():
            return [(_identity(key), _identity(item)) for key, item in value.items()]
        case list() | tuple() | range():
            return [_identity(item) for item in value]
        case None | int() | float() | str() | Decimal() | Fraction() | Rules():
            return value
        case _ if is_dataclass(value):
            return type(value).__name__, _identity(vars(value))
    raise TypeError(f"A stored result cannot be keyed by a {type(value).__name__}.")
