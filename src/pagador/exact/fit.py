"""The best chart: for each column and each trial policy, the best plays for the openings."""

from typing import NamedTuple

import numpy as np

from pagador.compiled.plays import (
    DECLARE_1,
    DECLARE_11,
    DOUBLE,
    EVEN_MONEY,
    HIT,
    SPLIT,
    STAND,
    SURRENDER,
    TOKENS,
)
from pagador.exact.arrays import COLUMNS, Floats, Ints
from pagador.exact.card_sets import VALUES
from pagador.exact.openings import Openings
from pagador.exact.rows import FIRST_DECLARE, FIRST_PAIR, FIRST_TOTAL
from pagador.exact.trials import Trials
from pagador.jit import filling_kernel, step

_NEGLIGIBLE = 1e-15
_PLAYS = len(TOKENS)


class Fit(NamedTuple):
    totals: Floats  # [column]: the value of the dealt hands
    first: Ints  # [row, column]: each cell's first play
    fallback: Ints  # likewise
    legal: Ints  # [row, column]: all that the row's hands may do
    policy: Ints  # [column]: the trial that it goes with
    plays: Ints  # [opening, column]


class _Column(NamedTuple):
    """One column under one trial policy."""

    legal: Ints  # [opening]
    worth: Floats  # [opening, play]; -inf if it is not legal
    fixed: Floats  # [opening]: the best of those that no policy changes; inf if it must declare
    most: Floats  # [opening]: the best of them all
    split: Floats  # [value - 1]: what a split is worth beyond its hands' plays
    row: Ints  # [opening]
    # Lists of openings, which end at -1: one for each row, and a last for those that must declare.
    first_of: Ints  # [list]
    after: Ints  # [opening]: the next in its list
    pick: Ints  # [row]: its first play
    otherwise: Ints  # [row]: hit or stand
    open_plays: Ints  # [row]: the mask of the first plays that leave the policy as it is
    tried: Ints  # [row]: the mask of those tried in this pass
    play: Ints  # [opening]
    played: Floats  # [opening]: the value of that play


def fit_chart(
    openings: Openings,
    legal: Ints,
    values: Floats,
    split: Floats,
    tried: Floats,
    trials: Trials,
    rows: Ints,
    columns: int,
) -> Fit:
    """`values[opening, play, column]` lack the returns of hitting and doubling, which are in
    `tried`. `rows` gives each opening's row by its total, and its row if it must declare."""
    count, names = len(legal), len(trials.legal)
    fit = Fit(
        totals=np.zeros(COLUMNS),
        first=np.zeros((names, COLUMNS), np.int8),
        fallback=np.zeros((names, COLUMNS), np.int8),
        legal=trials.legal.copy(),
        policy=np.zeros(COLUMNS, np.int64),
        plays=np.zeros((count, COLUMNS), np.int8),
    )
    at = _Column(
        legal=np.empty(count, np.int64),
        worth=np.empty((count, _PLAYS)),
        fixed=np.empty(count),
        most=np.empty(count),
        split=np.empty(VALUES),
        row=np.empty(count, np.int64),
        first_of=np.empty(names + 1, np.int64),
        after=np.empty(count, np.int64),
        pick=np.zeros(names, np.int64),
        otherwise=np.zeros(names, np.int64),
        open_plays=np.zeros(names, np.int64),
        tried=np.zeros(names, np.int64),
        play=np.empty(count, np.int64),
        played=np.empty(count),
    )
    _fit_columns(fit, at, openings, legal, values, split, tried, trials, rows, columns)
    return fit


@filling_kernel
def _fit_columns(
    fit: Fit,
    at: _Column,
    openings: Openings,
    legal: Ints,
    values: Floats,
    split: Floats,
    tried: Floats,
    trials: Trials,
    rows: Ints,
    columns: int,
) -> None:
    count, names = len(legal), len(trials.legal)
    for column in range(columns):
        for value in range(VALUES):
            at.split[value] = split[value, column]
        for row in range(names + 1):
            at.first_of[row] = -1
        for opening in range(count):
            plays = at.legal[opening] = legal[opening, column]
            at.row[opening] = rows[plays >> DECLARE_1 & 1, opening]
            own = names if plays >> DECLARE_1 & 1 else at.row[opening]
            at.after[opening], at.first_of[own] = at.first_of[own], opening
            fit.legal[at.row[opening], column] |= plays
            fixed = np.inf if plays >> DECLARE_1 & 1 else -np.inf
            for play in range(_PLAYS):
                allowed = plays >> play & 1 or (play == STAND and not plays)
                at.worth[opening, play] = values[opening, play, column] if allowed else -np.inf
                if play not in (HIT, DOUBLE, SPLIT):
                    fixed = max(fixed, at.worth[opening, play])
            at.fixed[opening] = fixed
        for policy in range(trials.counts[column]):
            for opening in range(count):
                most = at.fixed[opening]
                for play in range(HIT, DOUBLE + 1):
                    if at.legal[opening] >> play & 1:
                        drawn = tried[policy, opening, play - HIT, column]
                        at.worth[opening, play] = values[opening, play, column] + drawn
                        most = max(most, at.worth[opening, play])
                at.most[opening] = most
            _take_policy(at, trials, fit.legal, policy, column)
            total = _fit_column(at, openings)
            if not policy or total > fit.totals[column] + _NEGLIGIBLE:
                fit.totals[column], fit.policy[column] = total, policy
                for row in range(names):
                    fit.first[row, column], fit.fallback[row, column] = (
                        at.pick[row],
                        at.otherwise[row],
                    )
                for opening in range(count):
                    fit.plays[opening, column] = at.play[opening]


