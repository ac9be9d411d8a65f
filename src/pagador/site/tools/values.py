"""The value of every play for every hand, packed for static/tools/shared/advice.js."""

import json
from collections import defaultdict
from math import isnan
from typing import TypeAlias

from pagador.answers.hand import every_holding
from pagador.charts.following import total_row
from pagador.exact.arrays import Floats
from pagador.rules.model import Rules

RANKS = "A23456789K"
SCALE = 10_000  # a cent of a bet of 100

_Key: TypeAlias = tuple[str, tuple[int, ...]]  # a hand's row, and its values from the highest


def packed_values(rules: Rules) -> str:
    """JSON: each hand with its plays, and for each play its ten values in those hands, in turn."""
    hands, changes = _by_name(rules), {}
    for token in sorted({token for plays in hands.values() for token in plays}):
        changes[token] = _changes({name: it[token] for name, it in hands.items() if token in it})
    listed = [(name, " ".join(sorted(plays))) for name, plays in hands.items()]
    packed = {"scale": SCALE, "hands": listed, "changes": changes}
    return json.dumps(packed, separators=(",", ":"))


def _by_name(rules: Rules) -> dict[str, dict[str, Floats]]:
    """Neighbours share their high cards, and so leave much the same shoe.

    A split hand has only those plays that are worth something else than in the dealt one.
    """
    dealt, split = (defaultdict[_Key, dict[str, Floats]](dict) for _ in range(2))
    for cards, holding, values in every_holding(rules):
        (split if holding.origin else dealt)[total_row(holding), cards[::-1]] |= values
    hands = {}
    for key in sorted(dealt.keys() | split.keys()):
        name = f"{key[0]} {''.join(RANKS[value - 1] for value in reversed(key[1]))}"
        hands[name] = dealt[key]
        hands[f"{name} split"] = {
            token: row
            for token, row in split[key].items()
            if token not in dealt[key] or row.tobytes() != dealt[key][token].tobytes()
        }
    return {name: plays for name, plays in hands.items() if plays}


def _changes(hands: dict[str, Floats]) -> list[int | None]:
    """Each hand's step from the one before, less the last step that swapped the same cards.

    Such steps are nearly equal, so what is left compresses well. None is a play that is barred.
    """
    changes: list[int | None] = []
    steps = defaultdict[int, list[int]](lambda: [0] * len(RANKS))
    running, before = [0] * len(RANKS), 0
    for name, values in hands.items():
        cards = sum(32 ** RANKS.index(rank) for rank in name.split()[1])
        step, before = steps[cards - before], cards
        for column, value in enumerate(values.tolist()):
            if isnan(value):
                changes.append(None)
                continue
            change = round(value * SCALE) - running[column] - step[column]
            step[column] += change
            running[column] += step[column]
            changes.append(change)
    return changes
