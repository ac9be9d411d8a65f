"""What a hand expects from the dealer's draws, jointly with its own cards. Most time is spent here.

Only the hands on which the dealer still draws are visited. The last card is summed in closed
form, since what it pays is linear in the cards that are left.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from pagador.compiled.dealer import DEALER_RESULTS, DRAWS
from pagador.exact.arrays import COLUMNS, Floats, Ints
from pagador.exact.card_sets import VALUES
from pagador.exact.dealer import BLOCK, DealerTree
from pagador.exact.draws import LONGEST_DEALER, Draws
from pagador.exact.vectors import LANES, gathered, lanes, put
from pagador.jit import filling_kernel, step
from pagador.machine import aligned

# The rows of a batch's working space. A row has a lane for each of some of the player's hands.
_LEFT = 0  # [value - 1]: how many the hand leaves in the shoe
_PRODUCT = _LEFT + VALUES  # [depth]: the numerator, for the hand and the dealer's cards to there
_ACES = _PRODUCT + LONGEST_DEALER  # [count]: the factor for the dealer's aces
_TOTAL = _ACES + LONGEST_DEALER  # [column], or [dealer's result]
_PAID = _TOTAL + COLUMNS  # [place of a dealer's hand in its block]
_SHARED = _PAID + BLOCK  # [dealer's copies of the special value * LONGEST_DEALER + cards]
_BY_STATE = _SHARED + LONGEST_DEALER**2  # [dealer's state]

# For each of the dealer's hands, what its lanes are worked out from. Every batch reads these again.
_HAND = np.dtype(
    [
        *((row, np.uint16) for row in ("product", "aces", "shared", "state")),
        ("left", np.uint16),  # the row of its lowest card; see `_descend`
        ("descent", np.uint8),
        ("gone", np.float64),  # how many of that card the hand had drawn before
        ("taken", np.float64),  # what its own cards took from its state's pay
        ("pay", np.float64),  # for the special value
    ],
    align=True,
)
_Hands: TypeAlias = Any
_TWIN = -2  # in place of the kind of a hand that expects the same as the one before it
_STAYS, _COPIES, _MULTIPLIES = range(3)  # with one more ace, special value, or any other card


class Contests(NamedTuple):
    """What each of the dealer's last cards pays to each kind of hand."""

    pays: Floats  # [kind, dealer's state, value - 1]
    taken: Floats  # [kind, dealer's hand]: how much of that its own cards took


class _Facing(NamedTuple):
    """The player's hands."""

    held: Ints  # [hand, value - 1]
    kinds: Ints  # [hand]: its contest
    first_factor: Ints  # [hand]: where its own start among the draws' `factors`


def list_contests(tree: DealerTree, payoffs: Floats) -> Contests:
    """From `payoffs[kind, dealer's result]`."""
    pays = np.where(tree.result == DRAWS, 0.0, payoffs[:, tree.result])
    taken = np.einsum("khv,hv->kh", pays[:, tree.state], tree.counts.astype(np.float64))
    return Contests(np.ascontiguousarray(pays), np.ascontiguousarray(taken))


def dealer_odds(tree: DealerTree, draws: Draws, held: Ints) -> Floats:
    """[hand, result]: the weighted chance of the cards `held[hand]` and that result.

    The tree has one column.
    """
    odds, zeros = np.zeros((len(held), len(DEALER_RESULTS))), np.zeros(len(held), np.int64)
    _filled(odds, tree, draws, _Facing(held, zeros, zeros), None)
    return np.maximum(odds, 0, out=odds)  # rounding may leave an impossible result just below


def expect(
    tree: DealerTree,
    draws: Sequence[Draws],
    sizes: Sequence[int],
    held: Ints,
    contests: Contests,
    kinds: Ints,
) -> Floats:
    """[hand, column]: what the hand is paid, summed over the dealer's draws.

    The hands come in groups of these `sizes`, each with its own draws, which may differ only in
    their weights. They fill batches together. A hand whose kind is -1 gets zero.
    """
    stacked = draws[0]._replace(factors=np.concatenate([it.factors for it in draws]))
    first_factor = np.arange(0, stacked.factors.size, draws[0].factors.size).repeat(sizes)
    facing = _Facing(held, kinds.copy(), first_factor)
    return _filled(np.zeros((len(held), COLUMNS)), tree, stacked, facing, contests)


