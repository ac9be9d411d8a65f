"""What each ending is paid against each result of the dealer's, and why.

Outside the referee, this is the only statement of the payouts.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from pagador.compiled.dealer import DEALER_BLACKJACK
from pagador.compiled.states import Ending, HandStates, How
from pagador.rules.model import Rules
from pagador.rules.prizes import Bonus

# The table's columns are the dealer's results. DEALER_BLACKJACK is for a round of one hand; after
# a split, a dealer blackjack has one of these two columns instead.
SPLIT_HAND_LEFT, SPLIT_ALL_BUST = 8, 9

_TAKES = "dealer_blackjack_takes"


class Payout(NamedTuple):
    net: Fraction | int  # in first bets
    reason: str  # as the referee names it
    rule: str  # the line, topic or bonus that it rests on


class Charge(NamedTuple):
    """What a dealer blackjack costs a split round, apart from its hands' own cells."""

    payout: Payout
    on_bust: bool  # it is shown on the first hand that has, or has not, bust; else on the first


@dataclass(frozen=True, eq=False)
class Settlement:
    cells: tuple[tuple[Payout, ...], ...]  # [ending][column]
    busts: tuple[bool, ...]  # [ending]
    charges: dict[int, Charge]  # by column, where there is one
    extras: tuple[Payout, ...]  # [bonus]: what it pays, if it is an `extra`

    def settle(self, endings: Sequence[int], dealer: int) -> list[Payout]:
        """What each hand of a seat is paid, extras aside."""
        busts = [self.busts[ending] for ending in endings]
        if dealer == DEALER_BLACKJACK and len(endings) > 1:
            dealer = SPLIT_ALL_BUST if all(busts) else SPLIT_HAND_LEFT
        payouts = [self.cells[ending][dealer] for ending in endings]
        if charge := self.charges.get(dealer):
            hand = busts.index(charge.on_bust) if charge.on_bust in busts else 0
            payouts[hand] = charge.payout._replace(net=payouts[hand].net + charge.payout.net)
        return payouts

    def charge(self, column: int) -> Fraction | int:
        return self.charges[column].payout.net if column in self.charges else 0


class PayLines(NamedTuple):
    """The lines that decide the payouts; the many games that agree on them share a table."""

    dealer_blackjack_takes: str
    blackjack_pays: Fraction
    blackjack_tie_pays: Fraction
    ties: str
    dealer_22: str
    early_surrender: bool

    @classmethod
    def of(cls, rules: Rules) -> "PayLines":
        early = rules.surrender.startswith("early")
        return cls._make([*(getattr(rules, name) for name in cls._fields[:-1]), early])


@lru_cache(maxsize=256)
def compile_settlement(states: HandStates, lines: PayLines) -> Settlement:
    bonuses, takes = states.tracking.bonuses, lines.dealer_blackjack_takes
    cells = tuple(
        (
            *_against_totals(it, lines, bonuses),
            _alone_against_blackjack(it, lines, bonuses),
            *(_raised_against_blackjack(it, takes, all_bust) for all_bust in (False, True)),
        )
        for it in states.endings
    )
    columns = {SPLIT_HAND_LEFT: _charge(takes, False), SPLIT_ALL_BUST: _charge(takes, True)}
    return Settlement(
        cells=cells,
        busts=tuple(ending.how == How.BUST for ending in states.endings),
        charges={column: charge for column, charge in columns.items() if charge},
        extras=tuple(Payout(bonus.pays, "bonus_extra", bonus.key) for bonus in bonuses),
    )


def _against_totals(hand: Ending, lines: PayLines, bonuses: Sequence[Bonus]) -> list[Payout]:
    """Against each result of a dealer who has no blackjack: 17 to 21, then 22, then any more."""
    if hand.how != How.STOOD:
        return [_whatever_the_total(hand, lines, bonuses)] * DEALER_BLACKJACK
    higher = _win(hand, Payout(hand.bets, "higher", "win_pays"), bonuses)
    lower, tie = Payout(-hand.bets, "lower", "win_pays"), Payout(0, "push", "tie_pushes")
    if lines.ties == "lose":
        tie = Payout(-hand.bets, "tie_lost", "ties")
    bust = _win(hand, Payout(hand.bets, "dealer_bust", "win_pays"), bonuses)
    on_22 = Payout(0, "dealer_22", "dealer_22") if lines.dealer_22 == "pushes" else bust
    leads = (hand.total - total for total in range(17, 22))
    return [*(higher if lead > 0 else lower if lead else tie for lead in leads), on_22, bust]


def _whatever_the_total(hand: Ending, lines: PayLines, bonuses: Sequence[Bonus]) -> Payout:
    """For a hand that did not stand."""
    match hand.how:
        case How.BUST:
            return Payout(-hand.bets, "bust", "bust_loses")
        case How.SURRENDERED:
            return Payout(Fraction(-hand.bets, 2), "surrendered", "surrender")
        case How.EVEN_MONEY:
            return Payout(1, "even_money", "even_money")
    return _win(hand, Payout(lines.blackjack_pays, "blackjack", "blackjack_pays"), bonuses)


def _win(hand: Ending, usual: Payout, bonuses: Sequence[Bonus]) -> Payout:
    if hand.bonus is None:
        return usual
    return Payout(hand.bets * bonuses[hand.bonus].pays, "bonus", bonuses[hand.bonus].key)


def _alone_against_blackjack(hand: Ending, lines: PayLines, bonuses: Sequence[Bonus]) -> Payout:
    if hand.how == How.BLACKJACK:
        return Payout(lines.blackjack_tie_pays, "blackjack_tie", "blackjack_tie_pays")
    holds = {How.EVEN_MONEY: True, How.WON: hand.as_dealt, How.SURRENDERED: lines.early_surrender}
    if holds.get(hand.how) or (hand.how == How.BUST and hand.bets == 1):
        return _whatever_the_total(hand, lines, bonuses)
    if hand.bets == 2:
        bust, takes = hand.how == How.BUST, lines.dealer_blackjack_takes
        charge = _charge(takes, bust)
        return charge.payout if charge else _raised_against_blackjack(hand, takes, bust)
    if hand.how == How.SURRENDERED:
        return Payout(-1, "surrender_too_late", "surrender")
    return Payout(-1, "dealer_blackjack", "win_pays")


def _raised_against_blackjack(hand: Ending, takes: str, all_bust: bool) -> Payout:
    """A hand's own loss once its seat has doubled or split, before any charge."""
    bust = hand.how == How.BUST
    if not _charge(takes, all_bust) or (bust and takes == "busted_plus_one"):
        return Payout(-hand.bets, "bust" if bust else "dealer_blackjack", _TAKES)
    return Payout(0, "returned", _TAKES)


@cache
def _charge(takes: str, all_bust: bool) -> Charge | None:
    if takes == "all" or (all_bust and takes != "original"):
        return None
    if takes == "busted_plus_one":
        return Charge(Payout(-1, "one_bet_more", _TAKES), on_bust=False)
    # A busted hand, which had lost already, is the one to pay.
    return Charge(Payout(-1, "original_bet_only", _TAKES), on_bust=True)
