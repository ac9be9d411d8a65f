"""The plays, and which of them a hand may make."""

from typing import NamedTuple

from pagador.compiled.deck import ACE
from pagador.compiled.holdings import Holding, Origin
from pagador.rules.combining import why_idle
from pagador.rules.model import Rules, barred_pairs

# In the order that settles a tie. A set of plays is a mask of `1 << play`.
STAND, HIT, DOUBLE, SURRENDER, SPLIT, DECLARE_1, DECLARE_11, EVEN_MONEY = range(8)
TOKENS = ("S", "H", "D", "R", "P", "1", "11", "E")

_DOUBLE_TOTALS = {"any": range(21), "9-11": (9, 10, 11), "10-11": (10, 11), "11": (11,), "none": ()}


class PlayLines(NamedTuple):
    """The lines that decide the legal plays; the many games that agree on them share a table."""

    must_hit_to: int
    double_on: str
    double_soft: str
    double_cards: str
    double_after_split: bool
    hit_after_double: bool
    no_split: str
    split_aces: str
    resplit_aces: bool
    surrender: str
    surrender_cards: str
    surrender_after_double: bool
    declare_ace: str
    even_money: bool
    splitting: bool

    @classmethod
    def of(cls, rules: Rules) -> "PlayLines":
        lines = cls._make(
            [*(getattr(rules, name) for name in cls._fields[:-1]), rules.max_hands != 1]
        )
        if lines.double_soft != "no" and why_idle(rules, "double_soft"):
            # Where any hand may double, its ace stays flexible.
            return lines._replace(double_soft="no")
        return lines


def legal_plays(hand: Holding, lines: PlayLines) -> int:
    """The mask of what a hand may do against some upcard; 0 if it has nothing to decide."""
    if hand.blackjack:
        return 1 << STAND | 1 << EVEN_MONEY if lines.even_money else 0
    if hand.owed_card or hand.bust or (hand.total == 21 and not hand.opening):
        return 0
    plays = _may_surrender(hand, lines) << SURRENDER | _may_split(hand, lines) << SPLIT
    if (hand.stage and not lines.hit_after_double) or (
        hand.origin == Origin.SPLIT_ACE and lines.split_aces == "one_card"
    ):
        return plays and plays | 1 << STAND
    asked = lines.declare_ace == "every_hand" or (lines.declare_ace != "no" and hand.as_dealt)
    if asked and hand.opening and hand.soft:
        return plays | 1 << DECLARE_1 | 1 << DECLARE_11
    if hand.total == 21:
        return 0
    may_stand = hand.total > lines.must_hit_to
    return plays | 1 << HIT | may_stand << STAND | _may_double(hand, lines) << DOUBLE


def closed_against(upcard: int, lines: PlayLines) -> int:
    """The mask of the plays that no hand may make against this upcard."""
    if upcard != ACE:
        return 1 << EVEN_MONEY
    return 1 << SURRENDER if lines.surrender == "early_not_ace" else 0


def _may_double(hand: Holding, lines: PlayLines) -> bool:
    if hand.stage or (hand.cards > 2 and lines.double_cards == "two"):
        return False
    if hand.origin == Origin.SPLIT_ACE or (hand.origin and not lines.double_after_split):
        return False
    as_one = hand.soft and lines.double_soft == "as_one"
    return hand.total - 10 * as_one in _DOUBLE_TOTALS[lines.double_on]


def _may_split(hand: Holding, lines: PlayLines) -> bool:
    if not hand.pair or not lines.splitting or hand.pair in barred_pairs(lines.no_split):
        return False
    aces_may = lines.split_aces != "none" and (hand.as_dealt or lines.resplit_aces)
    return hand.pair != ACE or aces_may


def _may_surrender(hand: Holding, lines: PlayLines) -> bool:
    if lines.surrender == "none" or hand.origin != Origin.DEALT:
        return False
    if hand.stage:
        return lines.surrender_after_double
    return hand.cards == 2 or lines.surrender_cards == "any"
