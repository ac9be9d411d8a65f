"""Every state that a player's hand can be in, and where each card and play takes it.

The states are generated for each game, so nothing is tracked that none of its rules needs.
"""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pagador.compiled import bonuses as progress
from pagador.compiled.deck import ACE, TEN, Deck
from pagador.compiled.holdings import BUST_TOTAL, Holding, Origin, Stage, after_each_value
from pagador.compiled.plays import DECLARE_1, DECLARE_11, DOUBLE, EVEN_MONEY, SURRENDER, TOKENS
from pagador.rules.cards import Card
from pagador.rules.patterns import RANKS
from pagador.rules.prizes import Bonus

NEW_HAND, NEW_SPLIT_HAND = 0, 1  # the two states without cards


class Tracking(NamedTuple):
    """What a game's states must tell apart."""

    deck: Deck
    bonuses: tuple[Bonus, ...]
    cards: int  # they are counted up to this many
    plays_by_cards: bool  # a rule makes the best play depend on their number
    pairs_by_rank: bool
    declares: bool
    doubles_late: bool  # on more than two cards
    doubles_ace_as_one: bool
    draws_doubled: bool
    surrenders_late: bool  # on more than two cards, or doubled


class How(IntEnum):
    STOOD = 0
    BUST = 1
    BLACKJACK = 2
    WON = 3  # by a bonus
    SURRENDERED = 4
    EVEN_MONEY = 5


class Ending(NamedTuple):
    """All that the settlement needs to know of a finished hand."""

    how: How
    bets: int = 1
    total: int = 0  # of a hand that stood; 16 for any below 17
    bonus: int | None = None  # the one that pays it, if it wins
    as_dealt: bool = False  # it won or surrendered on the two cards first dealt


class _State(NamedTuple):
    holding: Holding
    prospects: progress.Prospects = ()
    prize: int | None = None
    extras: tuple[int, ...] = ()
    over: How | None = None  # set by a play or a bonus that ends the hand


@dataclass(frozen=True, eq=False)
class HandStates:
    """Tables by state. A card or a play that cannot come leaves the state as it is.

    To split, deal each of the pair's cards to NEW_SPLIT_HAND.
    """

    tracking: Tracking
    holdings: tuple[Holding, ...]  # a hand's declarations and doubles come after it
    holding: NDArray[np.int32]  # [state]: which of those it has
    after_card: NDArray[np.int32]  # [state, kind of card]
    after_play: NDArray[np.int32]  # [state, play]; to hit or to stand changes nothing
    over: NDArray[np.bool_]  # [state]: a play or a bonus has ended it
    endings: tuple[Ending, ...]
    ending: NDArray[np.int32]  # [state]: which of those it has if it stops here
    extras: tuple[tuple[int, ...], ...]  # [state]: the bonuses paid on drawing a card into it


@lru_cache(maxsize=32)
def compile_states(tracking: Tracking) -> HandStates:
    states = _States(tracking)
    after_card: list[int] = []
    played: list[tuple[int, int, int]] = []
    for number, state in enumerate(states.found):
        after_card += states.after_cards(state) or [number] * len(tracking.deck.kinds)
        for play, after in states.after_plays(state).items():
            played.append((number, play, states.number(after)))
    after_play = np.arange(len(states.found), dtype=np.int32)[:, None].repeat(len(TOKENS), axis=1)
    before, plays, afterwards = zip(*played, strict=True)
    after_play[before, plays] = afterwards

    holdings = sorted(
        {state.holding for state in states.found},
        key=lambda it: (it.stage == Stage.DOUBLING, not it.soft, it),
    )
    places = {holding: place for place, holding in enumerate(holdings)}
    endings = {Ending(How.BUST, bets): bets - 1 for bets in (1, 2)}
    ending = [endings.setdefault(_ending(state), len(endings)) for state in states.found]
    return HandStates(
        tracking=tracking,
        holdings=tuple(holdings),
        holding=np.array([places[state.holding] for state in states.found], np.int32),
        after_card=np.array(after_card, np.int32).reshape(len(after_play), -1),
        after_play=after_play,
        over=np.array([state.over is not None for state in states.found]),
        endings=tuple(endings),
        ending=np.array(ending, np.int32),
        extras=tuple(state.extras for state in states.found),
    )


def bust_ending(bets: int) -> int:
    """The place in every game's endings of a bust with that stake."""
    return bets - 1


def _ending(state: _State) -> Ending:
    hand = state.holding
    if state.over is not None:
        return Ending(state.over, hand.bets, bonus=state.prize, as_dealt=hand.as_dealt)
    if hand.bust:
        return Ending(How.BUST, hand.bets)
    if hand.blackjack:
        return Ending(How.BLACKJACK, bonus=state.prize)
    return Ending(How.STOOD, hand.bets, max(hand.total, 16), state.prize)


