"""The little logic behind the shared macros of templates/parts.html, as Jinja filters."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, get_args

from babel import Locale

from pagador.answers.readings import EdgeRange
from pagador.citations.links import passage_link
from pagador.errors import PagadorError
from pagador.referee.grounds import basis_of
from pagador.rulebook.model import Basis, Clause, Rulebook, Scope, Topic
from pagador.rulebook.options import option_runs
from pagador.rules.cards import Card
from pagador.rules.line import LineValue, RuleLine
from pagador.rules.model import REGISTRY
from pagador.site.chart_rows import chart_blocks, first_play
from pagador.site.inputs import shows_upcard
from pagador.site.labels import SUIT_CODES
from pagador.site.versions import status

TOPICS: tuple[str, ...] = get_args(Topic)
_MOST_VALUES = 5
NEGLIGIBLE = 5e-6  # a change of edge that rounds to nothing in three decimals of a per cent


@dataclass(frozen=True)
class Citation:
    """A rule or a topic (None for a bare clause), with those of its clauses not yet shown."""

    basis: Basis | None
    clauses: tuple[Clause, ...]


def citations(rulebook: Rulebook, names: Iterable[str]) -> list[Citation]:
    cited = []
    shown: set[str] = set()
    for name in dict.fromkeys(names):
        if name in REGISTRY and name not in rulebook.lines:
            continue  # a line that the rulebook leaves out has nothing to show
        if name in rulebook.known or name in TOPICS:
            basis = rulebook.basis(name)
            clauses = basis.clauses
        elif name in rulebook.clauses:
            basis, clauses = None, (rulebook.clauses[name],)
        else:
            raise PagadorError(f"{name!r} is no rule line, topic or clause of {rulebook.id}.")
        cited.append(Citation(basis, tuple(it for it in clauses if it.id not in shown)))
        shown.update(clause.id for clause in clauses)
    return cited


def as_clause(scope: Scope) -> Clause:
    """A scope is placed in its document as a clause is: by its section and its outer words."""
    return Clause(summary=scope.id, **scope.model_dump(exclude={"sentences"}))


def card_code(card: Card | str | None, place: int = 0) -> str | None:
    """A card's id in the sprite, such as AS; None for one lying face down.

    A card of no particular suit takes one from its place in the hand, so that twins differ.
    """
    if not isinstance(card, Card):
        return card
    suit = SUIT_CODES[card.suit] if card.suit else "SHCD"[(card.value + place) % 4]
    return card.rank.replace("10", "T") + suit


def rule_line(name: str) -> RuleLine:
    return REGISTRY[name]


def by_country(rulebooks: Iterable[Rulebook]) -> dict[str | None, list[Rulebook]]:
    """In the order in which the countries first come, and last those of no country."""
    groups: dict[str | None, list[Rulebook]] = {}
    for rulebook in sorted(rulebooks, key=lambda it: it.country is None):
        groups.setdefault(rulebook.country, []).append(rulebook)
    return groups


@cache
def territory(country: str, locale: str) -> str:
    return str(Locale.parse(locale).territories.get(country, country))


def ranges(edges: EdgeRange) -> dict[str, tuple[float, float]]:
    """How far the casino's choices move the edge, and how far our doubts do, if they do."""
    lawful = edges.lawful.cheapest.house_edge, edges.lawful.dearest.house_edge
    both = {"choices": lawful, "doubts": (edges.low, edges.high)}
    return {kind: (low, high) for kind, (low, high) in both.items() if high - low > NEGLIGIBLE}


def second_hand_reach(edges: EdgeRange) -> float:
    """The furthest that one misreported rule could move the edge."""
    others = (edge for rule in edges.second_hand for edge in rule.edges.values())
    return max((abs(edge - edges.house_edge) for edge in others), default=0)


def shown_values(
    edges: Mapping[LineValue, float], rule: str, own: LineValue
) -> list[tuple[LineValue, float]]:
    """A rule's values, the cheapest first. Of many, only its own, the ends and the usual ones."""
    ranked = sorted(edges.items(), key=lambda it: it[1])
    if len(ranked) <= _MOST_VALUES:
        return ranked
    kept = (own, ranked[0][0], ranked[-1][0], *REGISTRY[rule].readings)
    return [(value, edge) for value, edge in ranked if value in kept]


def bar_scale(edges: Iterable[float]) -> Callable[[float], str]:
    """Places an edge across a picture that has room for all of these, and for zero."""
    left, *_, right = sorted([0, 0, *edges])
    return lambda edge: f"{(edge - left) / (right - left or 1) * 99 + 0.5:.2f}%"


def edge_scale(edges: Iterable[EdgeRange]) -> Callable[[float], str]:
    return bar_scale(end for it in edges for end in it.widest)


FILTERS: dict[str, Callable[..., Any]] = {
    function.__name__: function
    for function in (
        as_clause,
        bar_scale,
        by_country,
        basis_of,
        card_code,
        chart_blocks,
        citations,
        edge_scale,
        first_play,
        option_runs,
        passage_link,
        ranges,
        rule_line,
        second_hand_reach,
        shown_values,
        shows_upcard,
        status,
        territory,
    )
}
