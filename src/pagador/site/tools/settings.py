"""A game as the calculator and "my table" name it: a value for each rule that moves the edge.

static/tools/shared/prices.js finds a setting's price by the same steps, from `equivalences()`.
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, TypeAlias

from pagador.answers.sweep import GRID as USUAL_GRID
from pagador.rules.combining import idle_defaults, simplest, why_idle
from pagador.rules.line import LineValue, spell_text
from pagador.rules.model import REGISTRY, Rules

# A bonus is there under its key, as True or False.
Setting: TypeAlias = dict[str, LineValue]

PRICED = {name: line for name, line in REGISTRY.items() if line.moves_edge}
PAYOUTS = tuple(name for name, line in PRICED.items() if line.kind is Fraction)
GRID = USUAL_GRID | {
    "max_hands": (2, 3, 4, "unlimited"),
    "split_aces": ("one_card", "play", "none"),
}

_PLAIN = {*GRID, *PAYOUTS}
_OFF_GRID = {name: line.default for name, line in PRICED.items() if name not in _PLAIN}
# Values that `simplest` gives another name, such as a hole card that is never dealt.
_ALIASES = {
    name: {
        value: same
        for value in PRICED[name].values
        if not why_idle(Rules(), name)
        and (same := getattr(simplest(Rules().changed(**{name: value})), name)) != value
    }
    for name in GRID
}


def setting_of(rules: Rules) -> Setting:
    return {name: getattr(rules, name) for name in PRICED} | {it.key: True for it in rules.bonuses}


def spelled(setting: Mapping[str, LineValue]) -> dict[str, str]:
    return {name: spell_text(value) for name, value in setting.items()}


def without_idle(setting: Setting) -> Setting:
    """The same game, with each line that cannot apply at its default."""
    return setting | idle_defaults(setting)


def is_plain(setting: Setting) -> bool:
    """Whether the payouts change no play, and are paid as often as the decks alone say."""
    further = (name for name in setting if name not in _PLAIN)
    return isinstance(setting["decks"], int) and all(
        setting[name] == _OFF_GRID.get(name, False) for name in further
    )


def grid_point(setting: Setting) -> tuple[LineValue, ...] | None:
    """The values of the grid's lines under which this game is priced, if it is."""
    same = without_idle(setting)
    point = tuple(_ALIASES[name].get(same[name], same[name]) for name in GRID)
    inside = all(value in values for value, values in zip(point, GRID.values(), strict=True))
    return point if inside and is_plain(same) else None


def grid_values(name: str) -> tuple[LineValue, ...]:
    """The values of a line that keep a game of the grid in the grid."""
    if name not in GRID:
        return (_OFF_GRID.get(name, False),)
    return (*GRID[name], *(value for value, same in _ALIASES[name].items() if same in GRID[name]))


def equivalences() -> dict[str, Any]:
    return {
        "idle": {
            name: [
                spell_text(line.default),
                [(it, spell_text(value)) for it, value in line.idle_with],
            ]
            for name, line in PRICED.items()
            if line.idle_with
        },
        "aliases": {
            name: {spell_text(value): spell_text(same) for value, same in aliases.items()}
            for name, aliases in _ALIASES.items()
        },
        "fixed": spelled(_OFF_GRID),
    }
