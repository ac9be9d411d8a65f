"""Every hand that has not bust, as a graph: a node is a set of card values in one of the states.

Suits, and the ranks of tens, are no part of a node's cards. Given the values they do not depend
on any other hand, so where a state tracks them an edge just has its share of the value drawn.
"""

from typing import NamedTuple

import numpy as np

from pagador.compiled.plays import DECLARE_1, DECLARE_11, DOUBLE
from pagador.compiled.states import NEW_HAND, NEW_SPLIT_HAND, HandStates
from pagador.exact.arrays import Flags, Floats, Ints
from pagador.exact.card_sets import VALUES, card_sets
from pagador.jit import filling_kernel, step

_LINKED_PLAYS = (DOUBLE, DECLARE_1, DECLARE_11)
_EDGES = 8  # room for each node's, on average
_RARE = 1e-9  # a likelihood that counts only where there is no other


class Graph(NamedTuple):
    """Nodes come parents first, from NEW_HAND and NEW_SPLIT_HAND, which keep their numbers.

    Those that a player cannot tell apart without suits, as they share cards and holding, are
    neighbours.
    """

    cards: Ints  # [node]: its card set
    state: Ints  # [node]
    holding: Ints  # [node]
    ending: Ints  # [node]: if it stops here
    doubling: Ints  # [node]: the node once it doubles, or -1
    declared: Ints  # [node, as 1 or as 11]: likewise
    first: Ints  # [node]: where its edges start
    child: Ints  # [edge]: the node after a card. A bust has no edge
    share: Floats  # [edge]: of the cards of that value, those that lead there
    likelihood: Floats  # [node]: its weight among its neighbours, were every play as likely


class _Rules(NamedTuple):
    after_card: Ints  # [state, kind], or -1 for a bust or for a hand that takes no card
    after_play: Ints  # [state, linked play], or -1
    holding: Ints  # [state]
    onward: Floats  # [state]: next to nothing for a hand that must declare before it plays
    values: Ints  # [kind]: less 1
    copies: Floats  # [kind]: in the shoe
    step: float  # what drawing a card takes from those
    bigger: Ints  # of the card sets


class _Found(NamedTuple):
    """Nodes in the order in which they were found."""

    head: Ints  # [card set]: its first node. They form a list, by holding
    sibling: Ints
    state: Ints
    example: Ints  # [node, kind]: a hand that reaches it. Any would do, as its state says enough
    likelihood: Floats
    number: Ints  # in the graph
    size: Ints  # [0]: how many


def link_hands(hands: HandStates, decks: int | None) -> Graph:
    deck, itself = hands.tracking.deck, np.arange(len(hands.holding))[:, None]
    bust = np.array([holding.bust for holding in hands.holdings])[hands.holding]
    played = hands.after_play[:, _LINKED_PLAYS]
    as_dealt = np.array([holding.as_dealt for holding in hands.holdings])[hands.holding]
    rules = _Rules(
        after_card=np.where(
            (hands.after_card == itself) | bust[hands.after_card], -1, hands.after_card
        ),
        after_play=np.ascontiguousarray(np.where(played == itself, -1, played)),
        holding=hands.holding,
        onward=np.where(as_dealt & (hands.after_play[:, DECLARE_1] != itself[:, 0]), _RARE**2, 1),
        values=np.array(deck.values) - 1,
        copies=np.array([len(cards) * (decks or 1) for cards in deck.kinds], np.float64),
        step=float(bool(decks)),
        bigger=card_sets().bigger.astype(np.int64),
    )
    room, nodes = 6 * len(bust), 0
    while not nodes:
        room *= 4
        sibling, found_state, number, cards, state, first = np.empty((6, room), np.int32)
        head, example = (
            np.full(len(rules.bigger), -1, np.int32),
            np.zeros((room, len(deck.kinds)), np.int8),
        )
        found = _Found(
            head, sibling, found_state, example, np.zeros(room), number, np.zeros(1, int)
        )
        child, share = np.empty(_EDGES * room, np.int32), np.empty(_EDGES * room)
        played, likelihood = np.empty((room, len(_LINKED_PLAYS)), np.int32), np.empty(room)
        nodes = _link(rules, found, cards, state, played, first, child, share, likelihood)

    state, edges = state[:nodes], first[nodes]
    played = np.where(played[:nodes] < 0, np.int32(-1), number[played[:nodes]])
    return Graph(
        cards=cards[:nodes],
        state=state,
        holding=hands.holding[state],
        ending=hands.ending[state],
        doubling=played[:, 0].copy(),
        declared=played[:, 1:].copy(),
        first=first[: nodes + 1],
        child=number[child[:edges]],
        share=share[:edges],
        likelihood=likelihood[:nodes],
    )


