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
_TOTAL = _ACES + LONGEST_DEALER  # [column]
_SHARED = _TOTAL + COLUMNS  # [dealer's copies of the special value * LONGEST_DEALER + cards]
_LAST = _SHARED + LONGEST_DEALER**2  # [dealer's state]: the cards that end it, each by its pay


class Contests(NamedTuple):
    """What each of the dealer's last cards pays. A kind of hand is asked one or more questions."""

    pays: Floats  # [kind, question, dealer's state, value - 1]
    taken: (
        Floats  # [kind, question, dealer's hand]: how much of that its own cards took; NaN if none
    )


def list_contests(tree: DealerTree, payoffs: Floats) -> Contests:
    """From `payoffs[kind, question, dealer's result]`."""
    pays = np.where(tree.result == DRAWS, 0.0, payoffs[:, :, tree.result])
    taken = np.einsum("kqhv,hv->kqh", pays[:, :, tree.state], tree.counts.astype(np.float64))
    taken[~(pays[:, :, tree.state].any(axis=3) & (np.diff(tree.first) > 0))] = np.nan
    return Contests(np.ascontiguousarray(pays), np.ascontiguousarray(taken))


def dealer_odds(tree: DealerTree, draws: Draws, held: Ints, columns: int) -> Floats:
    """[hand, result, column]: the weighted chance of the cards `held[hand]` and that result."""
    each_result = list_contests(tree, np.eye(len(DEALER_RESULTS))[None])
    return expect(tree, draws, held, each_result, np.zeros(len(held), np.int64), columns)


def expect(
    tree: DealerTree, draws: Draws, held: Ints, contests: Contests, kinds: Ints, columns: int
) -> Floats:
    """[hand, question, column]: what the hand is paid, summed over the dealer's draws.

    A hand whose kind is -1 gets zero. Only the first `columns` are given.
    """
    # Rows start on a cache line: vectors that straddle two run at half speed.
    spare = np.empty((_LAST + len(tree.result) + 1) * LANES)
    start = -spare.ctypes.data % 64 // 8
    batch = spare[start : start - LANES].reshape(-1, LANES)
    expected = np.zeros((len(held), contests.pays.shape[1], columns))
    _in_batches(
        batch, tree, draws, held, contests, kinds, expected, np.zeros((3, LANES), np.uint64)
    )
    return expected


@filling_kernel
def _in_batches(
    batch: Floats,
    tree: DealerTree,
    draws: Draws,
    held: Ints,
    contests: Contests,
    kinds: Ints,
    expected: Floats,
    scratch: Ints,
) -> None:
    # `longest` is the most cards of a dealer's hand, by its copies of the special value.
    hands, places, longest = scratch[0], scratch[1], scratch[2]
    for hand in range(len(tree.counts)):
        copies, length = tree.counts[hand, draws.special], tree.depth[hand] + tree.counts[hand, 0]
        for more in range(copies, copies + 2):
            longest[more] = max(longest[more], np.uint64(length + 1))
    for count in range(LONGEST_DEALER):
        for lane in range(LANES):
            batch[_ACES + count, lane] = 1
    for kind in range(len(contests.pays)):
        filled = 0
        for hand in range(len(held)):
            hands[np.uint64(filled)] = hand  # one of another kind is written over by the next
            filled += kinds[hand] == kind
            if filled == LANES or (hand == len(held) - 1 and filled):
                _deal(batch, draws, held, hands, places, longest)
                for question in range(expected.shape[1]):
                    pays, taken = contests.pays[kind, question], contests.taken[kind, question]
                    _walk_tree(batch, tree, draws, pays, taken)
                    for lane in range(filled):
                        answers = expected[hands[lane], question]
                        for column in range(len(answers)):
                            answers[column] = batch[_TOTAL + column, lane]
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


@step
def _walk_tree(batch: Floats, tree: DealerTree, draws: Draws, pays: Floats, taken: Floats) -> None:
    """Fill the batch's totals."""
    special, one = draws.special, draws.step
    nothing = 0.0 * lanes(batch, _LEFT)
    for column in range(COLUMNS):
        put(batch, _TOTAL + column, nothing)
    for count in range(LONGEST_DEALER - 1 if special != 0 else 0):
        another = lanes(batch, _LEFT) - one * count
        put(batch, _ACES + count + 1, lanes(batch, _ACES + count) * another)
    for state in range(len(pays)):
        paying = nothing
        for value in range(VALUES):
            if pays[state, value] and value != special:
                paying += pays[state, value] * lanes(batch, _LEFT + value)
        put(batch, _LAST + state, paying)

    for hand in range(len(tree.counts)):
        counts, depth = tree.counts[hand], tree.depth[hand]
        if counts[0] == 0:
            above, value = lanes(batch, _PRODUCT + depth - 1), tree.lowest[hand]
            if value != special:
                above = above * (lanes(batch, _LEFT + value) - one * (counts[value] - 1))
            put(batch, _PRODUCT + depth, above)
        if taken[hand] != taken[hand]:
            continue
        state = tree.state[hand]
        row = _SHARED + counts[special] * LONGEST_DEALER + depth + counts[0] + 1
        pay = pays[state, special]
        last = lanes(batch, _LAST + state) - one * (taken[hand] - pay * counts[special])
        ending = last * lanes(batch, row)
        if pay:
            ending += pay * lanes(batch, row + LONGEST_DEALER)
        paid = lanes(batch, _PRODUCT + depth) * lanes(batch, _ACES + counts[0]) * ending
        for term in range(tree.first[hand], tree.first[hand + 1]):
            total = _TOTAL + tree.column[np.uint64(term)]
            put(batch, total, lanes(batch, total) + tree.orders[np.uint64(term)] * paid)
