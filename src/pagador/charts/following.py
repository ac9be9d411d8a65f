"""The play that a chart gives for any hand of any game."""

from collections.abc import Container, Mapping
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pagador.charts.model import BLACKJACK_ROW, CELLS, DOUBLED, Chart
from pagador.compiled.deck import ACE
from pagador.compiled.game import NO_UPCARD, Game, compile_game
from pagador.compiled.holdings import Holding, Origin
from pagador.compiled.plays import DECLARE_1, DECLARE_11, HIT, SPLIT, STAND, SURRENDER
from pagador.compiled.states import HandStates
from pagador.errors import InputError
from pagador.rules.model import Rules

NO_PLAY = -1

_Rows: TypeAlias = Mapping[str, tuple[str, ...]]
_Column: TypeAlias = tuple[tuple[str, str], ...]  # each row with its cell


class Advice(NamedTuple):
    row: str | None  # the one that decides; None if no row is needed
    play: int


def total_row(hand: Holding) -> str:
    """A hand's row by its total alone."""
    return f"{DOUBLED * bool(hand.stage)}{'S' if hand.soft else 'H'}{hand.total}"


def game_for(chart: Chart | None, rules: Rules) -> Game:
    """The game, compiled so that it can follow this chart."""
    if chart is None:
        return compile_game(rules)
    counts = [row.partition("/")[2] for row in chart.rows if "/" in row]
    game = compile_game(
        rules, max((int(n.rstrip("+")) + ("+" not in n) for n in counts), default=0)
    )
    if game.upcards == (NO_UPCARD,) and any(len(set(cells)) > 1 for cells in chart.rows.values()):
        raise InputError(
            "This chart plays by the dealer's upcard, and with hole_card=both_hidden there is "
            "none. Give a chart of one column."
        )
    return game


def compile_chart(chart: Chart, game: Game) -> NDArray[np.int8]:
    """The chart's play at [state, column, room for another hand], or NO_PLAY."""
    columns = [
        _compiled_column(_column(chart, game, column), game.hands, game.plays[:, column].tobytes())
        for column in range(len(game.upcards))
    ]
    return np.stack(columns, axis=1)


def advise(chart: Chart, game: Game, state: int, column: int, room: bool = True) -> Advice:
    place = _place(chart, game, column)
    return _advice(chart.rows, place, game.hands, game.plays[:, column], state, room)


def _place(chart: Chart, game: Game, column: int) -> int:
    """Where the chart has a game's column. A chart of one column gives it for any upcard."""
    upcard = game.upcards[column]
    return chart.upcards.index(upcard) if upcard in chart.upcards else 0


def _column(chart: Chart, game: Game, column: int) -> _Column:
    place = _place(chart, game, column)
    return tuple((row, cells[place]) for row, cells in chart.rows.items())


@lru_cache(maxsize=4096)  # the pocket cards of a grid's games share most of their columns
def _compiled_column(column: _Column, hands: HandStates, table: bytes) -> NDArray[np.int8]:
    rows, masks = {row: (cell,) for row, cell in column}, np.frombuffer(table, np.uint8)
    states, group = _played_alike(tuple(rows), hands, table)
    plays: list[int] = []
    for state in states:
        play = _advice(rows, 0, hands, masks, state, True).play
        splits = table[state] >> SPLIT & 1
        without_room = _advice(rows, 0, hands, masks, state, False).play if splits else play
        plays += [without_room, play]
    return np.array([*plays, NO_PLAY, NO_PLAY], np.int8).reshape(-1, 2)[group]


@lru_cache(maxsize=256)
def _played_alike(
    rows: tuple[str, ...], hands: HandStates, table: bytes
) -> tuple[list[int], NDArray[np.intp]]:
    """The states in groups that any chart with these rows plays alike: a state of each group, and
    each state's group, which is -1 if it has nothing to decide."""
    masks = np.frombuffer(table, np.uint8)
    deciding = np.flatnonzero(masks)
    groups: dict[object, tuple[int, int]] = {}
    by_holding = np.full(len(hands.holdings), -1)
    # States that differ only in their progress toward a bonus have the same holding.
    for holding, state in dict(
        zip(hands.holding[deciding].tolist(), deciding.tolist(), strict=True)
    ).items():
        hand, legal = hands.holdings[holding], table[state]
        key = (_row_of(rows, hand), legal) if _by_total_alone(hand, legal) else holding
        by_holding[holding] = groups.setdefault(key, (len(groups), state))[0]
    return [state for _, state in groups.values()], np.where(masks, by_holding[hands.holding], -1)


def _advice(
    rows: _Rows, place: int, hands: HandStates, masks: NDArray[np.uint8], state: int, room: bool
) -> Advice:
    hand = hands.holdings[hands.holding[state]]
    legal = int(masks[state]) & ~(0 if room else 1 << SPLIT)
    if legal in (0, 1 << STAND):
        return Advice(None, STAND)

    def first_legal(row: str) -> int | None:
        return _first_legal(rows[row][place], legal) if row in rows else None

    def by_total() -> Advice:
        play = first_legal(row := _row_of(rows, hand))
        return Advice(row, play if play is not None else HIT if legal >> HIT & 1 else STAND)

    if _by_total_alone(hand, legal):
        return by_total()
    if hand.blackjack:
        return Advice(BLACKJACK_ROW, first_legal(BLACKJACK_ROW) or STAND)
    if hand.pair:
        row = f"P{hand.pair}"
        if hand.origin != Origin.DEALT:
            if legal >> SPLIT & 1:
                return Advice(row, SPLIT)  # a pair that was split is resplit whenever allowed
        elif (play := first_legal(row)) is not None:
            return Advice(row, play)

    if legal >> DECLARE_1 & 1:
        if hand.total == 21:
            return Advice(None, DECLARE_11)
        row = f"A{hand.total - 10 - ACE}"
        total = _row_of(rows, hand)
        stands = total in rows and STAND in CELLS[rows[total][place]]
        declaration = first_legal(row) or (DECLARE_11 if stands else DECLARE_1)
        # A surrender needs no declaration, and an early one cannot wait for it.
        then = _advice(rows, place, hands, masks, int(hands.after_play[state, declaration]), True)
        return then if then.play == SURRENDER else Advice(row, declaration)
    return by_total()


def _by_total_alone(hand: Holding, legal: int) -> bool:
    """Whether no row for a blackjack, a pair or a declaration has a say."""
    as_pair = hand.pair and (hand.origin == Origin.DEALT or legal >> SPLIT & 1)
    return not (hand.blackjack or as_pair or legal >> DECLARE_1 & 1)


@cache
def _first_legal(cell: str, legal: int) -> int | None:
    return next((play for play in CELLS[cell] if legal >> play & 1), None)


def _row_of(rows: Container[str], hand: Holding) -> str:
    """The closest row that the chart has. Without its own, a doubled hand goes by its total's."""
    names = _possible_rows(hand)
    for row in names:
        if row in rows:
            return row
    return names[-1]


@cache
def _possible_rows(hand: Holding) -> tuple[str, ...]:
    counts = (f"/{hand.cards}", *(f"/{cards}+" for cards in range(hand.cards, 1, -1)), "")
    totals = (total_row(hand), total_row(hand).removeprefix(DOUBLED))
    return tuple(total + count for total in totals for count in counts)
