"""Why one table costs more than another."""

from dataclasses import dataclass
from math import comb

from pagador.answers.amendments import Amendment, amendments, are_versions
from pagador.answers.games import best_chart, solve
from pagador.charts.model import Chart
from pagador.rulebook.model import Rulebook, priced_rules
from pagador.rules.combining import simplest
from pagador.rules.model import REGISTRY, LineValue, Rules, spell_text
from pagador.rules.prizes import Bonus, SideBet

# Every order of the changes is priced up to this many, or if they are all of basic lines.
_MOST_IN_EVERY_ORDER = 7


@dataclass(frozen=True)
class LineEffect:
    """A bonus or a side bet is named by its key, and is "none" where a rulebook lacks it."""

    line: str
    before: LineValue
    after: LineValue
    effect: float


@dataclass(frozen=True)
class CellChange:
    row: str
    upcard: int
    before: str | None  # None in a row that only the other chart has
    after: str | None


@dataclass(frozen=True)
class Comparison:
    edges: tuple[float, float]
    gap: float
    lines: tuple[LineEffect, ...]  # every rule that differs, largest effect first
    cells: tuple[CellChange, ...]
    every_order: bool = True  # whether the effects are averaged over all orders, or a balanced few
    amendments: tuple[Amendment, ...] = ()  # if the two are dated versions of one law


def compare(a: Rulebook, b: Rulebook) -> Comparison:
    """The gap from `a`'s edge to `b`'s, shared out among the rules that differ.

    A rule's share is its Shapley value: its effect, averaged over every order of making the
    changes. So the shares sum to the gap, and swapping the rulebooks only flips their signs.
    """
    changes = _Changes(priced_rules(a), priced_rules(b))
    basic = all(name in REGISTRY and REGISTRY[name].basic for name in changes.priced)
    every_order = basic or len(changes.priced) <= _MOST_IN_EVERY_ORDER
    effects = changes.shapley() if every_order else changes.by_rotation()
    lines = [LineEffect(name, *it, effects.get(name, 0.0)) for name, it in changes.shown.items()]
    (before, first), (after, last) = best_chart(a.rules), best_chart(b.rules)
    return Comparison(
        edges=(before, after),
        gap=after - before,
        lines=tuple(sorted(lines, key=lambda line: -abs(line.effect))),
        cells=_changed_cells(first, last),
        every_order=every_order,
        amendments=tuple(amendments(a, b)) if are_versions(a, b) else (),
    )


class _Changes:
    """A set of changes is a mask over `priced`, whose last is the lowest bit."""

    def __init__(self, before: Rules, after: Rules) -> None:
        self._rules = before, after
        self._prizes = _prizes_of(before), _prizes_of(after)
        self.shown: dict[str, tuple[LineValue, LineValue]] = {
            name: (getattr(before, name), getattr(after, name))
            for name in REGISTRY
            if getattr(before, name) != getattr(after, name)
        }
        self.priced = [name for name in self.shown if REGISTRY[name].moves_edge]
        for key in sorted(self._prizes[0] | self._prizes[1]):
            old, new = (prizes.get(key) for prizes in self._prizes)
            if old != new:
                self.shown[key] = _in_brief(old), _in_brief(new)
                self.priced += [key] * isinstance(old or new, Bonus)
        self._edges: dict[Rules, float] = {}

    def shapley(self) -> dict[str, float]:
        count = len(self.priced)
        edges = [self._edge(made) for made in range(2**count)]
        return {
            name: sum(
                (edges[made | 1 << bit] - edges[made]) / (count * comb(count - 1, made.bit_count()))
                for made in range(len(edges))
                if not made >> bit & 1
            )
            for bit, name in enumerate(reversed(self.priced))
        }

    def by_rotation(self) -> dict[str, float]:
        """Over each rotation of one order, forward and back: every change takes every place, and
        comes before each other as often as after it."""
        count, effects = len(self.priced), dict.fromkeys(self.priced, 0.0)
        for start in range(count):
            for step in (1, -1):
                made = 0
                for place in range(count):
                    bit = (start + step * place) % count
                    gain = self._edge(made | 1 << bit) - self._edge(made)
                    effects[self.priced[~bit]] += gain / (2 * count)
                    made |= 1 << bit
        return effects

    def _edge(self, made: int) -> float:
        before, after = self._rules
        changed = {name for bit, name in enumerate(reversed(self.priced)) if made >> bit & 1}
        # The order of bonuses matters, and goes with the rulebook that is the nearer.
        nearer = (after, before) if 2 * len(changed) > len(self.priced) else (before, after)
        keys = dict.fromkeys(bonus.key for rules in nearer for bonus in rules.bonuses)
        bonuses = tuple(filter(None, (self._prizes[key in changed].get(key) for key in keys)))
        lines = {name: getattr(after, name) for name in changed if name in REGISTRY}
        game = simplest(before.changed(**lines, bonuses=bonuses))
        if game not in self._edges:
            self._edges[game] = solve(game).best_edge
        return self._edges[game]


def _prizes_of(rules: Rules) -> dict[str, Bonus | SideBet]:
    return {**{it.key: it for it in rules.bonuses}, **{it.key: it for it in rules.side_bets}}


def _in_brief(prize: Bonus | SideBet | None) -> str:
    if isinstance(prize, Bonus):
        return f"{prize.kind} {spell_text(prize.pays)}"
    return ", ".join(spell_text(it.pays) for it in prize.prizes) if prize else "none"


def _changed_cells(a: Chart, b: Chart) -> tuple[CellChange, ...]:
    """A chart with one column says the same against every upcard of the other."""

    def cell(chart: Chart, row: str, upcard: int) -> str | None:
        return chart.cell(row, upcard) if row in chart.rows else None

    longer, shorter = sorted((a.rows, b.rows), key=len, reverse=True)
    return tuple(
        CellChange(row, upcard, cell(a, row, upcard), cell(b, row, upcard))
        for row in {**longer, **shorter}
        for upcard in max(a.upcards, b.upcards, key=len)
        if cell(a, row, upcard) != cell(b, row, upcard)
    )
