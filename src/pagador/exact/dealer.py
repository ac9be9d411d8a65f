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
    result: Ints  # [hand]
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
    hits = draws[graph.state]
    orders = np.zeros((len(hits), len(upcards)))
    orders[shown, columns] = 1
    drawing = graph.order[hits[graph.order]]
    count_stops(graph.child, drawing, np.ones(orders.shape, bool), orders)
    result = RESULT[graph.state].astype(np.int64)

    # Busts are many, so they are not listed: they are the upcard's chance less all other results.
    orders[shown, columns], result[shown] = 1, BUST

    hand, column = np.divmod(np.flatnonzero(orders != 0), len(upcards))
    in_tree = (graph.counts[:, 0] == 0) & (graph.sizes <= graph.sizes[hand].max())
    in_tree[hand] = True
    tree = np.flatnonzero(in_tree)
    counts = graph.counts[tree]
    return Dealer(
        counts=counts,
        depth=graph.sizes[tree] - counts[:, 0],
        lowest=(counts[:, 1:] > 0).argmax(axis=1) + 1,
        result=result[tree],
        first=np.append(np.searchsorted(hand, tree), len(hand)),
        slot=result[hand] * len(upcards) + column,
        orders=orders[hand, column],
        upcards=len(upcards),
    )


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
    return _expect(dealer, shoe, held, aside, paid[:, None], results)[:, 0]


def _expect(
    dealer: Dealer, shoe: tuple[int, ...], held: Ints, aside: Aside, payoffs: Floats, kinds: Ints
) -> Floats:
    """[hand, i, upcard]: `payoffs[kinds[hand], i, result]`, summed over the dealer's results."""
    weights = np.array(aside.weights, np.float64)
    # The tree's BUST holds the upcard's whole chance, so the other results count by difference.
    payoffs = payoffs - payoffs[..., BUST, None] * (np.arange(RESULTS) != BUST)
    # A batch of hands that all beat some results can skip those, so like hands go together.
    order = np.argsort(kinds, kind="stable")
    return _in_batches(dealer, np.array(shoe), held, aside.card - 1, weights, payoffs, kinds, order)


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


@kernel(inline="always")
def _rows(count: int) -> Floats:
    """Rows of ones that start on a cache line: vectors that straddle two run at half speed."""
    spare = np.ones(count * _LANES + 8)
    start = -np.int64(spare.ctypes.data) % 64 // 8
    return spare[start : start + count * _LANES].reshape(count, _LANES)


@kernel()
def _in_batches(
    dealer: Dealer,
    shoe: Ints,
    held: Ints,
    special: int,
    weights: Floats,
    payoffs: Floats,
    kinds: Ints,
    order: Ints,
) -> Floats:
    longest = np.zeros(_DEPTH, np.int64)  # of the dealer's hands, by copies of the special rank
    for hand in range(len(dealer.counts)):
        copies = dealer.counts[hand, special]
        longest[copies] = max(longest[copies], dealer.depth[hand] + dealer.counts[hand, 0])
    sizes = np.zeros(len(held), np.int64)
    most = 0
    for hand in range(len(held)):
        for rank in range(RANKS):
            sizes[hand] += held[hand, rank]
        most = max(most, sizes[hand])
    factors = _shared_factors(shoe, special, weights, most + _DEPTH)

    left, product, aces = _rows(RANKS), _rows(_DEPTH), _rows(_DEPTH)
    shared = _rows(_DEPTH * _DEPTH).reshape(-1, _DEPTH, _LANES)
    odds, payoff, total = _rows(RESULTS * dealer.upcards), _rows(RESULTS), _rows(1)[0]
    expected = np.empty((len(held), payoffs.shape[1], dealer.upcards))
    for start in range(0, len(held), _LANES):
        batch = order[start : start + _LANES]
        matters = np.zeros(RESULTS, np.bool_)
        for lane, hand in enumerate(batch):
            numerator = 1.0
            for rank in range(RANKS):
                left[rank, lane] = shoe[rank] - held[hand, rank]
                for copy in range(0 if rank == special else held[hand, rank]):
                    numerator *= shoe[rank] - copy
            product[0, lane] = numerator
            for copies in range(_DEPTH):
                for length in range(copies, longest[copies] + 1):
                    factor = factors[held[hand, special] + copies, sizes[hand] + length]
                    shared[copies, length, lane] = factor
            for index in range(payoffs.shape[1]):
                for result in range(RESULTS):
                    matters[result] |= payoffs[kinds[hand], index, result] != 0

        _walk_tree(dealer, special, matters, left, product, aces, shared, odds)

        for index in range(payoffs.shape[1]):
            for lane, hand in enumerate(batch):
                for result in range(RESULTS):
                    payoff[result, lane] = payoffs[kinds[hand], index, result]
            for up in range(dealer.upcards):
                total[:] = 0
                for result in range(RESULTS):
                    for lane in range(_LANES):
                        total[lane] += (
                            payoff[result, lane] * odds[result * dealer.upcards + up, lane]
                        )
                for lane, hand in enumerate(batch):
                    expected[hand, index, up] = total[lane]
    return expected


@kernel(fastmath={"contract"})
def _walk_tree(
    dealer: Dealer,
    special: int,
    matters: Flags,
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
        if first[hand] == first[hand + 1] or not matters[dealer.result[hand]]:
            continue
        rest = shared[counts[hand, special], depth + ace_count]
        for lane in range(_LANES):
            chance[lane] = product[depth, lane] * aces[ace_count, lane] * rest[lane]
        for term in range(first[hand], first[hand + 1]):
            slot, orders = dealer.slot[term], dealer.orders[term]
            for lane in range(_LANES):
                odds[slot, lane] += orders * chance[lane]
