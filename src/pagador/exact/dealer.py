"""The chance of each dealer's result, jointly with the player's cards.

The shoe is exchangeable: the chance of some cards in one order is the same in any order, and is a
product of falling factorials. So the dealer's final hands are listed once, each with the number
of orders that reach it from each upcard, and the hole card may as well be drawn last.
"""

from typing import NamedTuple

import numpy as np

from pagador.exact.arrays import Flags, Floats, Ints
from pagador.exact.hands import RANKS, count_stops, hand_graph
from pagador.jit import kernel
from pagador.tables import BUST, RESULT, RESULTS, TEN

_LANES = 128  # player's hands worked at once, so that each step below is a few vector instructions
_DEPTH = 14  # more than the cards of any dealer's hand


class Dealer(NamedTuple):
    """The dealer's hands as a prefix tree, in depth-first order, aces last."""

    counts: Ints  # [hand, card - 1]
    depth: Ints  # [hand]: its cards other than aces
    lowest: Ints  # [hand]: the lowest of those, less 1
    first: Ints  # [hand]: where its terms start
    slot: Ints  # [term]: result * upcards + upcard's column
    orders: Floats  # [term]
    upcards: int


class Aside(NamedTuple):
    """A weighted sum of shoes: `weights[k]` times the case that k more of `card` are dealt."""

    card: int
    weights: tuple[int, ...]


NOTHING_ASIDE = Aside(TEN, (1,))


def list_dealer(draws: Flags, upcards: range | list[int]) -> Dealer:
    graph = hand_graph()
    shown, columns = graph.child[0, np.array(upcards) - 1], np.arange(len(upcards))
    orders = np.zeros((len(graph.state), len(upcards)))
    orders[shown, columns] = 1
    hits = np.repeat(draws[graph.state][:, None], len(upcards), axis=1)
    count_stops(graph.child, graph.order, hits, orders)
    result = RESULT[graph.state].astype(np.int64)

    # Busts are many, so they are not listed: they are the upcard's chance less all other results.
    orders[shown, columns], result[shown] = 1, BUST

    hand, column = np.nonzero(orders)
    sizes = graph.counts.sum(axis=1)
    in_tree = (graph.counts[:, 0] == 0) & (sizes <= sizes[hand].max())
    in_tree[hand] = True
    tree = np.flatnonzero(in_tree)
    first = np.append(np.searchsorted(hand, tree), len(hand))
    slot = result[hand] * len(upcards) + column
    counts = graph.counts[tree]
    depth, lowest = counts[:, 1:].sum(axis=1), (counts[:, 1:] > 0).argmax(axis=1) + 1
    return Dealer(counts, depth, lowest, first, slot, orders[hand, column], len(upcards))


def dealer_odds(
    dealer: Dealer, shoe: tuple[int, ...], held: Ints, aside: Aside = NOTHING_ASIDE
) -> Floats:
    """[hand, result, upcard]: the weighted chance of the cards `held[hand]` and that result."""
    each_result = np.eye(RESULTS)[None]
    return _expect(dealer, shoe, held, aside, each_result, np.zeros(len(held), np.uint8))


def stand_returns(
    dealer: Dealer, shoe: tuple[int, ...], held: Ints, aside: Aside, results: Ints, paid: Floats
) -> Floats:
    """[hand, upcard]: the return of standing, when `paid[results[hand], dealer's]` comes back."""
    return _expect(dealer, shoe, held, aside, paid[:, None].copy(), results)[:, 0]


def _expect(
    dealer: Dealer, shoe: tuple[int, ...], held: Ints, aside: Aside, payoffs: Floats, kinds: Ints
) -> Floats:
    weights = np.array(aside.weights, np.float64)
    return _expect_payoffs(dealer, np.array(shoe), held, aside.card - 1, weights, payoffs, kinds)


@kernel()
def _shared_factors(shoe: Ints, rank: int, weights: Floats, most: int) -> Floats:
    """[copies of `rank`, cards]: that rank's numerator over the denominator, summed over shoes.

    Only these two factors differ between the shoes of an `Aside`, so a split with any number of
    resplits costs one pass.
    """
    factors = np.zeros((most, most))
    left = shoe.sum()
    set_aside = 1.0
    for extra, weight in enumerate(weights):
        numerator = weight * set_aside
        for copies in range(most):
            term = numerator
            for cards in range(min(most, left - extra + 1)):
                factors[copies, cards] += term
                term /= max(left - extra - cards, 1)
            numerator *= shoe[rank] - extra - copies
        set_aside *= (shoe[rank] - extra) / max(left - extra, 1)
    return factors


