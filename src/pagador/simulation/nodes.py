"""A game's states and a chart, folded into one table that takes a hand from card to card.

The chart leaves nothing to decide, so a hand is either waiting for a card or finished. Each such
position is a node, and `after[node + card]` is the next one, with any declaration, double or
surrender already made. A node is a number and some flags.

A counter has a chart for each level of the count. A player's row then has a part for each, since
the level that decides is known only when the card is seen.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from pagador.charts.following import NO_PLAY, compile_chart
from pagador.charts.model import Chart
from pagador.compiled.dealer import DEALER_BLACKJACK, DRAWS
from pagador.compiled.game import Game
from pagador.compiled.plays import EVEN_MONEY, HIT, SPLIT, STAND, SURRENDER
from pagador.compiled.states import NEW_SPLIT_HAND
from pagador.machine import aligned
from pagador.simulation.finishes import UNFINISHED, Finishes

# With no flag, a node is a player's finish or the dealer's result. A finish also carries, from
# this bit on, what it needs of the dealer's hand.
NEEDS_BIT = 26
NUMBER = (1 << NEEDS_BIT) - 1
WAITING_BIT = 28
WAITING = 1 << WAITING_BIT  # the number is where its row starts in `after`
# The rest are the few that the kernel must stop for.
SPLIT_FINISHED = WAITING << 1  # a finish, after which the seat may have another hand to play
PAIR = WAITING << 2  # it is split if there is room. If not, it is the node without this flag
EXTRA = WAITING << 3  # the number is a row of `extras`: a finish to put aside, and the node

NO_BLACKJACK = 0  # stands for the result of a dealer who had no need to finish


class Nodes:
    """Numbers each node when it is first met. A card is a kind of the shoe's."""

    def __init__(
        self, game: Game, charts: Sequence[Chart], kinds: Sequence[int], width: int
    ) -> None:
        """`kinds` gives each card's kind in the game, which may tell fewer apart than the shoe."""
        self._game, self._hands = game, game.hands
        self._padding = [UNFINISHED] * (width - len(kinds))
        self._plays = [compile_chart(chart, game) for chart in charts]
        self._after_card: list[list[int]] = game.hands.after_card[:, kinds].tolist()
        values = [game.deck.values[kind] - 1 for kind in kinds]
        self._dealer_after_card: list[list[int]] = game.dealer.after_card[:, values].tolist()
        self._rows: dict[tuple[int, ...], int] = {}
        self._length = 0  # of all the rows
        self._extras: dict[tuple[int, int], int] = {}
        self.finishes = Finishes(game)
        self.dealt, self.dealer = cache(self._dealt), cache(self._dealer)
        self._played, self._drawing = cache(self._play), cache(self._draw)

    def after(self) -> NDArray[np.uint32]:
        table = aligned(np.uint32, self._length)
        table[:] = np.fromiter(chain.from_iterable(self._rows), np.uint32)
        return table

    def extras(self) -> NDArray[np.uint32]:
        return np.array(list(self._extras), np.uint32).reshape(-1, 2)

    def halves(self, column: int) -> list[int]:
        """A hand of a split, by its first card."""
        return [self.dealt(state, column, True, 0) for state in self._after_card[NEW_SPLIT_HAND]]

    def before_peek(self, state: int, column: int, level: int) -> int:
        """Two cards against a blackjack that a peek is about to find."""
        play = self._plays[level][state, column, 1]
        in_time = play == EVEN_MONEY or (play == SURRENDER and self._game.early_surrender)
        last = self._hands.after_play[state, play] if in_time else state
        return self._with_extras(state, self._finished(last, False))

    def takes_even_money(self, state: int, column: int, level: int) -> bool:
        return bool(self._plays[level][state, column, 1] == EVEN_MONEY)

    def with_a_card(self, node: int) -> int:
        """The same two cards, but sure to draw a third, if only for a side bet."""
        if node & EXTRA:
            finish, node = list(self._extras)[node & NUMBER]
            return self._extra(finish, self.with_a_card(node))
        return node if node >= WAITING else self._waiting([node] * len(self._after_card[0]))

    def dealer_check(self, state: int) -> int:
        """A dealer's hand that goes only as far as it takes to know if it is a blackjack."""
        results = self._game.dealer.result[self._dealer_after_card[state]].tolist()
        if self._game.dealer.result[state] != DRAWS or DEALER_BLACKJACK not in results:
            return self.dealer_stop(state)
        return self._waiting(NO_BLACKJACK if result == DRAWS else result for result in results)

    def dealer_stop(self, state: int) -> int:
        result = int(self._game.dealer.result[state])
        return NO_BLACKJACK if result == DRAWS else result

    def _dealer(self, state: int) -> int:
        if self._game.dealer.result[state] != DRAWS:
            return self.dealer_stop(state)
        return self._waiting(map(self.dealer, self._dealer_after_card[state]))

    def _dealt(self, state: int, column: int, split: bool, level: int) -> int:
        """A player's hand that has just got a card."""
        return self._with_extras(state, self._played(state, column, split, True, level))

    def _play(self, state: int, column: int, split: bool, room: bool, level: int) -> int:
        """A player's hand, once the chart has made every play that takes no card."""
        hands, play = self._hands, int(self._plays[level][state, column, int(room)])
        if play == SPLIT:
            return PAIR | self._played(state, column, split, False, level)
        if play == HIT or hands.holdings[hands.holding[state]].owed_card:
            return self._drawing(state, column, split)
        if play in (STAND, NO_PLAY):
            return self._finished(state, split)
        return self._played(int(hands.after_play[state, play]), column, split, True, level)

    def _draw(self, state: int, column: int, split: bool) -> int:
        states, levels = self._after_card[state], range(len(self._plays))
        return self._waiting(
            *([self.dealt(it, column, split, level) for it in states] for level in levels)
        )

    def _finished(self, state: int, split: bool) -> int:
        finish = self.finishes.of_hand(int(self._hands.ending[state]), split)
        return SPLIT_FINISHED * split | self.finishes.needs[finish] << NEEDS_BIT | finish

    def _with_extras(self, state: int, node: int) -> int:
        earned = self._hands.extras[state]
        return self._extra(self.finishes.of_extras(earned), node) if earned else node

    def _extra(self, finish: int, node: int) -> int:
        return EXTRA | self._extras.setdefault((finish, node), len(self._extras))

    def _waiting(self, *after_each_card: Iterable[int]) -> int:
        """Hands with the same future share a node, which keeps the table in the fastest cache."""
        row = tuple(node for part in after_each_card for node in (*part, *self._padding))
        if row not in self._rows:
            self._rows[row] = self._length
            self._length += len(row)
        return WAITING | self._rows[row]
