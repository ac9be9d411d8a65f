"""Searching the settings of some open rules for the cheapest and the dearest game."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from math import prod
from typing import TypeAlias

from pagador.answers.sweep import Lines, combinations
from pagador.rulebook.model import Rulebook
from pagador.rules.combining import clashes, simplest
from pagador.rules.line import Order, best_first
from pagador.rules.model import REGISTRY, LineValue, Rules

Axes: TypeAlias = Mapping[str, tuple[LineValue, ...]]  # a line's or a bonus's values, its own first

# With more settings than this, a rule's widest effect is looked for only at the two ends.
_MOST_CLIMBED = 30_000
# A law may let the casino choose nearly everything. With more settings than this to go through,
# the ends are found by changing one rule at a time.
_MOST_CHOICES_TRIED = 200


class Settings:
    """`price` gives a game's edge, and remembers it. `best_play` says that this is for the game's
    own best play, which gains by any option that a rule adds; a given chart may lose by one."""

    def __init__(
        self, rulebook: Rulebook, axes: Axes, price: Callable[[Rules], float], best_play: bool
    ) -> None:
        self._rulebook, self._axes, self._price, self._best_play = rulebook, axes, price, best_play
        self.own: Lines = {name: values[0] for name, values in axes.items()}
        self._by_setting: dict[tuple[int, ...], float | None] = {}

    @cached_property
    def cheapest(self) -> Lines:
        return self._end(-1)

    @cached_property
    def dearest(self) -> Lines:
        return self._end(1)

    def plainest(self, setting: Lines) -> Lines:
        """The same edge, with its own value for each rule that makes no difference to it."""
        for name, value in self.own.items():
            if self.edge(plainer := {**setting, name: value}) == self.edge(setting):
                setting = plainer
        return setting

    def edge(self, setting: Lines) -> float | None:
        """None for rules that clash."""
        # By places, as a payout is slow to hash.
        key = tuple(map(tuple.index, self._axes.values(), map(setting.__getitem__, self._axes)))
        if key not in self._by_setting:
            rules = self._rulebook.rules.changed(**setting)
            self._by_setting[key] = None if clashes(rules) else self._price(simplest(rules))
        return self._by_setting[key]

    def along(self, name: str, setting: Lines) -> dict[LineValue, float]:
        """The edge for each value of one rule, the others staying as they are."""
        edges = {value: self.edge({**setting, name: value}) for value in self._axes[name]}
        return {value: edge for value, edge in edges.items() if edge is not None}

    def swing(self, name: str, setting: Lines) -> float:
        edges = self.along(name, setting).values()
        return max(edges, default=0) - min(edges, default=0)

    def widest_swing(self, name: str) -> float:
        """The largest swing that a search of the other rules' settings finds."""
        starts = [self.own, self.cheapest, self.dearest]
        if prod(map(len, self._axes.values())) <= _MOST_CLIMBED:
            starts = [self._climb(start, lambda it: self.swing(name, it)) for start in starts]
        return max(self.swing(name, setting) for setting in starts)

    def _end(self, sign: int) -> Lines:
        """Rules whose order for the player is known go to their ends; the rest are enumerated."""

        def height(setting: Lines) -> float:
            edge = self.edge(setting)
            return float("-inf") if edge is None else sign * edge

        free = {name: values for name, values in self._axes.items() if not self._kinder(name)}
        chosen = any(self._rulebook.basis(name).standing == "permitted" for name in self._axes)
        if chosen and prod(map(len, free.values())) > _MOST_CHOICES_TRIED:
            free = {name: values[:1] for name, values in free.items()}
        candidates = (
            {**self.own, **setting, **ends}
            for setting in combinations(free, self._rulebook)
            for ends in combinations(self._ends(setting, sign))
        )
        # The order holds for perfect play. One more step guards against a chart's own limits.
        return self._climb(max([*candidates, self.own], key=height), height)

    def _kinder(self, name: str) -> Order | None:
        """Which of a rule's values are better for the player, where that is known."""
        if line := REGISTRY.get(name):
            return line.kinder if self._best_play or line.only_pays else None
        # An extra prize only adds to what a hand is paid. Other bonuses replace something.
        extras = (it.key for it in self._rulebook.rules.bonuses if it.kind == "extra")
        return best_first((True, False)) if name in extras else None

    def _ends(self, setting: Lines, sign: int) -> Axes:
        """For each ordered line, the values that `setting` allows and no other outdoes."""
        rules, ends = self._rulebook.rules.changed(**setting), {}
        for name in self._axes:
            if not (kinder := self._kinder(name)):
                continue
            values = [
                it
                for it in self._axes[name]
                if name not in clashes(rules.model_copy(update={name: it}))
            ]
            pairs = [(a, b)[::-sign] for a in values for b in values if a != b and kinder(a, b)]
            ends[name] = tuple(it for it in values if it not in {outdone for _, outdone in pairs})
        return ends

    def _climb(self, setting: Lines, height: Callable[[Lines], float]) -> Lines:
        """Change one rule at a time, for as long as that gains."""
        while True:
            start = setting
            for name in self._axes:
                for other in self._neighbours(setting, name):
                    if height(other) > height(setting) + 1e-15:
                        setting = other
            if setting is start:
                return setting

    def _neighbours(self, setting: Lines, name: str) -> Iterator[Lines]:
        return ({**setting, name: value} for value in self._axes[name] if value != setting[name])
