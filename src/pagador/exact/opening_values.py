"""What each play of an opening is worth, but for the cards that it goes on to draw."""

import numpy as np

from pagador.compiled.dealer import DEALER_BLACKJACK
from pagador.compiled.plays import DOUBLE, HIT, STAND, TOKENS
from pagador.compiled.settlement import SPLIT_HAND_LEFT
from pagador.compiled.states import bust_ending
from pagador.exact.arrays import COLUMNS, Floats, Ints
from pagador.exact.hands import HandList
from pagador.exact.payouts import Payouts
from pagador.exact.shoe import Prices
from pagador.exact.vectors import columns, put
from pagador.jit import filling_kernel


def opening_values(hands: HandList, prices: Prices, pays: Payouts) -> Floats:
    """[opening, play, column]. Hitting and doubling have only what a bust would lose."""
    states, openings = hands.states, hands.openings
    endings = states.ending.take(states.after_play.take(openings.state, axis=0))
    endings[:, [HIT, DOUBLE]] = bust_ending(1)
    values = np.empty((len(endings), len(TOKENS), COLUMNS))
    _fill(values, endings, openings.split, prices, pays.sure, pays.nets, pays.unpeeked)
    return values


@filling_kernel
def _fill(
    values: Floats,
    endings: Ints,
    split: Ints,
    prices: Prices,
    sure: Floats,
    nets: Floats,
    unpeeked: Floats,
) -> None:
    for opening in range(len(values)):
        blackjack, against = columns(prices.blackjack, opening), DEALER_BLACKJACK
        no_blackjack = columns(prices.chance, opening) - blackjack
        # A blackjack that a peek finds is the dealt hand's loss, and no split hand's.
        if split[opening]:
            blackjack, against = blackjack * columns(unpeeked, 0), SPLIT_HAND_LEFT
        for play, ending in enumerate(endings[opening]):
            value = (sure[ending] - 1) * no_blackjack + nets[ending, against] * blackjack
            if play == STAND:
                value += columns(prices.contest, opening)
            put(values, opening * len(TOKENS) + play, value)
