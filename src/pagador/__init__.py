"""Pagador: from a cited black jack rulebook to a referee, exact figures and a course.

The names in `__all__` are the public interface. Every submodule is internal.
"""

from importlib import import_module
from typing import Any

# Imported on first use, so that a program pays for Numba or the site only if it needs them.
_HOMES = {
    "InputError": "errors",
    "PagadorError": "errors",
    "analyze": "answers.edge",
    "build": "site.build",
    "chart": "answers.edge",
    "check": "citations.check",
    "cite": "citations.cite",
    "compare": "answers.compare",
    "edge_range": "answers.readings",
    "hand": "answers.hand",
    "load": "rulebook.reader",
    "new": "rulebook.template",
    "night": "answers.night",
    "removal_effects": "answers.edge",
    "replay": "game.replay",
    "round_outcomes": "answers.outcomes",
    "serve": "site.serve",
    "simulate": "simulation.run",
    "sweep": "answers.sweep",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