class _States:
    """Numbers the states as they are found. `found` grows while it is walked."""

    def __init__(self, tracking: Tracking) -> None:
        self._tracking, self._bonuses = tracking, tracking.bonuses
        self._cards = [cards[0] for cards in tracking.deck.kinds]
        self._looks = [(card.value, self._likeness(card)) for card in self._cards]
        self._keeps_origin = tracking.doubles_late or tracking.surrenders_late
        self._numbers: dict[_State, int] = {}
        self.found: list[_State] = []
        # Most steps are asked for many times over, by states that differ in something else.
        self._drawing = cache(self._drawing_from)
        self._advanced = cache(self._with_each_card)
        self._arrival = cache(self._checked)
        for origin in (Origin.DEALT, Origin.SPLIT):
            prospects = progress.at_start(self._bonuses, split=origin == Origin.SPLIT)
            self.number(_State(Holding(0, False, 0, origin), prospects))

    def number(self, state: _State) -> int:
        number = self._numbers.setdefault(state, len(self.found))
        if number == len(self.found):
            self.found.append(state)
        return number

    def after_cards(self, state: _State) -> list[int] | None:
        hand = state.holding
        if state.over is not None or (hand.total >= 21 and not hand.owed_card):
            return None
        if hand.stage == Stage.DOUBLED and not self._tracking.draws_doubled:
            return None
        if hand.cards >= 2:
            cards = min(hand.cards, self._tracking.cards - 1)
            stage = Stage.DOUBLED if hand.stage else Stage.UNDOUBLED
            hand = Holding(hand.total, hand.soft, cards, self._origin(hand), 0, stage)
        return self._drawing(hand, state.prospects)

    def after_plays(self, state: _State) -> dict[int, _State]:
        hand, tracking = state.holding, self._tracking
        if state.over is not None or hand.owed_card or hand.bust:
            return {}
        if hand.blackjack:
            return {EVEN_MONEY: _State(hand, over=How.EVEN_MONEY)}
        plays = {}
        if tracking.declares and hand.opening and hand.soft:
            for play, value in ((DECLARE_1, 1), (DECLARE_11, 11)):
                declared = Holding(hand.total - 11 + value, False, 2, hand.origin)
                plays[play] = _State(declared, state.prospects, state.prize)
        if hand.total == 21:
            return plays
        if hand.opening or (tracking.doubles_late and not hand.stage):
            as_one = hand.soft and tracking.doubles_ace_as_one
            counts = hand.total - 10 * as_one, hand.soft and not as_one, hand.cards
            doubling = Holding(*counts, self._origin(hand), 0, Stage.DOUBLING)
            prospects = state.prospects and progress.on_doubling(self._bonuses, state.prospects)
            plays[DOUBLE] = _State(doubling, prospects)
        if hand.as_dealt or (tracking.surrenders_late and not hand.origin):
            given_up = Holding(hand.total, hand.soft, min(hand.cards, 3), stage=hand.stage)
            plays[SURRENDER] = _State(given_up, over=How.SURRENDERED)
        return plays

    def _origin(self, hand: Holding) -> Origin:
        return hand.origin if self._keeps_origin else Origin.DEALT

    def _drawing_from(self, hand: Holding, prospects: progress.Prospects) -> list[int]:
        total, soft, cards, origin, first, stage = hand
        counts, states = after_each_value(total, soft), []
        for (value, like), advanced in zip(self._looks, self._advanced(prospects), strict=True):
            pair, came_from = 0, origin
            if cards == 0:
                pair = like
                came_from = Origin.SPLIT_ACE if origin and value == ACE else origin
            elif cards == 1 and first == like:
                pair = value
            states.append(
                self._arrival(counts[value - 1], cards + 1, came_from, pair, stage, advanced)
            )
        return states

    def _likeness(self, card: Card) -> int:
        by_rank = self._tracking.pairs_by_rank and card.value == TEN
        return RANKS.index(card.rank) + 1 if by_rank else card.value

    def _with_each_card(self, prospects: progress.Prospects) -> list[progress.Prospects]:
        return [progress.with_card(self._bonuses, prospects, card) for card in self._cards]

    def _checked(
        self,
        counts: tuple[int, bool],
        cards: int,
        origin: Origin,
        pair: int,
        stage: Stage,
        prospects: progress.Prospects,
    ) -> int:
        total, soft = counts
        if total > 21:
            return self.number(_State(Holding(BUST_TOTAL, False, 3, stage=stage)))
        hand = Holding(total, soft, cards, origin, pair, stage)
        if not prospects:
            return self.number(_State(hand))
        prospects, prize, extras = progress.check(self._bonuses, prospects, cards, total)
        if prize is not None and self._bonuses[prize].kind == "wins":
            return self.number(_State(hand, (), prize, extras, How.WON))
        done = (total == 21 and cards > 2) or (stage and not self._tracking.draws_doubled)
        return self.number(_State(hand, () if done else prospects, prize, extras))
