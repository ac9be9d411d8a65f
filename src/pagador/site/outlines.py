"""Moving the outlines of the cards' drawings during the build.

A browser keeps each SVG transform as a separate piece of the picture, and goes through all the
pieces of a page at every tap. So the sprite has no transform, and few elements.
"""

import re
from itertools import cycle

from markupsafe import Markup

WIDTH, HEIGHT = 100, 140  # of a card

_COMMAND = re.compile(r"([A-Za-z])([^A-Za-z]*)")
_NUMBER = re.compile(r"-?(?:\d*\.\d+|\d+)")
# What each number of a command is: a coordinate, a radius, or an angle or flag that stays.
_ROLES = {"H": "x", "V": "y", "A": "rr---xy"}


def placed(outline: str, x: float, y: float, scale: float = 1) -> str:
    """Path data, scaled and then moved. A negative scale turns it upside down."""
    parts = []
    for index, (command, numbers) in enumerate(_COMMAND.findall(outline)):
        values, roles = _NUMBER.findall(numbers), cycle(_ROLES.get(command.upper(), "xy"))
        moved = []
        for place, (value, role) in enumerate(zip(map(float, values), roles, strict=False)):
            absolute = command.isupper() or (index == 0 and place < 2)
            shift = {"x": x, "y": y}.get(role, 0) * absolute
            moved.append(value * {"r": abs(scale), "-": 1}.get(role, scale) + shift)
        if index == 0 and command == "m":  # after another outline it would no longer be absolute
            parts.append("M" + _spelled(moved[:2]))
            command, moved = "l" * (len(moved) > 2), moved[2:]
        parts.append(command + _spelled(moved))
    return "".join(parts)


def both_ways(outline: str) -> str:
    """An outline, and its copy for whoever holds the card the other way up."""
    return outline + placed(outline, WIDTH, HEIGHT, -1)


def whole_figure(half: str) -> Markup:
    """The same for a drawing made of paths and circles."""

    def circles(found: re.Match[str]) -> str:
        x, y = WIDTH - float(found[1]), HEIGHT - float(found[2])
        return f'{found[0]}<circle cx="{x:g}" cy="{y:g}"{found[3]}'

    paths = re.sub(r'(?<= d=")[^"]*', lambda found: both_ways(found[0]), str(half))
    return Markup(re.sub(r'<circle cx="([^"]*)" cy="([^"]*)"([^>]*>)', circles, paths))


def _spelled(numbers: list[float]) -> str:
    text = " ".join(f"{round(it, 2) + 0:g}" for it in numbers)
    return re.sub(r"\b0\.", ".", text).replace(" -", "-")
