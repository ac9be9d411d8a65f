"""Valuing hands from the last card back to the first."""

from typing import NamedTuple

import numpy as np

from pagador.compiled.plays import DOUBLE, HIT, STAND, SURRENDER
from pagador.compiled.states import HandStates
from pagador.exact.arrays import COLUMNS, TIE, Flags, Floats, Ints
from pagador.exact.draws import chances
from pagador.exact.graph import Graph
from pagador.exact.payouts import Returns
from pagador.exact.shoe import Branch
from pagador.exact.vectors import columns, put
from pagador.jit import filling_kernel, step

LATER_PLAYS = 4  # STAND, HIT, DOUBLE and SURRENDER: all that a hand can do past its opening
_ARRIVAL = HIT  # in a table of stops, which has no use for that play


class Stops(NamedTuple):
    """The returns that need no further card, along a branch's nodes.

    Most hands of most games have only their contest. The others also have a line of `more`.
    """

    contest: Floats  # [place, column]
    bets: Floats  # [place]: what that counts for
    line: Ints  # [place]: 0, which is all zeros, if it needs none
    # [line, play, column]: for standing and surrendering, and on top of whatever is played.
    more: Floats


class StopTerms(NamedTuple):
    """The `Returns` that a hand's contest leaves out, by its state."""

    bets: Floats  # [state]
    needed: Flags  # [state]: whether it has any of the rest
    terms: Floats  # [state, play, by the chance of no dealer blackjack or by that of one]
    unpeeked: Floats  # [column]


def list_stop_terms(hands: HandStates, returns: Returns, surrenders: bool) -> StopTerms:
    by_ending = np.array([returns.sure, returns.blackjack]).T
    terms = np.zeros((len(hands.ending), LATER_PLAYS, 2))
    terms[:, STAND] = by_ending[hands.ending]
    terms[:, _ARRIVAL] = np.array([returns.arrival_sure, returns.arrival_blackjack]).T
    if surrenders:
        terms[:, SURRENDER] = by_ending[hands.ending[hands.after_play[:, SURRENDER]]]
    bets = returns.contest[hands.ending]
    return StopTerms(bets, np.asarray(terms.any(axis=(1, 2))), terms, returns.unpeeked)


def list_stops(graph: Graph, branch: Branch, terms: StopTerms) -> Stops:
    states = graph.state[branch.nodes]
    places = terms.needed.take(states).nonzero()[0]
    line = np.zeros(len(states), np.int64)
    line[places] = np.arange(1, len(places) + 1)
    both = chances(branch.draws, branch.held.take(places, axis=0))
    both[0] -= both[1]
    both[1] *= terms.unpeeked
    more = np.zeros((len(places) + 1, LATER_PLAYS, COLUMNS))
    np.matmul(terms.terms.take(states[places], axis=0), both.swapaxes(0, 1), out=more[1:])
    return Stops(branch.contest, terms.bets.take(states), line, more)


@step
def _stand(stops: Stops, place: int) -> Floats:
    more = columns(stops.more, stops.line[place] * LATER_PLAYS + STAND)
    stand: Floats = stops.bets[place] * columns(stops.contest, place) + more
    return stand


@step
def _draw(graph: Graph, node: int, worth: Floats, nothing: Floats) -> Floats:
    drawn = nothing
    for edge in range(graph.first[node], graph.first[node + 1]):
        at = np.uint64(edge)  # unsigned, or Numba would test for a negative index
        drawn = drawn + graph.share[at] * columns(worth, graph.child[at])
    return drawn


def best_plays(graph: Graph, stops: Stops, legal: Ints, sees_suits: bool) -> tuple[Floats, Floats]:
    """Over every node: the return at [node, play, column] with the best play afterwards, and the
    best of the plays that `legal[state, column]` allows.

    Unless suits are seen, nodes that look the same play alike, each counting by its likelihood.
    """
    returns = np.empty((len(graph.state), LATER_PLAYS, COLUMNS))
    best, worth = np.empty((2, len(graph.state), COLUMNS))
    allowed = (legal[:, None] >> np.arange(LATER_PLAYS)[:, None] & 1).astype(np.float64)
    _choose_plays(graph, stops, allowed, allowed.max(axis=(1, 2)), sees_suits, returns, best, worth)
    return returns, best