def _filled(
    totals: Floats, tree: DealerTree, draws: Draws, facing: _Facing, contests: Contests | None
) -> Floats:
    batch = aligned(np.float64, (_BY_STATE + len(tree.result)) * LANES).reshape(-1, LANES)
    dealers, scratch = np.empty(len(tree.counts), _HAND), np.zeros((3, LANES), np.uint64)
    _in_batches(batch, tree, dealers, draws, facing, contests, totals, scratch)
    return totals


@filling_kernel
def _in_batches(
    batch: Floats,
    tree: DealerTree,
    dealers: _Hands,
    draws: Draws,
    facing: _Facing,
    contests: Contests | None,
    totals: Floats,
    scratch: Ints,
) -> None:
    # `longest` is the most cards of a dealer's hand, by its copies of the special value.
    hands, places, longest = scratch[0], scratch[1], scratch[2]
    held, kinds = facing.held, facing.kinds
    _find_rows(dealers, tree, draws, longest)
    for lane in range(LANES):
        batch[_ACES, lane] = 1
    if contests is not None:
        _mark_twins(facing)
    for kind in range(1 if contests is None else len(contests.pays)):
        if contests is not None:
            _find_pays(dealers, tree, draws, contests.pays[kind], contests.taken[kind])
        filled = 0
        for hand in range(len(held)):
            hands[np.uint64(filled)] = hand  # one of another kind is written over by the next
            filled += kinds[hand] == kind
            if filled == LANES or (hand == len(held) - 1 and filled):
                _deal(batch, draws, facing, hands, places, longest)
                if contests is None:
                    _sum_results(batch, tree, dealers, draws)
                else:
                    _sum_pays(batch, tree, dealers, draws, contests.pays[kind])
                for lane in range(filled):
                    answers = totals[hands[lane]]
                    for place in range(len(answers)):
                        answers[place] = batch[_TOTAL + place, lane]
                filled = 0
    for hand in range(1, len(held)):
        for place in range(totals.shape[1] if kinds[hand] == _TWIN else 0):
            totals[hand, place] = totals[np.uint64(hand - 1), place]


@step
def _mark_twins(facing: _Facing) -> None:
    """Neighbours often differ only in what the dealer ignores, such as a double or a suit."""
    held, kinds, first_factor = facing
    for hand in range(len(held) - 1, 0, -1):
        one, other = np.uint64(hand), np.uint64(hand - 1)
        alike = (kinds[one] == kinds[other]) & (first_factor[one] == first_factor[other])
        for value in range(VALUES):
            alike &= held[one, value] == held[other, value]
        kinds[one] = _TWIN if alike else kinds[one]


@step
def _find_rows(dealers: _Hands, tree: DealerTree, draws: Draws, longest: Ints) -> None:
    for at in range(len(dealers)):
        hand, counts, lowest = dealers[at], tree.counts[at], np.uint64(tree.lowest[at])
        copies, length = counts[np.uint64(draws.special)], tree.depth[at] + counts[0] + 1
        for more in range(copies, copies + 2):
            longest[np.uint64(more)] = max(longest[np.uint64(more)], np.uint64(length))
        hand.product, hand.aces = _PRODUCT + tree.depth[at], _ACES + counts[0]
        hand.shared = _SHARED + copies * LONGEST_DEALER + length
        hand.state, hand.left = _BY_STATE + tree.state[at], _LEFT + lowest
        hand.descent = _STAYS if counts[0] else _COPIES if lowest == draws.special else _MULTIPLIES
        hand.gone = draws.step * (counts[lowest] - 1)


@step
def _find_pays(
    dealers: _Hands, tree: DealerTree, draws: Draws, pays: Floats, taken: Floats
) -> None:
    special = np.uint64(draws.special)
    for at in range(len(dealers)):
        pay = dealers[at].pay = pays[np.uint64(tree.state[at]), special]
        dealers[at].taken = draws.step * (taken[at] - pay * tree.counts[at, special])


