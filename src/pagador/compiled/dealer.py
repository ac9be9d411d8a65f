"""The dealer's hand as states, and the results that it can end with."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from pagador.compiled.deck import VALUES
from pagador.compiled.holdings import after_each_value

DEALER_RESULTS = ("17", "18", "19", "20", "21", "22", "bust", "blackjack")  # "bust" is 23 or more
DEALER_22, DEALER_BUST, DEALER_BLACKJACK = 5, 6, 7
DRAWS = -1  # in place of a result


@dataclass(frozen=True, eq=False)
class DealerStates:
    """Tables by state. State 0 has no cards, and a state with a result takes no more."""

    after_card: NDArray[np.int32]  # [state, value - 1]
    result: NDArray[np.int32]  # [state]: its place in DEALER_RESULTS, or DRAWS


@cache
def compile_dealer(hits_soft_17: bool) -> DealerStates:
    hands = [(0, False, 0)]  # total, soft, and cards up to two
    numbers = {hands[0]: 0}
    results = [DRAWS]

    @cache
    def number(counts: tuple[int, bool], cards: int) -> int:
        total, soft = counts
        draws = total < 17 + (hits_soft_17 and soft)
        blackjack = total == 21 and cards == 2
        hand = (total, soft, min(cards, 2)) if draws else (min(total, 23), blackjack, 2)
        if hand not in numbers:
            numbers[hand] = len(hands)
            hands.append(hand)
            results.append(DRAWS if draws else DEALER_BLACKJACK if blackjack else hand[0] - 17)
        return numbers[hand]

    after_card = [
        [number(counts, cards + 1) for counts in after_each_value(total, soft)]
        if results[state] == DRAWS
        else [state] * len(VALUES)
        for state, (total, soft, cards) in enumerate(hands)
    ]
    return DealerStates(np.array(after_card, np.int32), np.array(results, np.int32))
