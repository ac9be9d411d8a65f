"""The hands on which the dealer still draws, each with the orders that reach it from an upcard."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pagador.compiled.dealer import DRAWS, DealerStates
from pagador.exact.arrays import COLUMNS, Floats, Ints
from pagador.exact.card_sets import VALUES, card_sets
from pagador.jit import filling_kernel

BLOCK = 32  # hands whose rows of lanes fit in the processor's fastest cache


class DealerTree(NamedTuple):
    """The hands as a prefix tree, in depth-first order, aces last.

    A term is a hand with an upcard. A run has the terms of one column in one block of hands.
    """

    counts: Ints  # [hand, value - 1]
    depth: Ints  # [hand]: its cards other than aces
    lowest: Ints  # [hand]: the lowest of those, less 1
    state: Ints  # [hand]
    orders: Floats  # [hand]: from any upcard
    first_run: Ints  # [block]; and then their end
    column: Ints  # [run]
    first_term: Ints  # [run]; and then their end
    place: Ints  # [term]: its hand's, in the block
    term_orders: Floats  # [term]
    result: Ints  # [state, value - 1]: the dealer's after that card, or DRAWS


@lru_cache(maxsize=64)
def list_dealer(dealer: DealerStates, columns: tuple[int, ...]) -> DealerTree:
    """`columns[value - 1]` is where that first card is counted, or -1 to leave it out."""
    sets, result = card_sets(), dealer.result[dealer.after_card]
    state, orders = np.zeros(len(sets.keys), np.int64), np.zeros((len(sets.keys), COLUMNS))
    orders[sets.bigger[0], columns] = np.array(columns) >= 0
    _count_orders(sets.bigger, dealer.after_card, result, state, orders)
    # A hand's chance is built on that of its cards without the lowest, so those are kept too.
    hands = np.flatnonzero(state)
    hands = hands[orders[hands].any(axis=1) | (sets.counts[hands, 0] == 0)]
    by_block = np.zeros((-(-len(hands) // BLOCK), BLOCK, COLUMNS))
    by_block.reshape(-1, COLUMNS)[: len(hands)] = orders[hands]
    block, column, place = np.nonzero(by_block.swapaxes(1, 2))
    runs = np.flatnonzero(np.diff(block * COLUMNS + column, prepend=-1))
    counts = sets.counts[hands]
    return DealerTree(
        counts=counts,
        depth=sets.sizes[hands] - counts[:, 0],
        lowest=(counts[:, 1:] > 0).argmax(axis=1) + 1,
        state=state[hands],
        orders=by_block.sum(axis=2).ravel(),
        first_run=np.searchsorted(block[runs], np.arange(len(by_block) + 1)).astype(np.uint32),
        column=column[runs],
        first_term=np.append(runs, len(place)).astype(np.uint32),
        place=place.astype(np.uint8),
        term_orders=by_block[block, place, column],
        result=result,
    )


@filling_kernel
def _count_orders(bigger: Ints, after: Ints, result: Ints, state: Ints, orders: Floats) -> None:
    """Fill in each card set's state, if the dealer draws on it, and its orders by column."""
    for cards in range(len(state)):
        for value in range(VALUES if state[cards] or not cards else 0):
            if result[state[cards], value] == DRAWS:
                more = bigger[cards, value]
                state[more] = after[state[cards], value]
                for column in range(COLUMNS):
                    orders[more, column] += orders[cards, column]
