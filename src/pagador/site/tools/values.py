"""The value of every play for every hand, packed for static/tools/shared/advice.js."""

import json
from collections import defaultdict
from functools import cache
from typing import TypeAlias

import numpy as np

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
        name = _name(*key)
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
    swapped = np.diff([_packed_cards(name) for name in hands], prepend=0)
    values = np.rint(np.array(list(hands.values())) * SCALE)
    changes = np.full(values.shape, None)
    for column, worth in enumerate(values.T):
        (allowed,) = np.nonzero(~np.isnan(worth))
        order = swapped[allowed].argsort(kind="stable")
        steps, rows = np.diff(worth[allowed], prepend=0).astype(int)[order], allowed[order]
        steps[1:] -= steps[:-1] * (np.diff(swapped[rows]) == 0)
        changes[rows, column] = steps
    return list(changes.ravel().tolist())


@cache
def _packed_cards(name: str) -> int:
    return sum(1 << 5 * RANKS.index(rank) for rank in name.split()[1])


@cache
def _name(row: str, values: tuple[int, ...]) -> str:
    return f"{row} {''.join(RANKS[value - 1] for value in reversed(values))}"
