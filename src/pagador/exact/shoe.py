"""What hands expect from one shoe and its dealer. Games that agree on those share all of this."""

from itertools import accumulate
from typing import NamedTuple

import numpy as np

from pagador.compiled.deck import TEN, VALUES
from pagador.compiled.game import Game
from pagador.exact.arrays import COLUMNS, Floats, Ints
from pagador.exact.dealer import list_dealer
from pagador.exact.draws import Draws, chances, draws_from
from pagador.exact.graph import reachable
from pagador.exact.hands import HandList
from pagador.exact.odds import dealer_odds, expect, list_contests
from pagador.exact.payouts import Payouts
from pagador.exact.splits import SplitRule, Weights, split_weights


class Prices(NamedTuple):
    """What no strategy changes, as arrays of [opening, column]."""

    chance: Floats
    blackjack: Floats  # the part of `chance` in which the dealer has one
    contest: Floats  # the return of standing, for each bet staked
    # The first two again, but counting a split hand that pairs even if it is split again.
    met: Floats
    met_blackjack: Floats


class Branch(NamedTuple):
    """Hands priced with the same cards set aside, and the openings that they grow from."""

    openings: Ints
    nodes: Ints
    held: Ints  # along `nodes`
    draws: Draws
    contest: Floats  # along `nodes`
    prices: Floats  # along `openings`: see `Prices`


class ShoeOdds:
    def __init__(self, game: Game, hands: HandList, counts: tuple[int, ...], pays: Payouts) -> None:
        self.hands, self.counts, self.finite = hands, counts, game.decks is not None
        self._columns = tuple(map(game.column, VALUES))
        self._dealer, self._pays = game.dealer, pays
        # Of the whole shoe, as the ranks of any tens that were taken out are not known.
        self._tens, self._ranks = game.shoe[TEN - 1], game.deck.by_value[TEN - 1] // 4
        self._tree = list_dealer(game.dealer, self._columns)
        self._contests = list_contests(self._tree, pays.contests)
        self._splits: dict[SplitRule, list[Branch]] = {}
        self._prices: dict[tuple[SplitRule, ...], Prices] = {}
        self.opening_values: dict[object, tuple[Floats, ...]] = {}  # see `Solution`
        self.bust_chances: dict[object, tuple[Floats, Floats]] = {}  # see `AllBust`
        self.bust_gains: dict[object, float] = {}
        dealt, every_node = np.arange(hands.openings.start[1]), np.arange(len(hands.held))
        (self.unsplit,) = self._branches([dealt], [every_node], [self.draws()])

    def draws(self, value: int = TEN, weights: Weights = (1,), column: int | None = None) -> Draws:
        """With a column, its chances alone are counted, and in the first."""
        return draws_from(self.counts, self.finite, self._counted(column), value, weights)

    def dealer_odds(self, held: Ints, column: int, split: int = 0) -> Floats:
        """[hand, result]: the weighted chance of those cards and that result, in one column.

        With `split`, one more card of that value has been dealt too.
        """
        tree = list_dealer(self._dealer, self._counted(column))
        draws = self.draws(split, (0, 1), column) if split else self.draws(column=column)
        return dealer_odds(tree, draws, held)

    def _counted(self, column: int | None) -> tuple[int, ...]:
        return tuple(it if column is None else -(it != column) for it in self._columns)

    def prices(self, splits: tuple[SplitRule, ...]) -> Prices:
        if splits not in self._prices:
            prices = np.zeros((len(Prices._fields), len(self.hands.openings.node), COLUMNS))
            for branch in (self.unsplit, *self.branches(splits)):
                prices[:, branch.openings] = branch.prices
            self._prices[splits] = Prices(*prices)
        return self._prices[splits]

    def branches(self, splits: tuple[SplitRule, ...]) -> list[Branch]:
        for rule in splits:
            if rule not in self._splits:
                self._splits[rule] = self._split(rule)
        return [branch for rule in splits for branch in self._splits[rule]]

    def pairs_up(self, value: int, paired: int) -> float:
        """The chance that a card of this value pairs with a split one, once `paired` cards do."""
        share = self.hands.pair_shares[value]
        if value != TEN or not self.hands.states.tracking.pairs_by_rank:
            return share

        def same_rank(gone: int) -> float:
            return max(self._tens // self._ranks - gone, 0) / max(self._tens - gone, 1)

        return share * same_rank(paired * self.finite) / same_rank(self.finite)

    def _split(self, rule: SplitRule) -> list[Branch]:
        openings = self.hands.openings
        halves = openings.of(rule.value)
        weights = split_weights(
            self.counts, self.finite, rule, lambda n: self.pairs_up(rule.value, n)
        )
        alike: dict[Weights, list[int]] = {}
        for opening, likeness in enumerate(openings.likeness[halves].tolist(), halves.start):
            alike.setdefault(weights[likeness], []).append(opening)
        groups = [np.array(members) for members in alike.values()]
        starts = [openings.node[members] for members in groups]
        nodes = [reachable(self.hands.graph, it) for it in starts] if rule.draws else starts
        branches = self._branches(groups, nodes, [self.draws(rule.value, it) for it in alike])
        for each, branch, first in zip(alike, branches, starts, strict=True):
            if each == weights.pair != weights.any_pair and self._pays.extras.any():
                met = self.draws(rule.value, weights.any_pair)
                branch.prices[3:] = chances(met, self.hands.held[first])
        return branches

    def _branches(
        self, openings: list[Ints], nodes: list[Ints], draws: list[Draws]
    ) -> list[Branch]:
        """One for each group of openings, with the nodes that it can reach and its draws."""
        hands, together = self.hands, np.concatenate(nodes)
        held = hands.held.take(together, axis=0)
        kinds = self._pays.contest.take(hands.graph.ending.take(together))
        sizes = [len(it) for it in nodes]
        contests = expect(self._tree, draws, sizes, held, self._contests, kinds)
        branches = []
        for members, own, drawn, end in zip(openings, nodes, draws, accumulate(sizes), strict=True):
            cards, contest = held[end - len(own) : end], contests[end - len(own) : end]
            starts = own.searchsorted(hands.openings.node.take(members))
            dealt = chances(drawn, cards.take(starts, axis=0))
            prices = np.concatenate((dealt, contest.take(starts, axis=0)[None], dealt))
            branches.append(Branch(members, own, cards, drawn, contest, prices))
        return branches
