"""The engine's figures for one rulebook, under the names that a lesson calls them by."""

from collections.abc import Callable
from functools import cached_property
from typing import TypeVar, cast

from pagador.answers.games import edge_by_chart
from pagador.answers.hand import HandValues, hand
from pagador.answers.night import Night, night_of
from pagador.answers.outcomes import Outcomes, round_outcomes
from pagador.answers.readings import EdgeRange
from pagador.answers.side_bets import SideBet, blackjack_chances, side_bet
from pagador.charts.builtin import NAMES
from pagador.charts.model import Chart
from pagador.compiled.deck import compile_deck
from pagador.counting.outlook import Outlook, counting_outlook
from pagador.errors import InputError
from pagador.referee.hands import Hand
from pagador.rulebook.model import Rulebook
from pagador.rulebook.reader import with_lines
from pagador.rules.cards import Card
from pagador.site.context import Site
from pagador.site.course import myths
from pagador.site.course.doubts import doubtful_lines
from pagador.site.course.scene import BET
from pagador.site.formats import per_hundred
from pagador.site.store import stored

_Result = TypeVar("_Result")
_COSTLY = 0.0005  # a doubt that moves the edge by less is not worth a beginner's attention


def listed_rulebook(site: Site, name: str) -> Rulebook:
    if name not in site.rulebooks:
        raise InputError(f"{name!r} is none of the rulebooks: {', '.join(site.rulebooks)}")
    return site.rulebooks[name]


class Figures:
    """A `way` of playing is "dealer", "never-bust", or the id of the rulebook whose chart it is."""

    def __init__(self, site: Site, rulebook: Rulebook) -> None:
        self._site = site
        self._rulebook = rulebook
        self._results: dict[object, object] = {}

    @cached_property
    def edge(self) -> float:
        return self._site.analysis(self._rulebook).house_edge

    @cached_property
    def range(self) -> EdgeRange:
        return self._site.edge_range(self._rulebook)

    @cached_property
    def costly_doubts(self) -> list[str]:
        """The rules that we cannot vouch for and that move the edge, the costliest first."""
        swings = {it.line: it.swing for it in self.range.questions}
        swings |= {it.line: it.swing for it in (*self.range.choices, *self.range.second_hand)}
        costly = (line for line, swing in swings.items() if swing >= _COSTLY)
        return sorted(costly, key=lambda line: -swings[line])

    def edge_with(self, way: str) -> float:
        return self._stored(edge_by_chart, self._rulebook.rules, chart=self._chart(way))

    def edge_if(self, **lines: str) -> float:
        return self._site.analysis(with_lines(self._rulebook, **lines)).house_edge

    def both_bust(self, way: str | None = None) -> float:
        return self._outcomes(way).both_bust

    @cached_property
    def win_chance(self) -> float:
        return sum(chance for net, chance in self._outcomes().chances.items() if net > 0)

    @cached_property
    def lose_chance(self) -> float:
        return sum(chance for net, chance in self._outcomes().chances.items() if net < 0)

    @property
    def push_chance(self) -> float:
        return 1 - self.win_chance - self.lose_chance

    @property
    def hundred_rounds(self) -> dict[str, int]:
        """How many of a hundred rounds are `won`, `tied` and `lost`."""
        counts = per_hundred(self.win_chance, self.push_chance, self.lose_chance)
        return dict(zip(("won", "tied", "lost"), counts, strict=True))

    @property
    def blackjack_chance(self) -> float:
        return float(sum(blackjack_chances(self._rulebook)))

    @property
    def ten_chance(self) -> float:
        spanish = self._rulebook.rules.deck == "spanish"
        shoe = compile_deck(spanish, sees_ranks=False, sees_suits=False).by_value
        return shoe[-1] / sum(shoe)

    @cached_property
    def side(self) -> SideBet:
        """The rulebook's side bet or, where it has none, what insurance would be."""
        return side_bet(self._rulebook) or self.side_as("insurance")

    def side_as(self, kind: str) -> SideBet:
        if not (bet := side_bet(with_lines(self._rulebook, side_bet=kind))):
            raise InputError(f"{kind} is no side bet")
        return bet

    @cached_property
    def taken_card(self) -> myths.TakenCard:
        """When a neighbour hits 12 against a 6, beside a reader who stood on 18."""
        return stored(myths.taken_card, self._rulebook.rules, upcard=6, seen=(10, 8, 10, 2))

    def losing_streak(self, length: int, rounds: int) -> float:
        return myths.losing_streak(self.lose_chance, length, rounds)

    @cached_property
    def counting(self) -> Outlook:
        return stored(counting_outlook, self._rulebook, self._outcomes().variance)

    def night(self, rounds: int, budget: int | None = None) -> Night:
        return self._stored(night_of, self._outcomes(), bet=BET, rounds=rounds, budget=budget)

    def hand(self, cards: str, up: str, declared: int | None = None) -> HandValues:
        return self._stored(hand, self._rulebook, cards=cards, up=up, declared=declared)

    def doubtful_lines(self, held: Hand, upcard: Card) -> list[str]:
        ranks = tuple(card.rank for card in held.cards)
        return self._stored(
            doubtful_lines, self._rulebook, ranks=ranks, declared=held.declared, upcard=upcard.value
        )

    def _outcomes(self, way: str | None = None) -> Outcomes:
        # With no chart it is the very call that the tools make, and is stored once.
        options = {"chart": self._chart(way)} if way else {}
        return self._stored(round_outcomes, self._rulebook, **options)

    def _stored(
        self, function: Callable[..., _Result], subject: object, **options: object
    ) -> _Result:
        """Lessons ask for the same figure many times, and the store is on disk."""
        key = function, repr(options)
        if key not in self._results:
            self._results[key] = stored(function, subject, **options)
        return cast(_Result, self._results[key])

    def _chart(self, way: str) -> Chart | str:
        return way if way in NAMES else self._site.chart(listed_rulebook(self._site, way))