@step
def _deal(
    batch: Floats, draws: Draws, facing: _Facing, hands: Ints, places: Ints, longest: Ints
) -> None:
    """Give each lane its hand. Indices are unsigned, or Numba would test each for a negative."""
    width = draws.factors.shape[1]
    for lane in range(LANES):
        cards, size, numerator = facing.held[hands[lane]], 0, 1.0
        for value in range(VALUES):
            batch[_LEFT + value, lane] = draws.counts[value] - draws.step * cards[value]
            numerator *= draws.falling[value, np.uint8(cards[value])]
            size += cards[value]
        batch[_PRODUCT, lane] = numerator
        places[lane] = facing.first_factor[hands[lane]] + cards[draws.special] * width + size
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
def _descend(batch: Floats, hand: _Hands) -> None:
    """Carry the product down to a dealer's hand, by the cards left of its lowest value."""
    if hand.descent != _STAYS:
        above = lanes(batch, hand.product - 1)
        if hand.descent == _MULTIPLIES:
            above = above * (lanes(batch, hand.left) - hand.gone)
        put(batch, hand.product, above)


@step
def _add(batch: Floats, row: int, more: Floats) -> None:
    put(batch, row, lanes(batch, row) + more)


@step
def _sum_pays(batch: Floats, tree: DealerTree, dealers: _Hands, draws: Draws, pays: Floats) -> None:
    """A state's row gets the cards left that end it, each by what it pays."""
    special = draws.special
    for state in range(len(pays)):
        paying = 0.0 * lanes(batch, _LEFT)
        for value in range(VALUES):
            if pays[state, value] and value != special:
                paying += pays[state, value] * lanes(batch, _LEFT + value)
        put(batch, _BY_STATE + state, paying)

    for block in range(len(tree.first_run) - 1):
        for place in range(min(BLOCK, len(dealers) - block * BLOCK)):
            hand = dealers[np.uint64(block * BLOCK + place)]
            _descend(batch, hand)
            ending = (lanes(batch, hand.state) - hand.taken) * lanes(batch, hand.shared)
            if hand.pay:
                ending += hand.pay * lanes(batch, hand.shared + LONGEST_DEALER)
            paid = ending * lanes(batch, hand.product) * lanes(batch, hand.aces)
            put(batch, _PAID + place, paid)
        # Column by column, so that a sum stays in registers.
        for run in range(tree.first_run[block], tree.first_run[block + 1]):
            total = lanes(batch, _TOTAL + tree.column[run])
            for term in range(tree.first_term[run], tree.first_term[run + np.uint32(1)]):
                total += tree.term_orders[term] * lanes(batch, _PAID + tree.place[term])
            put(batch, _TOTAL + tree.column[run], total)


@step
def _sum_results(batch: Floats, tree: DealerTree, dealers: _Hands, draws: Draws) -> None:
    """A state's row gets the chance of coming to it, as if no card that ends it had been drawn."""
    special = draws.special
    for state in range(len(tree.result)):
        put(batch, _BY_STATE + state, 0.0 * lanes(batch, _LEFT))
    for at in range(len(dealers)):
        hand = dealers[at]
        _descend(batch, hand)
        if not tree.orders[at]:
            continue
        counts, results = tree.counts[at], tree.result[np.uint64(tree.state[at])]
        often = lanes(batch, hand.product) * lanes(batch, hand.aces) * tree.orders[at]
        if results[special] != DRAWS:
            ending = often * lanes(batch, hand.shared + LONGEST_DEALER)
            _add(batch, _TOTAL + results[special], ending)
        often = often * lanes(batch, hand.shared)
        _add(batch, hand.state, often)
        for value in range(VALUES):
            if counts[value] and results[value] != DRAWS and value != special:
                _add(batch, _TOTAL + results[value], -draws.step * counts[value] * often)
    for state in range(len(tree.result)):
        for value in range(VALUES):
            if tree.result[state, value] != DRAWS and value != special:
                ending = lanes(batch, _BY_STATE + state) * lanes(batch, _LEFT + value)
                _add(batch, _TOTAL + tree.result[state, value], ending)