@filling_kernel
def _link(
    rules: _Rules,
    found: _Found,
    cards: Ints,
    state: Ints,
    played: Ints,
    first: Ints,
    child: Ints,
    share: Floats,
    likelihood: Floats,
) -> int:
    """How many nodes there are; 0 without room for them. Links are to nodes as they were found."""
    kinds, nodes, edges = len(rules.values), 0, 0
    for start in (NEW_HAND, NEW_SPLIT_HAND):
        found.state[start], found.sibling[start] = start, -1 if start else NEW_SPLIT_HAND
        found.likelihood[start] = _RARE if start else 1.0  # a dealt hand's own odds come first
    found.head[0], found.size[0] = NEW_HAND, 2
    for card_set in range(len(rules.bigger)):
        node = found.head[card_set]
        while node >= 0:
            if found.size[0] + 2 * kinds > len(cards) or edges + kinds > len(child):
                return 0
            now, weight = found.state[node], found.likelihood[node]
            found.number[node], first[nodes] = nodes, edges
            cards[nodes], state[nodes], likelihood[nodes] = card_set, now, weight
            onward = weight * rules.onward[now]
            for play in range(len(_LINKED_PLAYS)):
                after, played[nodes, play] = rules.after_play[now, play], -1
                if after >= 0:
                    played[nodes, play] = _find(found, rules.holding, card_set, after, node, kinds)
                    found.likelihood[played[nodes, play]] += weight if play else onward
            for kind in range(kinds):
                after = rules.after_card[now, kind]
                if after < 0:
                    break
                part = _share(rules, found.example, node, kind) if kinds > VALUES else 1.0
                if part > 0:
                    more = rules.bigger[card_set, rules.values[kind]]
                    target = _find(found, rules.holding, more, after, node, kind)
                    found.likelihood[target] += onward * part
                    edge = edges if kinds == VALUES else first[nodes]
                    while edge < edges and child[edge] != target:
                        edge += 1
                    if edge == edges:
                        child[edge], share[edge] = target, 0
                        edges += 1
                    share[edge] += part
            nodes += 1
            node = found.sibling[node]
    first[nodes] = edges
    return nodes


@step
def _share(rules: _Rules, example: Ints, node: int, kind: int) -> float:
    """Of the cards of its value that are left, those of this kind."""
    lowest = kind
    while lowest and rules.values[lowest - 1] == rules.values[kind]:
        lowest -= 1
    left, other = 0.0, lowest
    while other < len(rules.values) and rules.values[other] == rules.values[kind]:
        left += rules.copies[other] - rules.step * example[node, other]
        other += 1
    if left <= 0:  # the hand cannot be dealt, so any share will do
        return 1.0 if kind == lowest else 0.0
    own: float = rules.copies[kind] - rules.step * example[node, kind]
    return own / left


@step
def _find(found: _Found, holding: Ints, cards: int, state: int, parent: int, kind: int) -> int:
    """The node of that card set and state. A new one's example is its parent's, and `kind`."""
    before, node = -1, found.head[cards]
    while node >= 0 and holding[found.state[node]] <= holding[state]:
        if found.state[node] == state:
            return int(node)
        before, node = node, found.sibling[node]
    new = found.size[0]
    found.size[0] += 1
    found.state[new], found.sibling[new] = state, node
    if before < 0:
        found.head[cards] = new
    else:
        found.sibling[before] = new
    for other in range(found.example.shape[1]):
        found.example[new, other] = found.example[parent, other] + (other == kind)
    return int(new)


def reachable(graph: Graph, starts: Ints) -> Ints:
    """The nodes that these can become by drawing and doubling, themselves included, in order."""
    reached = np.zeros(len(graph.state), bool)
    reached[starts] = True
    _spread(graph.first, graph.child, graph.doubling, reached)
    return reached.nonzero()[0]


@filling_kernel
def _spread(first: Ints, child: Ints, doubling: Ints, reached: Flags) -> None:
    for node in range(len(reached)):
        if reached[node]:
            for edge in range(first[node], first[node + 1]):
                reached[child[edge]] = True
            if doubling[node] >= 0:
                reached[doubling[node]] = True
