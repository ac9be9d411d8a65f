"""The rows of a game's chart, and which hands each one plays."""

from functools import lru_cache

import numpy as np

from pagador.charts.following import total_row
from pagador.charts.model import (
    BLACKJACK_ROW,
    CELLS,
    DECLARE_ROWS,
    DOUBLED,
    HARD_ROWS,
    PAIR_ROWS,
    SOFT_ROWS,
    UPCARDS,
    Chart,
)
from pagador.compiled.holdings import Holding
from pagador.compiled.plays import DECLARE_1, EVEN_MONEY, TOKENS
from pagador.compiled.states import HandStates
from pagador.exact.arrays import COLUMNS, Ints
from pagador.exact.openings import Openings

# Rows that every game has come first. The first of all is for hands with nothing to decide.
_FIXED = ("", BLACKJACK_ROW, *PAIR_ROWS, *DECLARE_ROWS, *HARD_ROWS, *SOFT_ROWS)
SPARE, BLACKJACK, FIRST_PAIR, FIRST_DECLARE, FIRST_TOTAL = (
    _FIXED.index(row) for row in ("", BLACKJACK_ROW, "P1", "A1", "H2")
)
_DECLARED_ONLY = ("H2", "H3", *DECLARE_ROWS)

_CELL = np.full((len(TOKENS), len(TOKENS)), "", object)  # [first play, fallback]
for _code, _plays in CELLS.items():
    _CELL[_plays[0], _plays[1] if len(_plays) > 1 else slice(None)] = _code


class ChartRows:
    def __init__(self, hands: HandStates, openings: Openings) -> None:
        self._counted = hands.tracking.cards if hands.tracking.plays_by_cards else 0
        numbers = {row: number for number, row in enumerate(_FIXED)}
        by_holding = [numbers.setdefault(self._name(it), len(numbers)) for it in hands.holdings]
        self.names = tuple(numbers)
        self.row: Ints = np.array(by_holding)[hands.holding]  # [state]
        self.totals: Ints = np.zeros(len(numbers), np.int64)  # [row]
        self.totals[by_holding] = [it.total for it in hands.holdings]
        by_total = self.row[openings.state]
        totals = self.totals[by_total]
        declaring = np.where(totals, FIRST_DECLARE + totals - 12, SPARE)
        self.of_openings: Ints = np.array([by_total, declaring])  # [which of those, opening]
        self.chart = lru_cache(maxsize=4096)(self._chart)  # a sweep's games share far fewer charts

    def _name(self, hand: Holding) -> str:
        if hand.blackjack:
            return BLACKJACK_ROW
        if hand.owed_card or hand.total >= 21:
            return ""
        if not self._counted or hand.cards == 2:
            return total_row(hand)
        return f"{total_row(hand)}/{hand.cards}{'+' * (hand.cards == self._counted)}"

    def _chart(self, first: bytes, fallback: bytes, legal: bytes, columns: int) -> Chart:
        """From the bytes of arrays at [row, column]; `legal` is all that a row's hands may do."""
        order = np.array(UPCARDS) - 1 if columns > 1 else [0]
        picks, others, masks = (
            np.frombuffer(it, np.uint8).reshape(-1, COLUMNS)[:, order]
            for it in (first, fallback, legal)
        )
        cells = dict(zip(self.names, map(tuple, _CELL[picks, others].tolist()), strict=True))
        plays = np.bitwise_or.reduce(masks, axis=None)
        shown = [
            row
            for row in (*HARD_ROWS, *SOFT_ROWS, *PAIR_ROWS, *DECLARE_ROWS)
            if plays >> DECLARE_1 & 1 or row not in _DECLARED_ONLY
        ]
        allowed = dict(zip(self.names, masks.tolist(), strict=True))
        further = [row for row in self.names[len(_FIXED) :] if any(allowed[row])]
        # A doubled total is shown whole, as its row for the fewest cards.
        for row in sorted(further, key=_place):
            total = row.partition("/")[0]
            if total.startswith(DOUBLED) and total not in shown:
                cells[total] = cells[row]
                shown.append(total)
            elif _made(cells[row], allowed[row]) != _made(cells[total], allowed[row]):
                shown.insert(
                    max(at for at, it in enumerate(shown) if it.partition("/")[0] == total) + 1, row
                )
        shown += [BLACKJACK_ROW] * bool(plays >> EVEN_MONEY & 1)
        return Chart({row: cells[row] for row in shown})


def _place(row: str) -> tuple[str, int, int]:
    total, _, cards = row.partition("/")
    kind = total.rstrip("0123456789")
    return kind, int(total.removeprefix(kind)), int(cards.rstrip("+") or 0)


def _made(cells: tuple[str, ...], legal: list[int]) -> list[list[int]]:
    """What is left of each cell's plays for hands that may make only the legal ones."""
    return [
        [play for play in CELLS[cell] if mask >> play & 1]
        for cell, mask in zip(cells, legal, strict=True)
    ]
