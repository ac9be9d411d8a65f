"""A game's hands, listed once for all the games that track the same things."""

from functools import cached_property, lru_cache

import numpy as np

from pagador.compiled.game import Game
from pagador.compiled.states import HandStates, How, bust_ending
from pagador.exact.arrays import Flags, Ints
from pagador.exact.card_sets import VALUES, card_sets
from pagador.exact.graph import link_hands
from pagador.exact.openings import PAIR, list_openings
from pagador.exact.rows import ChartRows


class HandList:
    def __init__(self, states: HandStates, decks: int | None) -> None:
        self.states = states
        self.graph = link_hands(states, decks)
        self.held = card_sets().counts[self.graph.cards]  # [node, value - 1]
        self.openings = list_openings(self.graph, states)
        # [value]: the chance that a split card and another of its value make a pair. Shares that
        # add up to 1 may miss it by a rounding.
        pairs = self.openings.weight * (self.openings.likeness == PAIR)
        self.pair_shares: list[float] = np.bincount(self.openings.split, pairs).round(14).tolist()
        # [state]: two cards and no double; owed a card; 21 that is no blackjack.
        facts = [
            (it.opening, it.owed_card, it.total == 21 and not it.blackjack)
            for it in states.holdings
        ]
        self.opening, self.owed_card, self.plain_21 = np.array(facts)[states.holding].T
        is_blackjack = np.array([ending.how == How.BLACKJACK for ending in states.endings])
        self.blackjacks = is_blackjack[states.ending[self.openings.state]].nonzero()[0]  # openings

    @cached_property
    def rows(self) -> ChartRows:
        return ChartRows(self.states, self.openings)

    @cached_property
    def pair_value(self) -> Ints:
        """[opening]: the value of its highest card, less 1."""
        from_the_top = self.held[self.openings.node, ::-1].astype(bool)
        return np.asarray(VALUES - 1 - from_the_top.argmax(axis=1))

    @cached_property
    def earns(self) -> Flags:
        """[node]: whether a hand earns an extra there."""
        return np.array([bool(extras) for extras in self.states.extras])[self.graph.state]

    @cached_property
    def bust(self) -> Ints:
        """[node]: its ending, should it bust from there."""
        return np.array([bust_ending(it.bets) for it in self.states.endings])[self.graph.ending]


def list_hands(game: Game) -> HandList:
    # The number of decks decides only how a value's cards are shared among its kinds.
    return _listed(game.hands, game.decks if len(game.deck.kinds) > VALUES else None)


_listed = lru_cache(maxsize=8)(HandList)
