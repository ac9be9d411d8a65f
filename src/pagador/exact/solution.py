"""One game, solved: the value of every opening's plays, and the edge under a strategy."""

from functools import cached_property

import numpy as np

from pagador.charts.following import compile_chart
from pagador.charts.model import Chart
from pagador.compiled.dealer import DEALER_BLACKJACK
from pagador.compiled.game import Game
from pagador.compiled.plays import (
    DECLARE_1,
    DECLARE_11,
    DOUBLE,
    HIT,
    SPLIT,
    STAND,
    TOKENS,
)
from pagador.compiled.settlement import SPLIT_HAND_LEFT
from pagador.compiled.states import bust_ending
from pagador.exact.all_bust import AllBust
from pagador.exact.arrays import COLUMNS, TIE, Floats, Ints
from pagador.exact.draws import chances
from pagador.exact.fit import Fit, fit_chart
from pagador.exact.graph import Graph
from pagador.exact.opening_values import opening_values
from pagador.exact.openings import Openings
from pagador.exact.sharing import shared_work
from pagador.exact.strategy import Strategy, after_declaring

_EACH_COLUMN = np.arange(COLUMNS)
_DRAWING = slice(HIT, DOUBLE + 1)


class Solution:
    """Weighted net values. Solving is cheap once another game has used the same shoe and dealer.

    `counts` gives the shoe by value, where it is not the game's whole one.
    """

    def __init__(self, game: Game, counts: tuple[int, ...] | None = None) -> None:
        self.game = game
        work = shared_work(game, counts or game.shoe)
        self.legal, self.splits, self.pays, self.later, self._unasked = work
        self.shoe = self.later.shoe
        self.hands = self.shoe.hands
        self.openings = self.hands.openings
        self.prices = self.shoe.prices(self.splits)
        known, key = self.shoe.opening_values, (self.pays, self.splits, len(self._unasked))
        if key not in known:  # the legal plays make no other difference to these
            known[key] = *self._opening_values(), *self._whatever_is_played()
        self._values, self._blackjacks, self._on_deal, self._on_split = known[key]

    @cached_property
    def _all_bust(self) -> AllBust:
        return AllBust(self.game, self.pays, self.shoe, self.splits)

    def _opening_values(self) -> tuple[Floats, Floats]:
        """The blackjacks that are asked nothing get zeros, and come apart: [blackjack, column]."""
        values = opening_values(self.hands, self.prices, self.pays)
        blackjacks = values[self._unasked, STAND]
        values[self._unasked] = 0
        return values, blackjacks

    @property
    def _by_blackjacks(self) -> Floats:
        """[column]: what those blackjacks earn."""
        return np.asarray(self.openings.weight[self._unasked] @ self._blackjacks)

    def _whatever_is_played(self) -> tuple[Floats, Floats]:
        """What the deal earns, by column; and what a split does, at [value - 1, column]."""
        openings, pays, prices = self.openings, self.pays, self.prices
        pair_blackjack = prices.blackjack[openings.pairs[:, 0]]
        charge = float(self.game.settlement.charge(SPLIT_HAND_LEFT))
        on_split = pair_blackjack * np.where(pays.unpeeked, charge, -1.0)
        if not pays.extras.any():
            return np.zeros(COLUMNS), on_split
        met = prices.met - prices.met_blackjack * (openings.split > 0)[:, None] * (
            1 - pays.unpeeked
        )
        extras = (openings.weight * pays.extras[openings.state])[:, None] * met
        earned = np.add.reduceat(extras, openings.start[:-1])
        return earned[0], on_split + earned[1:]

    @property
    def best_edge(self) -> float:
        """The house edge under the best chart found."""
        # What a blackjack is paid changes no play, so games that differ only there share a fit.
        paid = self.pays.but_blackjacks_key if len(self._unasked) else self.pays
        known, key = self.later.edges, (self.legal.tobytes(), self.splits, paid)
        if key not in known:
            known[key] = self._best_fit[0]
        return known[key] - float(self._by_blackjacks.sum())

    @cached_property
    def best_chart(self) -> tuple[float, Chart]:
        """That edge, and that chart."""
        _, fit = self._best_fit
        cells = (it.tobytes() for it in (fit.first, fit.fallback, fit.legal))
        return self.best_edge, self.hands.rows.chart(*cells, len(self.game.upcards))

    @cached_property
    def _best_fit(self) -> tuple[float, Fit]:
        """The edge but for those blackjacks, and the fit."""
        fit = self._fit(self._on_split + self._all_bust.most)
        edge = -(fit.totals + self._on_deal).sum()
        if self._all_bust.matters:
            fit = self._all_bust.settle(
                lambda gain: self._fit(self._on_split + gain), self._strategy_of, fit
            )
            edge = self._losses_in_play(self._strategy_of(fit), self._tried_by(fit)).sum()
        return float(edge), fit

    def _fit(self, on_split: Floats) -> Fit:
        rows, later = self.hands.rows, self.later
        return fit_chart(
            self.openings,
            self.legal,
            self._values,
            on_split,
            later.tried(self.splits),
            later.trials,
            rows.of_openings,
            len(self.game.upcards),
        )

    def _strategy_of(self, fit: Fit) -> Strategy:
        later = self.later.trials.plays[fit.policy, :, _EACH_COLUMN].T
        return Strategy(fit.plays, np.ascontiguousarray(later), self.hands.graph.state)

    def _tried_by(self, fit: Fit) -> Floats:
        return self.later.tried(self.splits)[fit.policy, :, :, _EACH_COLUMN].transpose(1, 2, 0)

    def follow(self, chart: Chart) -> Strategy:
        plays = np.zeros((len(self.game.plays), COLUMNS, 2), np.int8)
        plays[:, : len(self.game.upcards)] = compile_chart(chart, self.game).clip(STAND)
        # Resplits are in the split's weights, so a split hand is asked as if there were no room.
        states, split = self.openings.state, self.openings.split[:, None]
        first = np.where(split, plays[states, :, 0], plays[states, :, 1])
        first[self.legal == 0] = STAND
        forced = self.later.legal == 1 << HIT
        later = np.where(
            self.later.legal, np.where(forced, np.int8(HIT), plays[:, :, 0]), np.int8(STAND)
        )
        return Strategy(first, later, self.hands.graph.state)

    @cached_property
    def composition(self) -> Strategy:
        """The best play for the values of a hand's exact cards."""
        return self.judged()[0]

    def judged(self, sees_suits: bool = False) -> tuple[Strategy, Floats, Floats]:
        """The best play for exact cards, with the values [opening, play, column] that it was
        chosen by, and `LaterPlay.best`'s returns.

        A split hand is judged as if its cards were the only ones dealt (CDZ-).
        """
        openings, graph = self.openings, self.hands.graph
        returns, later = self.later.best(sees_suits)
        every_node = np.arange(len(later), dtype=np.int32)
        values = self._play_values(self.later.follow(self.splits, later[None], every_node)[0])
        chance, blackjack = chances(self.shoe.unsplit.draws, self.hands.held[openings.node])
        judged = values.copy()
        judged[self._unasked, STAND] = self._blackjacks
        split = openings.split > 0
        bust = blackjack * self.pays.nets[bust_ending(1), DEALER_BLACKJACK] - (chance - blackjack)
        judged[split, : DOUBLE + 1] = (returns[openings.node, : DOUBLE + 1] + bust[:, None])[split]

        legal = (self.legal[:, None] >> np.arange(len(TOKENS))[:, None] & 1).astype(bool)
        legal[:, STAND] |= self.legal == 0
        legal[split, SPLIT] = False
        # Hands that look the same play alike. A tie goes to the earlier play.
        looks = np.arange(len(legal)) if sees_suits else _looks(openings, graph, self.legal)
        weight = graph.likelihood[openings.node, None, None]
        bias = TIE * np.arange(len(TOKENS))[:, None] * chance[:, None]

        def choose() -> Ints:
            pooled = np.zeros_like(judged)
            np.add.at(pooled, looks, weight * (judged - bias))
            return np.array(np.where(legal, pooled[looks], -np.inf).argmax(axis=1), np.int8)

        made = np.take_along_axis(judged, choose()[:, None], axis=1)[:, 0]
        judged[:, DECLARE_1 : DECLARE_11 + 1] = made[openings.declared]
        on_split = self._splits_worth(
            values, Strategy(choose(), later, every_node), every_pair=True
        )
        judged[:, SPLIT] = on_split[self.hands.pair_value]
        return Strategy(choose(), later, every_node), np.where(legal, judged, -np.inf), returns

    def losses(self, strategy: Strategy, returns: Floats | None = None) -> Floats:
        """The house edge under a strategy, as the share of each column.

        `returns` are those of hitting and doubling under it, if they are known already.
        """
        if returns is None:
            returns = self.later.follow(self.splits, strategy.later[None], strategy.row)[0]
        return np.asarray(self._losses_in_play(strategy, returns) - self._by_blackjacks)

    def _losses_in_play(self, strategy: Strategy, returns: Floats) -> Floats:
        values, dealt = self._play_values(returns), self.openings.of(0)
        values[:, SPLIT] = self._splits_worth(values, strategy)[self.hands.pair_value]
        played = self.openings.weight[dealt] @ self._played(values, strategy)[dealt]
        return np.asarray(-played - self._on_deal)

    def _play_values(self, returns: Floats) -> Floats:
        values = self._values.copy()
        values[:, _DRAWING] += returns
        return values

    def _played(self, values: Floats, strategy: Strategy) -> Floats:
        opening = after_declaring(self.openings, strategy.first)
        return np.asarray(values[opening, strategy.first[opening, _EACH_COLUMN], _EACH_COLUMN])

    def _splits_worth(self, values: Floats, strategy: Strategy, every_pair: bool = False) -> Floats:
        """[value - 1, column]: the value of splitting, for the pairs that the strategy splits."""
        played = self.openings.weight[:, None] * self._played(values, strategy)
        halves = np.add.reduceat(played, self.openings.start[1:-1])
        return np.asarray(halves + self._on_split + self._all_bust.gain(strategy, every_pair))


def _looks(openings: Openings, graph: Graph, legal: Ints) -> Ints:
    """[opening]: the first opening that a player who sees no suits cannot tell from it."""
    seen = np.array(
        [
            openings.split,
            graph.cards[openings.node],
            graph.holding[openings.node],
            legal.any(axis=1),
        ]
    )
    _, first, same = np.unique(seen, axis=1, return_index=True, return_inverse=True)
    return np.asarray(first[same.ravel()])
