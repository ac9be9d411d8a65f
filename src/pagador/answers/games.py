"""From what a caller names (rules, a strategy, a chart, cards gone) to what the engine takes."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, TypeAlias, get_args

from pagador.charts.builtin import NAMES, builtin_chart
from pagador.charts.following import game_for
from pagador.charts.model import Chart
from pagador.compiled.deck import VALUES
from pagador.compiled.game import compile_game
from pagador.errors import InputError
from pagador.exact.solution import Solution
from pagador.exact.strategy import Strategy
from pagador.rules.model import Rules

StrategyName: TypeAlias = Literal["chart", "composition"]
ChartSource: TypeAlias = Chart | str | os.PathLike[str]


def value_name(value: int) -> str:
    return {1: "aces", 10: "tens and pictures"}.get(value, f"{value}s")


def shoe_without(rules: Rules, cards: Sequence[int]) -> tuple[int, ...]:
    """The count of each value. An infinite shoe keeps its proportions, whatever is taken out."""
    full = compile_game(rules).shoe
    if rules.decks == "infinite":
        return full
    for card, count in zip(VALUES, full, strict=True):
        if cards.count(card) > count:
            raise InputError(
                f"That is {cards.count(card)} {value_name(card)}, "
                f"and a shoe with decks={rules.decks} has {count}."
            )
    return tuple(count - cards.count(card) for card, count in zip(VALUES, full, strict=True))


def solve(rules: Rules, gone: Sequence[int] = (), chart: Chart | None = None) -> Solution:
    """`chart` is one that the solution must be able to follow."""
    return Solution(game_for(chart, rules), shoe_without(rules, gone) if gone else None)


def best_chart(rules: Rules) -> tuple[float, Chart]:
    """The house edge under the best chart, and that chart."""
    return solve(rules).best_chart


def given_chart(rules: Rules, strategy: StrategyName, chart: ChartSource | None) -> Chart | None:
    """The chart that the caller wants priced, if any."""
    if strategy not in get_args(StrategyName):
        raise InputError(f"The strategy is chart or composition, not {strategy!r}.")
    if chart is not None and strategy != "chart":
        raise InputError("A chart cannot be priced with the composition strategy: choose one.")
    if chart is None or isinstance(chart, Chart):
        return chart
    if isinstance(chart, str) and (name := chart.lower().replace("_", "-")) in NAMES:
        return builtin_chart(name, rules)
    from pagador.charts.csv import read_chart  # slow to import, and seldom needed

    return read_chart(Path(chart))


def chosen_strategy(solution: Solution, strategy: StrategyName, chart: Chart | None) -> Strategy:
    if strategy == "composition":
        return solution.composition
    return solution.follow(chart or solution.best_chart[1])


def house_edge(solution: Solution, strategy: StrategyName, chart: Chart | None) -> float:
    if strategy == "chart" and chart is None:
        return solution.best_edge
    return float(solution.losses(chosen_strategy(solution, strategy, chart)).sum())


def edge_by_chart(rules: Rules, chart: ChartSource) -> float:
    """The house edge under a given chart, without the work of finding its costliest cells."""
    given = given_chart(rules, "chart", chart)
    return house_edge(solve(rules, chart=given), "chart", given)
