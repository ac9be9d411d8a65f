"""What a dealer blackjack takes, beyond the usual, from a split round whose hands have all bust.

This ties the hands together, so it is no sum over single hands. It is exact for two hands. For
more, the hands are taken to bust independently.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from pagador.compiled.deck import ACE, TEN
from pagador.compiled.game import Game
from pagador.compiled.plays import SPLIT
from pagador.compiled.settlement import SPLIT_ALL_BUST, SPLIT_HAND_LEFT, Settlement
from pagador.compiled.states import bust_ending
from pagador.exact.arrays import COLUMNS, Flags, Floats, Ints
from pagador.exact.card_sets import VALUES, unpack
from pagador.exact.draws import Draws, chances
from pagador.exact.fit import Fit
from pagador.exact.payouts import Payouts
from pagador.exact.shoe import ShoeOdds
from pagador.exact.split_rounds import more_hands, split_endings
from pagador.exact.splits import SplitRule
from pagador.exact.strategy import Strategy
from pagador.jit import filling_kernel

_BUSTS = [bust_ending(1), bust_ending(2)]


class AllBust:
    """Gains are at [value of the pair - 1, column], over a round with a hand left."""

    def __init__(
        self, game: Game, pays: Payouts, shoe: ShoeOdds, splits: tuple[SplitRule, ...]
    ) -> None:
        self._game, self._pays, self._shoe, self._splits = game, pays, shoe, splits
        self._by_hand, self._by_round, self.matters = _terms(game.settlement, pays)
        self._blackjack = np.zeros((VALUES, COLUMNS))
        if self.matters:
            pairs = shoe.hands.openings.pairs[:, 0]
            self._blackjack = shoe.prices(splits).blackjack[pairs] * pays.unpeeked

    @property
    def most(self) -> Floats:
        """No gain is larger."""
        if not self.matters:
            return self._blackjack
        return np.asarray(self._blackjack * max(self._by_round + 2 * self._by_hand.max(), 0))

    def settle(
        self, refit: Callable[[Floats], Fit], played: Callable[[Fit], Strategy], fit: Fit
    ) -> Fit:
        """From a fit at the `most`, one that counts the true gain of every split that it makes."""
        gains, known = self.most, np.zeros((VALUES, COLUMNS), bool)
        while (new := self._split_by(strategy := played(fit)) & ~known).any():
            gains, known = np.where(new, self.gain(strategy), gains), known | new
            fit = refit(gains)
        return fit

    def gain(self, strategy: Strategy, every_pair: bool = False) -> Floats:
        """Under a strategy: for the pairs that it splits, or for all."""
        gains = np.zeros((VALUES, COLUMNS))
        if self.matters:
            wanted = self._blackjack > 0 if every_pair else self._split_by(strategy)
            drawing = {rule.value - 1: rule for rule in self._splits if rule.draws}
            for pair, column in np.argwhere(wanted).tolist():
                if pair in drawing:
                    gains[pair, column] = self._gain(strategy, drawing[pair], column)
        return gains

    def _split_by(self, strategy: Strategy) -> Flags:
        pairs = self._shoe.hands.openings.pairs
        splits = np.logical_or.reduceat(strategy.first == SPLIT, pairs.ravel())[::2]
        return np.asarray(splits & (self._blackjack > 0))

    def _gain(self, strategy: Strategy, rule: SplitRule, column: int) -> float:
        halves = strategy.first[self._shoe.hands.openings.of(rule.value), column]
        key = rule, column, halves.tobytes(), strategy.later[:, column].tobytes()
        # A sweep's games mostly play their split hands alike.
        chances_known, gains_known = self._shoe.bust_chances, self._shoe.bust_gains
        if (key, self._pays) not in gains_known:
            if key not in chances_known:
                chances_known[key] = self._bust_chances(strategy, rule, column)
            gains_known[key, self._pays] = self._gain_from(rule, column, *chances_known[key])
        return gains_known[key, self._pays]

    def _gain_from(self, rule: SplitRule, column: int, two: Floats, one: Floats) -> float:
        gain = (two * (self._by_round + self._by_hand[:, None] + self._by_hand)).sum()
        blackjack, busts = self._blackjack[rule.value - 1, column], one.sum()
        for hands, chance in enumerate(more_hands(self._shoe, rule, (ACE, TEN)), 3):
            each = hands * one @ self._by_hand + busts * self._by_round
            gain += blackjack * chance * busts ** (hands - 1) * each
        return float(gain)

    def _bust_chances(
        self, strategy: Strategy, rule: SplitRule, column: int
    ) -> tuple[Floats, Floats]:
        """By stakes: that there are two hands and both bust, with the blackjack; and that one hand
        busts, given the blackjack."""
        keys, outcomes, orders = split_endings(self._game, self._shoe, strategy, rule, column)
        busts = orders @ np.array(
            [[it == bust for bust in _BUSTS] for it, _ in outcomes], np.float64
        )
        held = unpack(keys)
        beside = chances(self._shoe.draws(rule.value, (0, 1), column), held)[1][:, 0]
        one = beside @ busts / (beside @ orders.sum(axis=1) or 1)
        numerators = np.empty((TEN - 1, held.max(initial=0) + 1, len(held)))
        pairs, joint = np.empty(len(held)), np.zeros((2, len(held)))
        _sum_pairs(self._shoe.draws(), held, held.sum(axis=1), busts, numerators, pairs, joint)
        two = joint @ busts
        return two + two.T, one


@lru_cache(maxsize=256)
def _terms(settlement: Settlement, pays: Payouts) -> tuple[Floats, float, bool]:
    """The gain for each hand, by its stake; that for the round; and whether any can come about."""
    by_hand = pays.nets[_BUSTS, SPLIT_ALL_BUST] - pays.nets[_BUSTS, SPLIT_HAND_LEFT]
    by_round = float(settlement.charge(SPLIT_ALL_BUST) - settlement.charge(SPLIT_HAND_LEFT))
    return by_hand, by_round, bool((by_round or by_hand.any()) and pays.unpeeked.any())


@filling_kernel
def _sum_pairs(
    draws: Draws,
    held: Ints,
    sizes: Ints,
    orders: Floats,
    numerators: Floats,
    pairs: Floats,
    joint: Floats,
) -> None:
    """At [stake, other]: over the card sets from `other` on, `orders[one, stake]` by the chance of
    both sets and then an ace and a ten. A set with itself counts half.

    The special value is the ten. The other values' numerators are laid out in rows, at
    [value - 1, the one set's copies, other], so that many pairs are multiplied at once.
    """
    for value in range(TEN - 1):
        for copies in range(numerators.shape[1]):
            falling = draws.falling[value, copies + (value == ACE - 1) :]
            for other in range(len(held)):
                numerators[value, copies, other] = falling[np.uint8(held[other, value])]
    for one in range(len(held)):
        tens, cards = held[one, TEN - 1] + 1, sizes[one] + 2
        for other in range(one + 1):
            at = np.uint64(tens + held[other, TEN - 1]), np.uint64(cards + sizes[other])
            pairs[other] = draws.factors[at]
        pairs[one] /= 2
        for value in range(TEN - 1):
            row = numerators[value, held[one, value]]
            for other in range(one + 1):
                pairs[other] *= row[other]
        for stake in range(2):
            often = orders[one, stake]
            for other in range(one + 1):
                joint[stake, other] += often * pairs[other]
