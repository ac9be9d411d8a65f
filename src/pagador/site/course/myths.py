"""The figures that answer what players believe about their neighbours and about streaks."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple, TypeAlias

from pagador.compiled.dealer import DEALER_22, DEALER_BUST, DRAWS, compile_dealer
from pagador.compiled.deck import VALUES, compile_deck
from pagador.rules.model import Rules

# The dealer's state if the neighbour stands, the state if they hit, and the cards that are left.
_Course: TypeAlias = tuple[int, int, tuple[int, ...]]


class TakenCard(NamedTuple):
    """Over every order of the shoe: does the dealer bust, without and with a neighbour's hit?"""

    neither: float
    spoils: float  # the dealer would have bust, and after the hit does not
    saves: float  # the dealer busts only because of the hit
    both: float


def taken_card(rules: Rules, upcard: int, seen: tuple[int, ...]) -> TakenCard:
    """Each order is dealt both ways at once. `seen` has the values of the players' cards."""
    removed = rules.decks != "infinite"
    deck = compile_deck(rules.deck == "spanish", sees_ranks=False, sees_suits=False).by_value
    shoe = tuple(
        count * int(rules.decks) - (upcard, *seen).count(value) if removed else count
        for value, count in zip(VALUES, deck, strict=True)
    )
    hits_soft_17, hole_card = rules.dealer_soft_17 == "hit", rules.hole_card != "none"
    return _taken_card(shoe, removed, hits_soft_17, hole_card, upcard)


@cache  # most rulebooks have one of a few shoes
def _taken_card(
    shoe: tuple[int, ...], removed: bool, hits_soft_17: bool, hole_card: bool, upcard: int
) -> TakenCard:
    dealer = compile_dealer(hits_soft_17)
    after, result = dealer.after_card.tolist(), dealer.result.tolist()

    def dealt(courses: dict[_Course, float], to_neighbour: bool = False) -> dict[_Course, float]:
        following: dict[_Course, float] = defaultdict(float)
        for (stood, hit, left), chance in courses.items():
            size = sum(left)
            for card, count in enumerate(left):
                rest = (*left[:card], count - removed, *left[card + 1 :])
                course = after[stood][card], hit if to_neighbour else after[hit][card], rest
                if count:
                    following[course] += chance * count / size
        return following

    start = after[0][upcard - 1]
    courses = {(start, start, shoe): 1.0}
    if hole_card:
        courses = dealt(courses)
    courses = dealt(courses, to_neighbour=True)
    chances = [0.0] * 4
    while courses := dealt(courses):
        for course in [it for it in courses if DRAWS not in (result[it[0]], result[it[1]])]:
            stood, hit = (result[state] in (DEALER_22, DEALER_BUST) for state in course[:2])
            chances[stood + 2 * hit] += courses.pop(course)
    return TakenCard(*chances)


def losing_streak(lose_chance: float, length: int, rounds: int) -> float:
    """The chance that some `length` of so many rounds are lost one after another."""
    runs = [1.0] + [0.0] * (length - 1)  # by the losses in a row so far, while there is no streak
    for _ in range(rounds):
        runs = [sum(runs) * (1 - lose_chance), *(it * lose_chance for it in runs[:-1])]
    return 1 - sum(runs)
