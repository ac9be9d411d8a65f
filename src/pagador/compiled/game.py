"""A game compiled into small tables: the only input of both engines and of the browser's table."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pagador.compiled.bonuses import cards_to_count
from pagador.compiled.dealer import DealerStates, compile_dealer
from pagador.compiled.deck import ACE, VALUES, Deck, compile_deck
from pagador.compiled.plays import STAND, PlayLines, closed_against, legal_plays
from pagador.compiled.settlement import PayLines, Settlement, compile_settlement
from pagador.compiled.states import HandStates, Tracking, compile_states
from pagador.rules.model import Rules
from pagador.rules.prizes import SideBet

NO_UPCARD = 0


class Offer(NamedTuple):
    """The bet of the `side_bet` line: that a hand which starts with an ace becomes a blackjack."""

    on: Literal["player", "dealer"]  # whose hand that is
    held: int  # how many cards the player holds when it is offered
    needs_blackjack: bool  # in the player's own hand
    stake: Fraction = Fraction(1, 2)  # the most, in first bets
    pays: int = 2


@dataclass(frozen=True, eq=False)
class Game:
    """A column is what the player sees of the dealer: `upcards[column]`."""

    deck: Deck
    decks: int | None  # None if every draw has the same chances
    hands: HandStates
    # [state, column]: a mask, 0 if there is nothing to decide. SPLIT also needs room for a hand.
    plays: NDArray[np.uint8]
    max_hands: int | None  # None is no limit
    dealer: DealerStates
    upcards: tuple[int, ...]  # the values 1 to 10, or NO_UPCARD alone
    hole_card: bool  # whether the dealer's second card is dealt before the players' turns
    # [column]: a dealer blackjack ends the round before any play, but for even money and an early
    # surrender. The hand is then settled as it stands.
    peeks: tuple[bool, ...]
    early_surrender: bool
    settlement: Settlement
    offer: Offer | None
    side_bets: tuple[SideBet, ...]
    double_face_down: bool
    burn_cards: int
    max_seats: int

    @property
    def shoe(self) -> tuple[int, ...]:
        """How many cards there are of each value; of one deck, if the shoe is infinite."""
        return tuple(count * (self.decks or 1) for count in self.deck.by_value)

    def column(self, upcard: int) -> int:
        """The column for a dealer's first card of this value."""
        return upcard - 1 if len(self.upcards) > 1 else 0


def compile_game(rules: Rules, cards: int = 0) -> Game:
    """`cards` makes the states count a hand's cards that far, for a chart that asks how many."""
    lines = PlayLines.of(rules)
    hands = compile_states(_tracking(rules, lines, cards))
    upcards = (NO_UPCARD,) if rules.hole_card == "both_hidden" else tuple(VALUES)
    peeked = {"peek": upcards, "both_hidden": upcards, "peek_ace": (ACE,)}.get(rules.hole_card, ())
    paying = PayLines.of(rules)
    return Game(
        deck=hands.tracking.deck,
        decks=None if rules.decks == "infinite" else rules.decks,
        hands=hands,
        plays=_plays_table(hands, lines, upcards),
        max_hands=None if rules.max_hands == "unlimited" else rules.max_hands,
        dealer=compile_dealer(rules.dealer_soft_17 == "hit"),
        upcards=upcards,
        hole_card=rules.hole_card != "none",
        peeks=tuple(upcard in peeked for upcard in upcards),
        early_surrender=paying.early_surrender,
        settlement=compile_settlement(hands, paying),
        offer=_offer(rules),
        side_bets=rules.side_bets,
        double_face_down=rules.double_card == "face_down",
        burn_cards=rules.burn_cards,
        max_seats=rules.max_seats,
    )


def _tracking(rules: Rules, lines: PlayLines, cards: int) -> Tracking:
    patterns = [bonus.pattern for bonus in rules.bonuses]
    by_rank = rules.split_on == "rank"
    counted = cards_to_count(rules.bonuses)
    # Only a surrender on the first two cards can come before a peek.
    early_only_on_two = lines.surrender_cards == "any" and lines.surrender.startswith("early")
    return Tracking(
        deck=compile_deck(
            spanish=rules.deck == "spanish",
            sees_ranks=by_rank or any(pattern.needs_ranks for pattern in patterns),
            sees_suits=any(pattern.needs_suits for pattern in patterns),
        ),
        bonuses=rules.bonuses,
        cards=max(cards, counted),
        plays_by_cards=counted > 3 or early_only_on_two,
        pairs_by_rank=by_rank,
        declares=lines.declare_ace != "no",
        doubles_late=lines.double_cards == "any",
        doubles_ace_as_one=lines.double_soft == "as_one",
        draws_doubled=lines.hit_after_double,
        surrenders_late=lines.surrender_cards == "any" or lines.surrender_after_double,
    )


@lru_cache(maxsize=1024)
def _plays_table(
    hands: HandStates, lines: PlayLines, upcards: tuple[int, ...]
) -> NDArray[np.uint8]:
    masks = [legal_plays(holding, lines) for holding in hands.holdings]
    by_state = np.array(masks, np.uint8)[hands.holding] * ~hands.over
    closed = np.array([closed_against(upcard, lines) for upcard in upcards], np.uint8)
    table: NDArray[np.uint8] = by_state[:, None] & ~closed
    table[table == 1 << STAND] = 0
    return table


def _offer(rules: Rules) -> Offer | None:
    if rules.side_bet == "challenge":
        return Offer("player", 1, False)
    if rules.side_bet == "none" or rules.hole_card == "both_hidden":
        return None
    return Offer("dealer", 1 + (rules.side_bet == "insurance"), rules.insurance_for == "blackjack")
