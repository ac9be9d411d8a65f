"""What a hand expects from the dealer's draws, jointly with its own cards. Most time is spent here.

Only the hands on which the dealer still draws are visited. The last card is summed in closed
form, since what it pays is linear in the cards that are left.
"""

from typing import NamedTuple

import numpy as np

from pagador.compiled.dealer import DEALER_RESULTS, DRAWS
from pagador.exact.arrays import COLUMNS, Floats, Ints
from pagador.exact.card_sets import VALUES
from pagador.exact.dealer import DealerTree
from pagador.exact.draws import LONGEST_DEALER, Draws
from pagador.exact.vectors import LANES, gathered, lanes, put
from pagador.jit import filling_kernel, step

# The rows of a batch's working space. A row has a lane for each of some of the player's hands.
_LEFT = 0  # [value - 1]: how many the hand leaves in the shoe
_PRODUCT = _LEFT + VALUES  # [depth]: the numerator, for the hand and the dealer's cards to there
_ACES = _PRODUCT + LONGEST_DEALER  # [count]: the factor for the dealer's aces
_TOTAL = _ACES + LONGEST_DEALER  # [column], or [dealer's result]
_SHARED = _TOTAL + COLUMNS  # [dealer's copies of the special value * LONGEST_DEALER + cards]
_BY_STATE = _SHARED + LONGEST_DEALER**2  # [dealer's state]


class Contests(NamedTuple):
    """What each of the dealer's last cards pays to each kind of hand."""

    pays: Floats  # [kind, dealer's state, value - 1]
    taken: Floats  # [kind, dealer's hand]: how much of that its own cards took; NaN if none is paid


def list_contests(tree: DealerTree, payoffs: Floats) -> Contests:
    """From `payoffs[kind, dealer's result]`."""
    pays = np.where(tree.result == DRAWS, 0.0, payoffs[:, tree.result])
    taken = np.einsum("khv,hv->kh", pays[:, tree.state], tree.counts.astype(np.float64))
    taken[~(pays[:, tree.state].any(axis=2) & (np.diff(tree.first) > 0))] = np.nan
    return Contests(np.ascontiguousarray(pays), np.ascontiguousarray(taken))


def dealer_odds(tree: DealerTree, draws: Draws, held: Ints) -> Floats:
    """[hand, result]: the weighted chance of the cards `held[hand]` and that result.

    The tree has one column.
    """
    odds = np.zeros((len(held), len(DEALER_RESULTS)))
    _filled(odds, tree, draws, held, None, np.zeros(len(held), np.int64))
    return odds.clip(0)  # rounding may leave an impossible result just below


def expect(tree: DealerTree, draws: Draws, held: Ints, contests: Contests, kinds: Ints) -> Floats:
    """[hand, column]: what the hand is paid, summed over the dealer's draws.

    A hand whose kind is -1 gets zero.
    """
    return _filled(np.zeros((len(held), COLUMNS)), tree, draws, held, contests, kinds)


def _filled(
    totals: Floats,
    tree: DealerTree,
    draws: Draws,
    held: Ints,
    contests: Contests | None,
    kinds: Ints,
) -> Floats:
    # Rows start on a cache line: vectors that straddle two run at half speed.
    spare = np.empty((_BY_STATE + len(tree.result) + 1) * LANES)
    start = -spare.ctypes.data % 64 // 8
    batch = spare[start : start - LANES].reshape(-1, LANES)
    _in_batches(batch, tree, draws, held, contests, kinds, totals, np.zeros((3, LANES), np.uint64))
    return totals


@filling_kernel
def _in_batches(
    batch: Floats,
    tree: DealerTree,
    draws: Draws,
    held: Ints,
    contests: Contests | None,
    kinds: Ints,
    totals: Floats,
    scratch: Ints,
) -> None:
    # `longest` is the most cards of a dealer's hand, by its copies of the special value.
    hands, places, longest = scratch[0], scratch[1], scratch[2]
    for hand in range(len(tree.counts)):
        copies, length = tree.counts[hand, draws.special], tree.depth[hand] + tree.counts[hand, 0]
        for more in range(copies, copies + 2):
            longest[more] = max(longest[more], np.uint64(length + 1))
    for lane in range(LANES):
        batch[_ACES, lane] = 1
    for kind in range(1 if contests is None else len(contests.pays)):
        filled = 0
        for hand in range(len(held)):
            hands[np.uint64(filled)] = hand  # one of another kind is written over by the next
            filled += kinds[hand] == kind
            if filled == LANES or (hand == len(held) - 1 and filled):
                _deal(batch, draws, held, hands, places, longest)
                if contests is None:
                    _sum_results(batch, tree, draws)
                else:
                    _sum_pays(batch, tree, draws, contests.pays[kind], contests.taken[kind])
                for lane in range(filled):
                    answers = totals[hands[lane]]
                    for place in range(len(answers)):
                        answers[place] = batch[_TOTAL + place, lane]
                filled = 0