@kernel()
def _rows(count: int) -> Floats:
    """Rows of ones that start on a cache line: vectors that straddle two run at half speed."""
    spare = np.ones(count * _LANES + 8)
    start = -np.int64(spare.ctypes.data) % 64 // 8
    return spare[start : start + count * _LANES].reshape(count, _LANES)


@kernel()
def _expect_payoffs(
    dealer: Dealer,
    shoe: Ints,
    held: Ints,
    special: int,
    weights: Floats,
    payoffs: Floats,
    kinds: Ints,
) -> Floats:
    """[hand, i, upcard]: `payoffs[kinds[hand], i, result]` summed over the dealer's results."""
    sizes = np.zeros(len(held), np.int64)
    longest = most_special = 0
    for hand in range(len(held)):
        for rank in range(RANKS):
            sizes[hand] += held[hand, rank]
        longest = max(longest, sizes[hand])
    for hand in range(len(dealer.counts)):
        most_special = max(most_special, dealer.counts[hand, special])
    factors = _shared_factors(shoe, special, weights, longest + _DEPTH)

    left, product, aces = _rows(RANKS), _rows(_DEPTH), _rows(_DEPTH)
    shared = _rows((most_special + 1) * _DEPTH).reshape(-1, _DEPTH, _LANES)
    odds = _rows(RESULTS * dealer.upcards)
    expected = np.empty((len(held), payoffs.shape[1], dealer.upcards))
    for start in range(0, len(held), _LANES):
        batch = range(start, min(start + _LANES, len(held)))
        for lane, hand in enumerate(batch):
            numerator = 1.0
            for rank in range(RANKS):
                left[rank, lane] = shoe[rank] - held[hand, rank]
                for copy in range(0 if rank == special else held[hand, rank]):
                    numerator *= shoe[rank] - copy
            product[0, lane] = numerator
        for copies in range(most_special + 1):
            for length in range(copies, _DEPTH):
                for lane, hand in enumerate(batch):
                    factor = factors[held[hand, special] + copies, sizes[hand] + length]
                    shared[copies, length, lane] = factor

        _walk_tree(dealer, special, left, product, aces, shared, odds)

        for lane, hand in enumerate(batch):
            for index, payoff in enumerate(payoffs[kinds[hand]]):
                for up in range(dealer.upcards):
                    total = payoff[BUST] * odds[up, lane]
                    for result in range(BUST + 1, RESULTS):
                        chance = odds[result * dealer.upcards + up, lane]
                        total += (payoff[result] - payoff[BUST]) * chance
                    expected[hand, index, up] = total
    return expected


@kernel(fastmath={"contract"})
def _walk_tree(
    dealer: Dealer,
    special: int,
    left: Floats,
    product: Floats,
    aces: Floats,
    shared: Floats,
    odds: Floats,
) -> None:
    """Sum the chance of every dealer's hand into `odds`, for a batch of player's hands."""
    chance = _rows(1)[0]
    odds[:] = 0
    for count in range(1, _DEPTH if special != 0 else 0):
        for lane in range(_LANES):
            aces[count, lane] = aces[count - 1, lane] * (left[0, lane] - (count - 1))

    counts, first = dealer.counts, dealer.first
    for hand in range(1, len(counts)):
        depth, rank, ace_count = dealer.depth[hand], dealer.lowest[hand], counts[hand, 0]
        if ace_count == 0:
            gone = counts[hand, rank] - 1.0
            for lane in range(_LANES):
                factor = 1.0 if rank == special else left[rank, lane] - gone
                product[depth, lane] = product[depth - 1, lane] * factor
        if first[hand] == first[hand + 1]:
            continue
        rest = shared[counts[hand, special], depth + ace_count]
        for lane in range(_LANES):
            chance[lane] = product[depth, lane] * aces[ace_count, lane] * rest[lane]
        for term in range(first[hand], first[hand + 1]):
            slot, orders = dealer.slot[term], dealer.orders[term]
            for lane in range(_LANES):
                odds[slot, lane] += orders * chance[lane]
