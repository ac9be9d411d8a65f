"""The hands with which the drill asks each cell of a chart, and how often a round meets them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from heapq import nlargest
from typing import Any, NamedTuple

import numpy as np

from pagador.charts.following import game_for
from pagador.charts.model import Chart
from pagador.compiled.deck import VALUES
from pagador.compiled.game import Game
from pagador.compiled.plays import DECLARE_1, DECLARE_11, DOUBLE, HIT, SPLIT, TOKENS
from pagador.compiled.states import NEW_HAND, NEW_SPLIT_HAND
from pagador.exact.arrays import Floats
from pagador.rules.model import Rules
from pagador.site.tools.game import card_code, packed_chart

EVERY_HAND_UP_TO = 3  # cards. Beyond, only one hand of each holding draws on
HANDS_PER_CELL = 6
# A reader who leaves the chart can miss a cell that it never leads to, so those need hands too.
_OFF_CHART = 1e-4


class _Card(NamedTuple):
    code: str
    value: int
    kind: int
    share: float


class _Hand(NamedTuple):
    cards: tuple[_Card, ...]
    state: int
    declared: str | None = None
    split: bool = False
    room: bool = True
    doubled: int = 0  # on how many cards


def drill_cells(rules: Rules, chart: Chart) -> dict[str, Any]:
    """By ROW:UPCARD: its rough chance in a round, and the likeliest hands that it decides."""
    game = game_for(chart, rules)
    found = defaultdict[str, list[tuple[float, _Hand]]](list)
    for cell, hand, chance in _Walk(game, chart).decisions():
        found[cell].append((chance, hand))
    return {cell: _summary(hands) for cell, hands in found.items()}


def _summary(hands: list[tuple[float, _Hand]]) -> dict[str, Any]:
    return {
        "chance": _rough(sum(chance for chance, _ in hands)),
        "hands": [
            [_rough(chance), "".join(card.code for card in hand.cards), *hand[2:]]
            for chance, hand in nlargest(HANDS_PER_CELL, hands, key=lambda it: it[0])
        ],
    }


def _rough(chance: float) -> float:
    return float(f"{chance:.2g}")


class _Walk:
    """Short hands, with their chances against every upcard. Cards come as in the full shoe."""

    def __init__(self, game: Game, chart: Chart) -> None:
        self._game, self._shoe, self._choices = game, game.shoe, cache(self._choices_at)
        self._advice = packed_chart(game, chart)["plays"]
        self._cards = [_stand_ins(game, place) for place in range(4)]
        self._drawn_from: set[int] = set()

    def decisions(self) -> Iterator[tuple[str, _Hand, float]]:
        game = self._game
        pending = [(_Hand((), NEW_HAND), np.array(self._shoe) / sum(self._shoe))]
        for hand, chances in pending:
            if game.hands.holdings[game.hands.holding[hand.state]].owed_card:
                pending += self._drawing(hand, chances)
                continue
            cells, onward = self._choices(hand.state, hand.room)
            for cell, chance in zip(cells, chances.tolist(), strict=True):
                if cell:
                    yield cell, hand, chance
            for play, followed in onward.items():
                pending += self._making(play, hand, chances * followed)

    def _choices_at(self, state: int, room: bool) -> tuple[list[str | None], dict[int, Floats]]:
        """By column: the cell that decides, if any; and how far each play is followed."""
        game = self._game
        masks = (game.plays[state] & ~np.uint8((not room) << SPLIT)).tolist()
        if not any(masks):
            return [None] * len(masks), {}
        advice = [it[room] for it in self._advice[game.hands.holding[state]]]
        cells = [
            f"{row}:{upcard}" if row and mask.bit_count() > 1 else None
            for upcard, (row, _), mask in zip(game.upcards, advice, masks, strict=True)
        ]
        return cells, {
            play: np.array([1 if it[1] == TOKENS[play] else _OFF_CHART for it in advice])
            for play in (HIT, DOUBLE, SPLIT, DECLARE_1, DECLARE_11)
            if masks[0] >> play & 1
        }

    def _making(self, play: int, hand: _Hand, chances: Floats) -> Iterator[tuple[_Hand, Floats]]:
        hands, most = self._game.hands, self._game.max_hands
        after = int(hands.after_play[hand.state, play])
        if play == HIT:
            yield from self._drawing(hand, chances)
        elif play == DOUBLE:
            if self._game.plays[hands.after_card[after]].any():
                yield hand._replace(state=after, doubled=len(hand.cards)), chances
        elif play != SPLIT:
            yield hand._replace(state=after, declared=TOKENS[play]), chances
        elif not hand.split:
            state = int(hands.after_card[NEW_SPLIT_HAND, hand.cards[0].kind])
            yield _Hand(hand.cards[:1], state, split=True, room=most != 2), 2 * chances
        elif most:  # the same pair again, once the seat is full
            yield hand._replace(room=False), chances * _OFF_CHART

    def _drawing(self, hand: _Hand, chances: Floats) -> Iterator[tuple[_Hand, Floats]]:
        held = [card.value for card in hand.cards]
        if len(held) >= EVERY_HAND_UP_TO:
            holding = int(self._game.hands.holding[hand.state])
            if holding in self._drawn_from:
                return
            self._drawn_from.add(holding)
        for card in self._cards[len(held) % 4]:
            second = len(held) == 1 and not hand.split
            # The dealer's upcard may need one more of this value.
            spent = self._game.decks and held.count(card.value) + 2 > self._shoe[card.value - 1]
            if spent or (second and card.value > held[0]):
                continue
            orders = 2 if second and card.value < held[0] else 1
            state = int(self._game.hands.after_card[hand.state, card.kind])
            yield (
                _Hand((*hand.cards, card), state, *hand[2:]),
                chances * (orders * card.share),
            )


def _stand_ins(game: Game, suit: int) -> list[_Card]:
    """A card of each value. Where the game tells tens apart, there are two of those."""
    kinds = {card: kind for kind, cards in enumerate(game.deck.kinds) for card in cards}
    cards = []
    for value in VALUES:
        suited = [card for card in kinds if card.value == value][suit::4]
        unlike = list({kinds[card]: card for card in suited}.values())[-2:]
        share = game.shoe[value - 1] / sum(game.shoe) / len(unlike)
        cards += [_Card(card_code(card), value, kinds[card], share) for card in unlike]
    return cards
