"""The chance of each net result of a round.

Exact for rounds that end with one or two hands. In a round of three or more, the chance of each
number of hands is exact, but the hands are taken as independent given the dealer's result; that
small part is then tilted until the round's mean is the exact one.
"""

from collections import defaultdict
from fractions import Fraction
from math import lcm
from typing import TypeAlias

import numpy as np

from pagador.compiled.dealer import DEALER_22, DEALER_BLACKJACK, DEALER_BUST, DEALER_RESULTS
from pagador.compiled.plays import EVEN_MONEY, SPLIT, STAND, SURRENDER
from pagador.compiled.settlement import SPLIT_ALL_BUST, SPLIT_HAND_LEFT
from pagador.exact.arrays import Floats, Ints
from pagador.exact.card_sets import unpack
from pagador.exact.solution import Solution
from pagador.exact.split_rounds import more_hands, split_endings
from pagador.exact.splits import SplitRule
from pagador.exact.strategy import Endings, Strategy, after_declaring, extras_of, list_endings
from pagador.jit import filling_kernel

Nets: TypeAlias = defaultdict[int, float]  # chances, by a net result counted in parts of a bet

_RESULTS = len(DEALER_RESULTS)
_SCATTER = 0x1E3779B97F4A7C15  # a large odd number, which mixes the bits of what it multiplies
_NEGLIGIBLE = 1e-16  # what is left of a bust's chance by rounding, or of a very long split


def net_chances(solution: Solution, strategy: Strategy) -> tuple[dict[Fraction, float], float]:
    """The chance of each net result, and that an unsplit hand busts and the dealer would too."""
    rounds = _Rounds(solution, strategy)
    for column in range(len(solution.game.upcards)):
        rounds.add_unsplit(column)
        for rule in solution.splits:
            rounds.add_split(rule, column)
    mean = -solution.losses(strategy).sum() * rounds.parts
    owed = mean - sum(net * chance for net, chance in rounds.exact.items())
    _add(rounds.exact, _tilt(rounds.longer, owed, rounds.parts))
    nets = sorted(rounds.exact.items())
    return {Fraction(net, rounds.parts): p for net, p in nets if p > _NEGLIGIBLE}, rounds.both_bust


