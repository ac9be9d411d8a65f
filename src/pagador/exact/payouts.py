"""The settlement table, in the form in which the engine adds it up."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from pagador.compiled.dealer import DEALER_BLACKJACK
from pagador.compiled.holdings import Stage
from pagador.compiled.settlement import SPLIT_ALL_BUST, SPLIT_HAND_LEFT, Settlement
from pagador.compiled.states import HandStates, How, bust_ending
from pagador.exact.arrays import COLUMNS, Floats, Ints, widened


class Returns(NamedTuple):
    """How the return of a hand past its opening follows from three chances.

    These are what it expects from its contest with the dealer's total, the chance that the dealer
    has no blackjack, and the chance of a blackjack that no peek has found.
    """

    contest: Floats  # [ending]
    sure: Floats  # [ending]
    blackjack: Floats  # [ending]
    # [state]: what a hand gains on coming to it, by an extra or by the change of stake of a double.
    arrival_sure: Floats
    arrival_blackjack: Floats
    unpeeked: Floats  # [column]: 1 or 0


@dataclass(frozen=True, eq=False)
class Payouts:
    nets: Floats  # [ending, the settlement's column]
    extras: Floats  # [state]
    contests: Floats  # [contest, dealer's result]: the return for each bet staked
    contest: Ints  # [ending]: its contest, or -1 if the dealer's total does not matter
    sure: Floats  # [ending]: its return in that case
    bets: Floats  # [ending]
    unpeeked: Floats  # [column]
    returns: tuple[Returns, Returns]  # of a round's only hand, and of a split hand
    # Games that agree on these can share their dealer's odds, and their later hands' returns.
    contests_key: bytes
    returns_key: bytes
    but_blackjacks_key: bytes  # games that agree on this differ only in what a blackjack is paid


@lru_cache(maxsize=256)
def list_payouts(hands: HandStates, settlement: Settlement, peeks: tuple[bool, ...]) -> Payouts:
    nets = np.array([[cell.net for cell in row] for row in settlement.cells], np.float64)
    bets = np.array([ending.bets for ending in hands.endings], np.float64)
    back = nets[:, :DEALER_BLACKJACK] / bets[:, None] + 1
    rows: dict[tuple[float, ...], int] = {}
    contest = np.array(
        [
            rows.setdefault((*row, 0), len(rows)) if len(set(row)) > 1 else -1
            for row in back.tolist()
        ]
    )
    contests, sure = np.array(list(rows)), np.where(contest < 0, back[:, 0] * bets, 0)
    extras = np.zeros(len(hands.extras))
    if hands.tracking.bonuses:
        pays = [float(payout.net) for payout in settlement.extras]
        extras[:] = [sum(pays[bonus] for bonus in earned) for earned in hands.extras]

    # How openings alone can end is left out, so that games which differ only there share a key.
    weighed = How.SURRENDERED if hands.tracking.surrenders_late else None  # a row's hands together
    later = np.array(
        [
            e.how == weighed or not (e.as_dealt or e.how in (How.BLACKJACK, How.EVEN_MONEY))
            for e in hands.endings
        ]
    )
    doubling = np.array([it.stage == Stage.DOUBLING for it in hands.holdings])[hands.holding]
    unpeeked = widened(1.0 - np.array(peeks))

    def returns(column: int) -> Returns:
        net = nets[:, column] * unpeeked.any()
        single, double = net[bust_ending(1)], net[bust_ending(2)]
        blackjack = (net - np.where(bets == 2, double, single)) * later
        on_arrival = extras + doubling * (double - single)
        matters = blackjack.any() or on_arrival.any()
        return Returns(
            contest=np.where(contest < 0, 0, bets),
            sure=sure * later,
            blackjack=blackjack + 0.0,  # no -0.0, which would make another key
            arrival_sure=extras - doubling,
            arrival_blackjack=on_arrival + 0.0,
            unpeeked=unpeeked if matters else np.zeros(COLUMNS),
        )

    both = returns(DEALER_BLACKJACK), returns(SPLIT_HAND_LEFT)
    others = nets[[ending.how != How.BLACKJACK for ending in hands.endings]]
    charges = np.array([settlement.charge(it) for it in (SPLIT_HAND_LEFT, SPLIT_ALL_BUST)], float)
    return Payouts(
        nets=nets,
        extras=extras,
        contests=contests,
        contest=contest,
        sure=sure,
        bets=bets,
        unpeeked=unpeeked,
        returns=both,
        contests_key=contests.tobytes() + contest.tobytes(),
        returns_key=b"".join(array.tobytes() for each in both for array in each),
        but_blackjacks_key=b"".join(it.tobytes() for it in (others, charges, extras, unpeeked)),
    )
