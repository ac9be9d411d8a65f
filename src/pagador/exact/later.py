"""The play of hands past their opening: with three cards or more, or doubled.

Most lines bear only on openings, so a sweep's many games share a few of these.
"""

from functools import cached_property

import numpy as np

from pagador.compiled.plays import SURRENDER
from pagador.exact.arrays import COLUMNS, Floats, Ints
from pagador.exact.backward import (
    Policies,
    Stops,
    best_plays,
    follow_policies,
    list_stop_terms,
    list_stops,
)
from pagador.exact.payouts import Returns
from pagador.exact.shoe import Branch, ShoeOdds
from pagador.exact.splits import SplitRule
from pagador.exact.trials import Trials, list_trials


class LaterPlay:
    """`legal[state, column]` has no play for an opening, and HIT for a hand that is owed a card."""

    def __init__(self, shoe: ShoeOdds, legal: Ints, returns: tuple[Returns, Returns]) -> None:
        self.shoe, self.legal = shoe, legal
        surrenders = bool((legal >> SURRENDER & 1).any())
        self._alone = list_stop_terms(shoe.hands.states, returns[0], surrenders)
        self._split = list_stop_terms(shoe.hands.states, returns[1], False)
        # These two go by a branch's identity: the shoe keeps it alive.
        self._stopping: dict[int, Stops] = {}
        self._tried_on: dict[int, Floats] = {}
        self._tried: dict[tuple[SplitRule, ...], Floats] = {}
        self.edges: dict[object, float] = {}  # see `Solution`

    def best(self, sees_suits: bool = False) -> tuple[Floats, Ints]:
        """For an unsplit hand's exact cards: each play's return, and the best play, by node."""
        stops = self._stops(self.shoe.unsplit)
        returns, best = best_plays(self.shoe.hands.graph, stops, self.legal, sees_suits)
        return returns, best.astype(np.int8)

    @cached_property
    def trials(self) -> Trials:
        return list_trials(self.shoe, self.legal, self.best()[0])

    @cached_property
    def _trial_policies(self) -> Policies:
        return Policies.of(self.trials.plays, self.shoe.hands.graph.state)

    def tried(self, splits: tuple[SplitRule, ...]) -> Floats:
        """What `follow` gives for the trial policies."""
        if splits not in self._tried:
            self._tried[splits] = self._followed(splits, self._trial_policies, self._tried_on)
        return self._tried[splits]

    def follow(self, splits: tuple[SplitRule, ...], policies: Ints, row: Ints) -> Floats:
        """[policy, opening, hit or double, column]: the return of that play and then the policy.

        A node plays `policies[policy, row[node], column]`.
        """
        return self._followed(splits, Policies.of(policies, row), {})

    def _followed(
        self, splits: tuple[SplitRule, ...], played: Policies, known: dict[int, Floats]
    ) -> Floats:
        shoe, hands = self.shoe, self.shoe.hands
        returns = np.zeros((len(played.plays), len(hands.openings.node), 2, COLUMNS))
        # Hands that may not draw have no nodes beyond their openings.
        for branch in (shoe.unsplit, *shoe.branches(tuple(it for it in splits if it.draws))):
            if id(branch) not in known:
                wanted, stops = hands.openings.node[branch.openings], self._stops(branch)
                known[id(branch)] = follow_policies(
                    hands.graph, branch.nodes, stops, played, wanted
                )
            returns[:, branch.openings] = known[id(branch)]
        return returns

    def _stops(self, branch: Branch) -> Stops:
        if id(branch) not in self._stopping:
            terms = self._alone if branch is self.shoe.unsplit else self._split
            self._stopping[id(branch)] = list_stops(self.shoe.hands.graph, branch, terms)
        return self._stopping[id(branch)]