class _Rounds:
    def __init__(self, solution: Solution, strategy: Strategy) -> None:
        self._solution, self._strategy = solution, strategy
        self._game, self._shoe, self._openings = solution.game, solution.shoe, solution.openings
        settlement = solution.game.settlement
        payouts = [*settlement.extras, *(cell for row in settlement.cells for cell in row)]
        self.parts = lcm(*(payout.net.denominator for payout in payouts))
        # Python's integers, as payouts with large denominators can pass any fixed width.
        self._nets = np.array(
            [[int(cell.net * self.parts) for cell in row] for row in settlement.cells], object
        )
        self.exact: Nets = defaultdict(float)
        self.longer: Nets = defaultdict(float)  # the rounds of three hands or more
        self.both_bust = 0.0

    def add_unsplit(self, column: int) -> None:
        openings, first = self._openings, self._strategy.first[:, column]
        dealt = np.flatnonzero((openings.split == 0) & (openings.weight > 0))
        endings = list_endings(
            self._game, self._solution.hands, self._strategy, column, dealt[first[dealt] != SPLIT]
        )
        joint = endings.orders.T @ self._odds(endings.keys, column)
        _tally(self.exact, self._outcome_nets(endings)[:, :_RESULTS], joint)
        self.both_bust += float(joint[self._busts(endings)][:, [DEALER_22, DEALER_BUST]].sum())
        if not self._game.peeks[column]:
            return
        states = self._game.hands
        played = after_declaring(openings, first[:, None])[dealt, 0]
        for opening, made in zip(dealt.tolist(), played.tolist(), strict=True):
            play = first[made] if first[made] in (SURRENDER, EVEN_MONEY) else STAND
            ending = states.ending[states.after_play[openings.state[made], play]]
            net = self._nets[ending, DEALER_BLACKJACK] + self._extras(opening)
            self.exact[net] += (
                openings.weight[opening] * self._solution.prices.blackjack[opening, column]
            )

    def add_split(self, rule: SplitRule, column: int) -> None:
        openings, prices = self._openings, self._solution.prices
        pairs = [
            it
            for it in range(*openings.pairs[rule.value - 1])
            if self._strategy.first[it, column] == SPLIT
        ]
        if not pairs or prices.chance[pairs[0], column] <= 0:
            return
        endings = split_endings(self._game, self._shoe, self._strategy, rule, column)
        two = self._two_hands(endings, column)
        more = self._more_hands(endings, rule, column) if rule.limit != 2 else {}
        if more:
            played_on = (
                prices.chance[pairs[0], column]
                - self._game.peeks[column] * prices.blackjack[pairs[0], column]
            )
            scale = max(played_on - sum(two.values()), 0) / (sum(more.values()) or 1)
            more = {net: chance * scale for net, chance in more.items()}
        for pair in pairs:
            for rounds, nets in ((self.exact, two), (self.longer, more)):
                _add(rounds, nets, self._extras(pair), openings.weight[pair])

    def _two_hands(self, endings: Endings, column: int) -> Nets:
        together, index = _sets_together(endings.keys)
        beside = np.zeros((*endings.orders.shape, _RESULTS))
        sets, outcomes = (it.copy() for it in np.nonzero(endings.orders))
        _pair_up(endings.orders, sets, outcomes, index, self._odds(together, column), beside)
        joint = np.tensordot(endings.orders, beside, (0, 0))  # [outcome, outcome, dealer's result]
        own, busts = self._outcome_nets(endings), self._busts(endings)
        nets = own[:, None] + own
        left, all_bust = (
            nets[:, :, it] + self._charge(it) for it in (SPLIT_HAND_LEFT, SPLIT_ALL_BUST)
        )
        nets[:, :, DEALER_BLACKJACK] = np.where(busts[:, None] & busts, all_bust, left)
        chances: Nets = defaultdict(float)
        _tally(chances, nets[:, :, :_RESULTS], joint)
        return chances

    def _more_hands(self, endings: Endings, rule: SplitRule, column: int) -> dict[int, float]:
        """In proportion to the chances of the rounds with more than two hands."""
        joint = (endings.orders.T @ self._odds(endings.keys, column, rule.value)).clip(0)
        own, busts = self._outcome_nets(endings), self._busts(endings)
        counts = more_hands(self._shoe, rule, (self._game.upcards[column],))
        chances: Nets = defaultdict(float)

        def add(dealer: int, settled_as: int, which: Floats, sign: int = 1) -> None:
            one: Nets = defaultdict(float)
            _tally(one, own[:, settled_as], which * joint[:, dealer] / joint[:, dealer].sum())
            total = _convolve(one, one)
            for chance in counts:
                total = _convolve(total, one)
                _add(
                    chances, total, self._charge(settled_as), sign * chance * joint[:, dealer].sum()
                )

        for dealer in np.flatnonzero(joint.sum(axis=0) > 0).tolist():
            if dealer != DEALER_BLACKJACK:
                add(dealer, dealer, np.ones(len(busts)))
            else:
                add(dealer, SPLIT_HAND_LEFT, np.ones(len(busts)))
                add(dealer, SPLIT_HAND_LEFT, busts.astype(np.float64), -1)
                add(dealer, SPLIT_ALL_BUST, busts.astype(np.float64))
        return {net: chance for net, chance in chances.items() if chance > 0}

    def _odds(self, keys: Ints, column: int, split: int = 0) -> Floats:
        """[set, result], leaving out a blackjack that a peek finds before the hands are played."""
        odds = self._shoe.dealer_odds(unpack(keys), column, split)
        odds[:, DEALER_BLACKJACK] *= not self._game.peeks[column]
        return odds

    def _outcome_nets(self, endings: Endings) -> Ints:
        """[outcome, the settlement's column]"""
        return np.array(
            [self._nets[it] + int(extras * self.parts) for it, extras in endings.outcomes]
        )

    def _busts(self, endings: Endings) -> Ints:
        return np.array([self._game.settlement.busts[ending] for ending, _ in endings.outcomes])

    def _extras(self, opening: int) -> int:
        return int(extras_of(self._game, self._openings.state[opening]) * self.parts)

    def _charge(self, column: int) -> int:
        return int(self._game.settlement.charge(column) * self.parts)


