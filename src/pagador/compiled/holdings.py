"""What the rules of play need to know of a hand, bonuses aside."""

from enum import IntEnum
from functools import cache
from typing import NamedTuple

from pagador.compiled.deck import ACE, VALUES

BUST_TOTAL = 22


class Origin(IntEnum):
    DEALT = 0
    SPLIT = 1
    SPLIT_ACE = 2


class Stage(IntEnum):
    UNDOUBLED = 0
    DOUBLING = 1  # it has doubled, and is owed its card
    DOUBLED = 2


_DOUBLING = Stage.DOUBLING  # a member is slow to look up in its class


class Holding(NamedTuple):
    total: int  # BUST_TOTAL for any bust
    soft: bool  # an ace counts 11 and can still drop to 1
    cards: int  # counted only as far as the game needs, so the largest means "or more"
    origin: Origin = Origin.DEALT  # forgotten after two cards, unless a rule needs it
    pair: int = 0  # the value of a pair. For one card, a number that only its like shares
    stage: Stage = Stage.UNDOUBLED

    @property
    def bust(self) -> bool:
        return self.total == BUST_TOTAL

    @property
    def bets(self) -> int:
        return 2 if self.stage else 1

    @property
    def opening(self) -> bool:
        """Whether it has two cards and has not doubled. It may have been split."""
        return self.cards == 2 and not self.stage

    @property
    def as_dealt(self) -> bool:
        return self.cards == 2 and not self.stage and not self.origin

    @property
    def blackjack(self) -> bool:
        return self.total == 21 and self.as_dealt

    @property
    def owed_card(self) -> bool:
        return self.cards < 2 or self.stage == _DOUBLING


def add_card(total: int, soft: bool, value: int) -> tuple[int, bool]:
    """The total with one more card, and whether it is soft."""
    hard = total - 10 * soft + value
    soft = (soft or value == ACE) and hard <= 11
    return hard + 10 * soft, soft


@cache
def after_each_value(total: int, soft: bool) -> tuple[tuple[int, bool], ...]:
    """`add_card` for each value, from the ace."""
    return tuple([add_card(total, soft, value) for value in VALUES])
