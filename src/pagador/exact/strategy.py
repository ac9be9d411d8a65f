"""A way to play every hand, and the endings that it leads to."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from pagador.compiled.game import Game
from pagador.compiled.plays import DECLARE_1, DECLARE_11, DOUBLE, HIT
from pagador.compiled.states import bust_ending
from pagador.exact.arrays import Flags, Floats, Ints
from pagador.exact.card_sets import card_sets
from pagador.exact.graph import Graph
from pagador.exact.hands import HandList
from pagador.exact.openings import Openings
from pagador.jit import filling_kernel


class Strategy(NamedTuple):
    first: Ints  # [opening, column]: its play
    later: Ints  # [row, column]: the play past the opening
    row: Ints  # [node]


class Endings(NamedTuple):
    """How a hand can finish. Busts are all the starts less all the stops, so a count of orders may
    be negative."""

    keys: Ints  # of card sets
    outcomes: list[tuple[int, Fraction]]  # an ending, and the extras earned on the way
    orders: Floats  # [set, outcome]


def after_declaring(openings: Openings, first: Ints) -> Ints:
    """[opening, column]: the opening that is played, once any declaration is made."""
    as_1, as_11 = openings.declared[:, :1], openings.declared[:, 1:]
    itself = np.arange(len(first))[:, None]
    return np.where(first == DECLARE_1, as_1, np.where(first == DECLARE_11, as_11, itself))


def extras_of(game: Game, state: int) -> Fraction:
    return Fraction(sum(game.settlement.extras[bonus].net for bonus in game.hands.extras[state]))


def list_endings(
    game: Game, hands: HandList, strategy: Strategy, column: int, starts: Ints
) -> Endings:
    """Where these openings end, each by its weight. None of them may split."""
    graph, openings, states = hands.graph, hands.openings, game.hands
    played = after_declaring(openings, strategy.first[:, [column]])[starts, 0]
    plays = strategy.later[strategy.row, column]
    plays[openings.node[played]] = strategy.first[played, column]

    # Extras only add up, so the hands are followed in groups, from those that have earned least.
    waiting: dict[Fraction, Floats] = defaultdict(lambda: np.zeros(len(plays)))
    for start, node in zip(starts.tolist(), openings.node[played].tolist(), strict=True):
        waiting[extras_of(game, openings.state[start])][node] += openings.weight[start]
    levels, terms = [], []
    while waiting:
        levels.append(min(waiting))
        begun = waiting.pop(levels[-1])
        stops, (doubles, earned) = begun.copy(), np.zeros((2, len(plays)))
        _play_out(graph, plays, hands.earns, stops, doubles, earned)
        busts = begun - stops - doubles - earned
        bust_at, double_at, stop_at = (it.nonzero()[0] for it in (busts, doubles, stops))
        stopped = states.ending[states.after_play[graph.state[stop_at], plays[stop_at]]]
        for orders, nodes, ending in (
            (busts, bust_at, hands.bust[bust_at]),
            (doubles, double_at, np.full(len(double_at), bust_ending(2))),
            (stops, stop_at, stopped),
        ):
            outcome = (len(levels) - 1) * len(states.endings) + ending
            terms.append((graph.cards[nodes], outcome, orders[nodes]))
        for node in np.flatnonzero(earned).tolist():
            waiting[levels[-1] + extras_of(game, graph.state[node])][node] += earned[node]

    cards, outcome, orders = map(np.concatenate, zip(*terms, strict=True))
    (sets, set_at), (outcomes, outcome_at) = _numbered(cards), _numbered(outcome)
    table = np.zeros((len(sets), len(outcomes)))
    np.add.at(table, (set_at, outcome_at), orders)
    named = [
        (it % len(states.endings), levels[it // len(states.endings)]) for it in outcomes.tolist()
    ]
    return Endings(card_sets().keys[sets], named, table)


def _numbered(numbers: Ints) -> tuple[Ints, Ints]:
    """The distinct ones, and each one's place among them. They are small, so no sort is needed."""
    present = np.bincount(numbers) > 0
    return present.nonzero()[0], present.cumsum()[numbers] - 1


@filling_kernel
def _play_out(
    graph: Graph, plays: Ints, earns: Flags, orders: Floats, doubles: Floats, earned: Floats
) -> None:
    """Turn the `orders` that start at each node into those that stop there. Those that double
    there are noted, and those that earn an extra there are noted and followed no further."""
    for node in range(len(plays)):
        if orders[node] and plays[node] == HIT:
            for edge in range(graph.first[node], graph.first[node + 1]):
                child = graph.child[edge]
                (earned if earns[child] else orders)[child] += orders[node] * graph.share[edge]
            orders[node] = 0
        elif orders[node] and plays[node] == DOUBLE:
            orders[graph.doubling[node]] += orders[node]
            doubles[node], orders[node] = orders[node], 0
