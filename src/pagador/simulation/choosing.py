"""Choosing the place of the next card in many shoes at once, each place as likely as any other.

A place is the high half of a random word times the number of cards (Lemire's method). A very few
words must be refused. `choose` only notices that one may have come, and `choose_again` sees to it.
"""

from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import types
from numba.core.cgutils import alloca_once_value, for_range, for_range_slice
from numba.extending import intrinsic
from numpy.typing import NDArray

from pagador.machine import in_every_lane
from pagador.simulation.generator import next_words, refill, rewind
from pagador.simulation.records import Record, stage
from pagador.simulation.shoes import NO_PLACE
from pagador.simulation.vectors import GROUP, GROUP_OF_WORDS, PAIRS_OF_WORDS, vector_at

Numbers: TypeAlias = NDArray[np.uint32]

_MOST_CARDS = 2**10  # more than any shoe holds
_BITS = ir.IntType(GROUP)


@stage()
def choose_several(
    generator: Record, held: Numbers, places: Numbers, count: int, cards: int, step: int
) -> None:
    """Fill a row of `places` for each of some cards, and take them from `held`, which has them."""
    if choose(generator, held, 0, places, count, cards, step):
        for index in range(count):
            held[index] -= cards * step
        return
    # A word that replaces a refused one comes before the next card's, so go back and go slowly.
    for _ in range(cards):
        rewind(generator, count)
    for card in range(cards):
        if not choose(generator, held, 0, places[card:], count, 1, 0):
            choose_again(generator, held, 0, places[card, :count])
        for index in range(count):
            held[index] -= step


@intrinsic  # type: ignore[untyped-decorator]
def choose(
    _context: Any,
    generator: Any,
    left: Any,
    _burnt: Any,
    places: Any,
    _count: Any,
    _cards: Any,
    _step: Any,
) -> Any:
    """Fill a row of `places` for each of some cards, from the first `count` shoes of `left`.

    Each card finds `step` fewer in its shoe than the one before. False means that some shoe is
    empty, or that some word may have to be refused. Both arrays need a group to spare at the end.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        record, _, burnt, _, count, cards, step = arguments
        shoes, rows = (
            context.make_array(signature.args[it])(context, builder, arguments[it]) for it in (1, 3)
        )
        row_length = builder.extract_value(rows.shape, 1)
        burnt, step = (in_every_lane(builder, it, GROUP_OF_WORDS) for it in (burnt, step))
        plenty = GROUP_OF_WORDS(_MOST_CARDS)
        lowest, fewest, held = (alloca_once_value(builder, plenty) for _ in range(3))

        def keep_least(least: Any, new: Any) -> None:
            old = builder.load(least)
            builder.store(builder.select(builder.icmp_unsigned("<", new, old), new, old), least)

        with for_range_slice(builder, count.type(0), count, count.type(GROUP)) as (first, _):
            to_go = builder.trunc(builder.sub(count, first), GROUP_OF_WORDS.element)
            to_go = in_every_lane(builder, to_go, GROUP_OF_WORDS)
            used = builder.icmp_signed(">", to_go, GROUP_OF_WORDS(list(range(GROUP))))
            group = builder.load(vector_at(builder, shoes.data, first, GROUP_OF_WORDS), align=4)
            builder.store(builder.select(used, group, plenty), held)
            keep_least(fewest, builder.load(held))
            with (
                next_words(builder, generator, record, first, to_go) as words,
                for_range(builder, cards) as card,
            ):
                low, high = _multiply(builder, words(), builder.load(held))
                keep_least(lowest, low)
                place = builder.add(builder.mul(card.index, row_length), first)
                builder.store(high, vector_at(builder, rows.data, place, GROUP_OF_WORDS), align=4)
                builder.store(builder.sub(builder.load(held), step), held)
        doubts = builder.or_(
            builder.icmp_unsigned("<", builder.load(lowest), plenty),
            builder.icmp_unsigned("<=", builder.load(fewest), burnt),
        )
        return builder.icmp_unsigned("==", builder.bitcast(doubts, _BITS), _BITS(0))

    small, large = types.int32, types.int64
    return types.boolean(generator, left, small, places, large, large, small), generate


def _multiply(builder: Any, words: Any, cards: Any) -> list[Any]:
    """The low and the high halves of a group's products. A processor takes every other at once."""
    pairs = [builder.bitcast(it, PAIRS_OF_WORDS) for it in (words, cards)]
    even = builder.mul(*(builder.and_(it, PAIRS_OF_WORDS(2**32 - 1)) for it in pairs))
    odd = builder.mul(*(builder.lshr(it, PAIRS_OF_WORDS(32)) for it in pairs))
    products = [builder.bitcast(it, GROUP_OF_WORDS) for it in (even, odd)]
    lows = [pair + product for pair in range(0, GROUP, 2) for product in (0, GROUP)]
    halves = (GROUP_OF_WORDS([low + half for low in lows]) for half in (0, 1))
    return [builder.shuffle_vector(*products, half) for half in halves]


@stage()
def choose_again(generator: Record, left: Numbers, burnt: int, places: Numbers) -> None:
    """After `choose` of one card, see to each doubtful word and each NO_PLACE of the caller's.

    Refusing the words whose low half is under 2**32 % cards leaves exactly as many for each place.
    NO_PLACE stays only where a shoe is empty.
    """
    missed = False
    for index in range(len(places)):
        cards = np.int64(left[index])
        if places[index] == NO_PLACE or generator.words[index] * cards % 2**32 < cards:
            places[index], missed = NO_PLACE, True
    while missed:
        missed = False
        for index in range(len(places)):
            cards = np.int64(left[index])
            if cards > burnt and places[index] == NO_PLACE:
                place, low = divmod(generator.words[index] * cards, 2**32)
                places[index] = place if low >= 2**32 % cards else NO_PLACE
                missed |= places[index] == NO_PLACE
        refill(generator, len(places))