@step
def _deal(
    batch: Floats, draws: Draws, held: Ints, hands: Ints, places: Ints, longest: Ints
) -> None:
    """Give each lane its hand. Indices are unsigned, or Numba would test each for a negative."""
    width = draws.factors.shape[1]
    for lane in range(LANES):
        cards, size, numerator = held[hands[lane]], 0, 1.0
        for value in range(VALUES):
            batch[_LEFT + value, lane] = draws.counts[value] - draws.step * cards[value]
            numerator *= draws.falling[value, np.uint8(cards[value])]
            size += cards[value]
        batch[_PRODUCT, lane] = numerator
        places[lane] = cards[draws.special] * width + size
    for copies in range(LONGEST_DEALER):
        for length in range(copies, np.int64(longest[copies]) + 1):
            factors = gathered(draws.factors, copies * width + length, places)
            put(batch, _SHARED + copies * LONGEST_DEALER + length, factors)
    for count in range(LONGEST_DEALER - 1):
        aces = lanes(batch, _ACES + count)
        if draws.special != 0:
            aces = aces * (lanes(batch, _LEFT) - draws.step * count)
        put(batch, _ACES + count + 1, aces)
    for column in range(COLUMNS):
        put(batch, _TOTAL + column, 0.0 * lanes(batch, _LEFT))


@step
def _descend(batch: Floats, tree: DealerTree, draws: Draws, hand: int) -> int:
    """Carry the product down to a dealer's hand, and give its row of shared factors."""
    counts, depth = tree.counts[hand], tree.depth[hand]
    if counts[0] == 0:
        above, value = lanes(batch, _PRODUCT + depth - 1), tree.lowest[hand]
        if value != draws.special:
            above = above * (lanes(batch, _LEFT + value) - draws.step * (counts[value] - 1))
        put(batch, _PRODUCT + depth, above)
    return int(_SHARED + counts[draws.special] * LONGEST_DEALER + depth + counts[0] + 1)


@step
def _add(batch: Floats, row: int, more: Floats) -> None:
    put(batch, row, lanes(batch, row) + more)


@step
def _sum_pays(batch: Floats, tree: DealerTree, draws: Draws, pays: Floats, taken: Floats) -> None:
    """A state's row gets the cards left that end it, each by what it pays."""
    special = draws.special
    for state in range(len(pays)):
        paying = 0.0 * lanes(batch, _LEFT)
        for value in range(VALUES):
            if pays[state, value] and value != special:
                paying += pays[state, value] * lanes(batch, _LEFT + value)
        put(batch, _BY_STATE + state, paying)

    for hand in range(len(tree.counts)):
        row = _descend(batch, tree, draws, hand)
        if taken[hand] != taken[hand]:
            continue
        counts, state = tree.counts[hand], tree.state[hand]
        pay = pays[state, special]
        last = lanes(batch, _BY_STATE + state) - draws.step * (taken[hand] - pay * counts[special])
        ending = last * lanes(batch, row)
        if pay:
            ending += pay * lanes(batch, row + LONGEST_DEALER)
        paid = lanes(batch, _PRODUCT + tree.depth[hand]) * lanes(batch, _ACES + counts[0]) * ending
        for term in range(tree.first[hand], tree.first[hand + 1]):
            at = np.uint64(term)
            _add(batch, _TOTAL + tree.column[at], tree.orders[at] * paid)


@step
def _sum_results(batch: Floats, tree: DealerTree, draws: Draws) -> None:
    """A state's row gets the chance of coming to it, as if no card that ends it had been drawn."""
    special = draws.special
    for state in range(len(tree.result)):
        put(batch, _BY_STATE + state, 0.0 * lanes(batch, _LEFT))
    for hand in range(len(tree.counts)):
        row = _descend(batch, tree, draws, hand)
        if tree.first[hand] == tree.first[hand + 1]:
            continue
        counts, results = tree.counts[hand], tree.result[tree.state[hand]]
        often = lanes(batch, _PRODUCT + tree.depth[hand]) * lanes(batch, _ACES + counts[0])
        often = often * tree.orders[tree.first[hand]]
        if results[special] != DRAWS:
            _add(batch, _TOTAL + results[special], often * lanes(batch, row + LONGEST_DEALER))
        often = often * lanes(batch, row)
        _add(batch, _BY_STATE + tree.state[hand], often)
        for value in range(VALUES):
            if counts[value] and results[value] != DRAWS and value != special:
                _add(batch, _TOTAL + results[value], -draws.step * counts[value] * often)
    for state in range(len(tree.result)):
        for value in range(VALUES):
            if tree.result[state, value] != DRAWS and value != special:
                ending = lanes(batch, _BY_STATE + state) * lanes(batch, _LEFT + value)
                _add(batch, _TOTAL + tree.result[state, value], ending)
