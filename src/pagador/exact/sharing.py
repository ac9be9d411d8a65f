"""Finding the work that a game has in common with games solved before it."""

import os
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

import numpy as np

from pagador.compiled.deck import VALUES
from pagador.compiled.game import Game
from pagador.compiled.plays import DECLARE_1, HIT, SPLIT
from pagador.errors import InputError
from pagador.exact.arrays import Ints, widened
from pagador.exact.hands import HandList, list_hands
from pagador.exact.later import LaterPlay
from pagador.exact.payouts import Payouts, list_payouts
from pagador.exact.shoe import ShoeOdds
from pagador.exact.splits import SplitRule

_Kept = TypeVar("_Kept")


class SharedWork(NamedTuple):
    legal: Ints  # [opening, column]
    splits: tuple[SplitRule, ...]
    pays: Payouts
    later: LaterPlay
    unasked: Ints  # the openings that are blackjacks, unless they are offered even money


def shared_work(game: Game, counts: tuple[int, ...]) -> SharedWork:
    hands = list_hands(game)
    legal, later_legal, splits, unasked = _plays(hands, game.plays.tobytes(), game.max_hands)
    if game.decks:
        _check_shoe(counts, splits)
    pays = list_payouts(game.hands, game.settlement, game.peeks)
    kept = _kept_for(hands, counts, game.decks, game.dealer, game.upcards, pays.contests_key)
    shoe = _once(kept, None, lambda: ShoeOdds(game, hands, counts, pays))
    key = later_legal.tobytes(), pays.returns_key
    later = _once(kept, key, lambda: LaterPlay(shoe, later_legal, pays.returns))
    return SharedWork(legal, splits, pays, later, unasked)


# A range goes back and forth among a dozen shoes or more, a site's comparisons and counts among as
# many again, and a sweep works on one for each core.
@lru_cache(maxsize=26 + (os.cpu_count() or 1))
def _kept_for(*shoe: Hashable) -> dict[Hashable, Any]:
    return {}


def forget_shoes() -> None:
    """For a caller that is done with a shoe. Hundreds of its games leave tens of megabytes."""
    _kept_for.cache_clear()


def _once(kept: dict[Hashable, Any], key: Hashable, make: Callable[[], _Kept]) -> _Kept:
    made: _Kept = kept[key] if key in kept else kept.setdefault(key, make())
    return made


@lru_cache(maxsize=1024)
def _plays(
    hands: HandList, table: bytes, max_hands: int | None
) -> tuple[Ints, Ints, tuple[SplitRule, ...], Ints]:
    """The legal plays of the openings and of later hands, what each split allows, and the
    blackjacks that are asked nothing."""
    states, openings = hands.states, hands.openings
    plays = widened(np.frombuffer(table, np.uint8).reshape(len(states.holding), -1))
    later = np.where(hands.owed_card[:, None], np.uint8(1 << HIT), plays * ~hands.opening[:, None])
    # A split ace and ten that is asked declares 11, which is to stand.
    legal = (plays * ~hands.plain_21[:, None])[openings.state]

    masks = np.bitwise_or.reduce(legal, axis=1)
    halves = np.bitwise_or.reduceat(masks, openings.start[1:-1]).tolist()
    may_split = (masks >> SPLIT & 1).tolist()
    draws = 1 << HIT | 1 << DECLARE_1
    splits = tuple(
        SplitRule(value, max_hands if half >> SPLIT & 1 else 2, bool(half & draws))
        for value, half, (start, end) in zip(VALUES, halves, openings.pairs.tolist(), strict=True)
        if any(may_split[start:end])
    )
    return legal, later, splits, hands.blackjacks[: 0 if masks[hands.blackjacks].any() else None]


@lru_cache(maxsize=64)
def _check_shoe(counts: tuple[int, ...], splits: tuple[SplitRule, ...]) -> None:
    """Refuse a shoe that a round could empty: such a round has no value to compute."""
    hands = max((min(rule.limit or 8, counts[rule.value - 1]) for rule in splits), default=1)
    points = sum(value * count for value, count in zip(VALUES, counts, strict=True))
    needed = 30 * max(hands, 1) + 17  # a hand can take 30 points, and the dealer draws to 16
    if points < needed:
        raise InputError(
            f"This shoe could run out in mid-round: its cards add up to {points}, aces as 1, "
            f"and these rules need {needed}."
        )
    for value, limit, _ in splits:
        if limit is None and counts[value - 1] > 8 and 2 * counts[value - 1] >= sum(counts):
            raise InputError(
                f"Unlimited splits could empty this shoe, as half its cards are worth {value}. "
                "Set max_hands to a number."
            )