@step
def _take_policy(at: _Column, trials: Trials, legal: Ints, policy: int, column: int) -> None:
    for row in range(len(at.pick)):
        later = trials.legal[row, column]
        first, fallback = trials.first[policy, row, column], trials.fallback[policy, row, column]
        if row < FIRST_TOTAL:
            first, fallback = DECLARE_11 if row >= FIRST_DECLARE else STAND, STAND
        elif not later and legal[row, column] & 3 == 1 << HIT:  # its hands may not stand
            first = fallback = HIT
        at.pick[row], at.otherwise[row] = first, fallback
        at.open_plays[row] = 0 if first != fallback and later else ~later | 1 << fallback


@step
def _fit_column(at: _Column, openings: Openings) -> float:
    """Improve the picks until no one change gains, and give the column's value.

    A play is tried for a row only if one of the row's openings would gain by it.
    """
    for row in range(len(at.pick)):
        _play_row(at, row)
    _declare(at, openings)
    best, improved, pairs_set = _column_value(at, openings), True, True
    while improved:
        improved = False
        for row in range(len(at.tried)):
            at.tried[row] = 0
        for opening in range(len(at.row)):
            if at.most[opening] <= at.played[opening] + _NEGLIGIBLE:
                continue
            row = at.row[opening]
            declaring = at.legal[opening] >> DECLARE_1 & 1
            for play in range(DECLARE_1 if declaring else 0, EVEN_MONEY if declaring else _PLAYS):
                if declaring:
                    value = at.played[openings.declared[opening, play - DECLARE_1]]
                elif play != SPLIT and at.open_plays[row] >> play & 1:
                    value = at.worth[opening, play]
                else:
                    continue
                if value <= at.played[opening] + _NEGLIGIBLE or at.tried[row] >> play & 1:
                    continue
                at.tried[row] |= 1 << play
                kept, at.pick[row] = at.pick[row], play
                _play_row(at, row)
                _declare(at, openings)
                total, pairs_set = _column_value(at, openings), True
                if total > best + _NEGLIGIBLE:
                    best, improved = total, True
                elif declaring and not openings.split[opening] and total >= best - _NEGLIGIBLE:
                    pass  # aces that are split never declare, but their cell should still be right
                else:
                    at.pick[row], pairs_set = kept, False
                    _play_row(at, row)
                    _declare(at, openings)
    if not pairs_set:
        _column_value(at, openings)
    return best


@step
def _play_row(at: _Column, row: int) -> None:
    """Give the row's pick to those of its openings that need not declare."""
    opening = at.first_of[row]
    while opening >= 0:
        place, play = np.uint64(opening), at.pick[row]  # unsigned, or Numba would test each index
        if at.worth[place, play] == -np.inf:
            play = at.otherwise[row]
            if at.worth[place, play] == -np.inf:
                play = HIT - play  # the other of hit and stand
        at.play[place], at.played[place], opening = play, at.worth[place, play], at.after[place]


@step
def _declare(at: _Column, openings: Openings) -> None:
    """An opening that must declare is worth what it then becomes."""
    opening = at.first_of[len(at.pick)]
    while opening >= 0:
        place = np.uint64(opening)
        play = at.play[place] = at.pick[np.uint64(at.row[place])]
        at.played[place] = at.played[np.uint64(openings.declared[place, play - DECLARE_1])]
        opening = at.after[place]


@step
def _column_value(at: _Column, openings: Openings) -> float:
    """The value of a column, with each opening's play. Pair rows are set to their best here."""
    total = 0.0
    for opening in range(openings.start[1]):
        total += openings.weight[opening] * at.played[opening]
    for value in range(VALUES):
        total += _play_pair(at, openings, value)
    return total


@step
def _play_pair(at: _Column, openings: Openings, value: int) -> float:
    """Set a pair's row to its best first play, which no other hand shares, and give the gain."""
    start, end = openings.pairs[value, 0], openings.pairs[value, 1]
    pair, weight = start, 0.0
    by_total = stand = hit = double = surrender = 0.0
    for opening in range(start, end):
        if at.legal[opening]:  # or else a bonus has ended it
            pair, share = opening, openings.weight[opening]
            weight += share
            by_total += share * at.played[opening]
            stand += share * at.worth[opening, STAND]
            hit += share * at.worth[opening, HIT]
            double += share * at.worth[opening, DOUBLE]
            surrender += share * at.worth[opening, SURRENDER]
    declares = at.legal[pair] >> DECLARE_1 & 1
    if declares:  # unsplit aces are declared, and go by their total's row
        basic = at.otherwise[at.row[openings.declared[pair, at.play[pair] - DECLARE_1]]]
        best = by_total
    else:
        basic, best = (HIT, hit) if hit > stand + _NEGLIGIBLE else (STAND, stand)
    split = -np.inf
    if at.legal[pair] >> SPLIT & 1:
        split = at.split[value]
        for half in range(openings.start[value + 1], openings.start[value + 2]):
            split += openings.weight[half] * at.played[half]
        split *= weight

    play = basic
    if double > best + _NEGLIGIBLE:
        play, best = DOUBLE, double
    if split > best + _NEGLIGIBLE:
        play, best, basic = SPLIT, split, SPLIT
    if surrender > best + _NEGLIGIBLE:
        play, best = SURRENDER, surrender
    at.pick[FIRST_PAIR + value], at.otherwise[FIRST_PAIR + value] = play, basic
    for opening in range(start, end):
        if at.legal[opening] and (play > HIT or not declares):
            at.play[opening] = play
    return best - by_total