def _tally(chances: Nets, nets: Ints, weights: Floats) -> None:
    met = weights != 0
    for net, weight in zip(nets[met].tolist(), weights[met].tolist(), strict=True):
        chances[net] += weight


def _add(chances: Nets, more: dict[int, float], shift: int = 0, weight: float = 1) -> None:
    for net, chance in more.items():
        chances[net + shift] += float(chance * weight)


def _convolve(one: Nets, other: Nets) -> Nets:
    total: Nets = defaultdict(float)
    for net, chance in other.items():
        for more, its_chance in one.items():
            total[net + more] += chance * its_chance
    return total


def _sets_together(keys: Ints) -> tuple[Ints, Ints]:
    """The card sets that two of these make; and each pair's, along the rows of a lower triangle."""
    pairs = len(keys) * (len(keys) + 1) // 2
    together, index = np.empty(pairs, np.int64), np.empty(pairs, np.int32)
    slots = np.zeros(2 << pairs.bit_length(), np.int32)
    return together[: _number_pairs(keys, slots, together, index)], index


@filling_kernel
def _number_pairs(keys: Ints, slots: Ints, together: Ints, index: Ints) -> int:
    """`slots` is a hash table of places in `together`, plus 1. It is faster than sorting."""
    found = pair = 0
    for one in range(len(keys)):
        for other in range(one + 1):
            key = keys[one] + keys[other]
            slot = (key * _SCATTER >> 32) & (len(slots) - 1)
            while slots[slot] and together[slots[slot] - 1] != key:
                slot = (slot + 1) & (len(slots) - 1)
            if not slots[slot]:
                together[found] = key
                slots[slot] = found = found + 1
            index[pair] = slots[slot] - 1
            pair += 1
    return found


@filling_kernel
def _pair_up(
    orders: Floats, sets: Ints, outcomes: Ints, index: Ints, odds: Floats, beside: Floats
) -> None:
    """Sum at [one hand's card set, the other's outcome, dealer's result], the two in either order.

    `odds[index]` runs over the pairs of card sets, as the rows of a lower triangle.
    """
    for one in range(len(orders)):
        for term in range(len(sets)):
            other, outcome = sets[term], outcomes[term]
            if other > one:
                break
            both = orders[other, outcome] * (1 if other == one else 2)
            into, pair = beside[one, outcome], odds[index[one * (one + 1) // 2 + other]]
            for dealer in range(_RESULTS):
                into[dealer] += both * pair[dealer]


def _tilt(chances: Nets, owed: float, parts: int) -> dict[int, float]:
    """The nearest chances (in relative entropy) with the same sum and with `owed` as Σ net·p."""
    nets, weights = np.array([net / parts for net in chances]), np.array(list(chances.values()))
    mass = weights.sum()
    for _ in range(50 if mass > 1e-12 else 0):  # Newton's method
        mean = nets @ weights / mass
        variance = (nets - mean) ** 2 @ weights / mass
        if variance < 1e-9:
            break
        step = np.clip((owed / parts / mass - mean) / variance, -0.5, 0.5)
        weights *= np.exp(np.clip(step * nets, -30, 30))
        weights *= mass / weights.sum()
    return dict(zip(chances, weights.tolist(), strict=True))
