"""What a rulebook's silence costs: the edge over every reading of its assumed lines."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from pagador.answers.sweep import SweepRow, combinations, price_each
from pagador.rulebook.model import Rulebook
from pagador.rules import PRICE_LINES, LineValue


@dataclass(frozen=True)
class Question:
    """An assumed line, and how much its answer could move the edge."""

    line: str
    assumed: LineValue
    edges: Mapping[LineValue, float]  # by reading, the assumed one first, all else as assumed
    swing: float  # from the lowest of those to the highest
    widest_swing: float  # the same, under the other lines' readings that make it largest


@dataclass(frozen=True)
class EdgeRange:
    house_edge: float
    low: float
    high: float
    questions: tuple[Question, ...]  # those that matter most first


def edge_range(rulebook: Rulebook) -> EdgeRange:
    """The lowest and highest edge, each with its own best chart, over the listed readings."""
    axes = {
        name: tuple(dict.fromkeys((line.value, *line.readings)))
        for name, line in rulebook.lines.items()
        if name in PRICE_LINES and line.readings and rulebook.basis(name).assumed
    }
    rows = price_each(rulebook.priced_rules(), combinations(axes))
    edges = [row.house_edge for row in rows]
    questions = [_question(line, readings[0], rows) for line, readings in axes.items()]
    questions.sort(key=lambda question: (-question.swing, -question.widest_swing))
    return EdgeRange(edges[0], min(edges), max(edges), tuple(questions))


def _question(line: str, assumed: LineValue, rows: list[SweepRow]) -> Question:
    by_other_lines: dict[tuple[LineValue, ...], dict[LineValue, float]] = defaultdict(dict)
    for row in rows:
        others = tuple(value for name, value in row.rules.items() if name != line)
        by_other_lines[others][row.rules[line]] = row.house_edge
    groups = list(by_other_lines.values())  # the first has all else as assumed
    swings = [max(edges.values()) - min(edges.values()) for edges in groups]
    return Question(line, assumed, groups[0], swings[0], max(swings))