@filling_kernel
def _choose_plays(
    graph: Graph,
    stops: Stops,
    allowed: Floats,
    decides: Floats,
    sees_suits: bool,
    returns: Floats,
    best: Floats,
    worth: Floats,
) -> None:
    nothing, end = columns(stops.more, 0), len(graph.state)
    while end:
        start = end - 1
        while start and not sees_suits and graph.cards[start - 1] == graph.cards[start]:
            if graph.holding[start - 1] != graph.holding[start]:
                break
            start -= 1
        deciding = -1
        for node in range(start, end):
            own, doubling = node * LATER_PLAYS, graph.doubling[node]
            put(returns, own + STAND, _stand(stops, node))
            put(returns, own + HIT, _draw(graph, node, worth, nothing))
            put(returns, own + DOUBLE, columns(worth, doubling) if doubling >= 0 else nothing)
            given_up = columns(stops.more, stops.line[node] * LATER_PLAYS + SURRENDER)
            put(returns, own + SURRENDER, given_up)
            deciding = graph.state[node] if decides[graph.state[node]] else deciding

        chosen, most, any_yet = nothing, nothing, nothing
        for play in range(LATER_PLAYS if deciding >= 0 else 0):
            value = nothing
            for node in range(start, end):
                weight = graph.likelihood[node] * decides[graph.state[node]]
                value = value + weight * columns(returns, node * LATER_PLAYS + play)
            may = columns(allowed, deciding * LATER_PLAYS + play)
            better = may * (1 - any_yet + any_yet * (value * (1 - TIE) > most))
            chosen, most = chosen + better * (play - chosen), better * value + (1 - better) * most
            any_yet = any_yet + may - any_yet * may
        for node in range(start, end):
            plays = chosen * decides[graph.state[node]]
            put(best, node, plays)
            played = columns(stops.more, stops.line[node] * LATER_PLAYS + _ARRIVAL)
            for play in range(LATER_PLAYS):
                played = played + (plays == play) * columns(returns, node * LATER_PLAYS + play)
            put(worth, node, played)
        end = start


class Policies(NamedTuple):
    """A node plays `plays[policy, row[node], column]`."""

    plays: Floats
    used: Ints  # [row]: the mask of all its plays
    row: Ints

    @classmethod
    def of(cls, plays: Ints, row: Ints) -> "Policies":
        masks = np.bitwise_or.reduce(np.int8(1) << plays, axis=0)
        return cls(
            np.ascontiguousarray(plays, np.float64), np.bitwise_or.reduce(masks, axis=1), row
        )


def follow_policies(
    graph: Graph, nodes: Ints, stops: Stops, policies: Policies, wanted: Ints
) -> Floats:
    """[policy, wanted node, hit or double, column]: the return of that play and then the policy."""
    returns = np.zeros((len(policies.plays), len(wanted), 2, COLUMNS))
    scratch = np.empty((len(graph.state), COLUMNS)), np.empty(len(nodes), np.int64)
    _follow(graph, nodes, stops, policies, wanted, returns, *scratch)
    return returns


@filling_kernel
def _follow(
    graph: Graph,
    nodes: Ints,
    stops: Stops,
    policies: Policies,
    wanted: Ints,
    returns: Floats,
    worth: Floats,
    playing: Ints,
) -> None:
    # Most hands stand under every policy, and are valued once.
    nothing, count = columns(stops.more, 0), 0
    for place in range(len(nodes) - 1, -1, -1):
        arrival = columns(stops.more, stops.line[place] * LATER_PLAYS + _ARRIVAL)
        put(worth, nodes[place], _stand(stops, place) + arrival)
        playing[count] = place
        count += policies.used[policies.row[nodes[place]]] != 1 << STAND
    for policy in range(len(returns)):
        for index in range(count):
            place = playing[index]
            node, more = nodes[place], stops.line[place] * LATER_PLAYS
            row = policies.row[node]
            plays = columns(policies.plays, policy * len(policies.used) + row)
            played = (plays == HIT) * _draw(graph, node, worth, nothing)
            played += (plays == STAND) * _stand(stops, place) + columns(stops.more, more + _ARRIVAL)
            if policies.used[row] >> DOUBLE & 1:
                played += (plays == DOUBLE) * columns(worth, graph.doubling[node])
            if policies.used[row] >> SURRENDER & 1:
                played += (plays == SURRENDER) * columns(stops.more, more + SURRENDER)
            put(worth, node, played)
        for index in range(len(wanted)):
            node, own = wanted[index], 2 * (policy * len(wanted) + index)
            put(returns, own, _draw(graph, node, worth, nothing))
            if graph.doubling[node] >= 0:
                put(returns, own + 1, columns(worth, graph.doubling[node]))
