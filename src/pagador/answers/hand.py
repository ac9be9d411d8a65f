"""What each play is worth for a hand."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate

import numpy as np

from pagador.answers.games import shoe_without, solve, value_name
from pagador.answers.shoes import Cards, Counts, values_of, with_shoe
from pagador.charts.following import advise
from pagador.compiled.deck import ACE, TEN, VALUES
from pagador.compiled.game import NO_UPCARD, Game
from pagador.compiled.holdings import Holding, add_card
from pagador.compiled.plays import DECLARE_1, DECLARE_11, DOUBLE, TOKENS
from pagador.compiled.states import NEW_HAND
from pagador.errors import InputError
from pagador.exact.arrays import Flags, Floats
from pagador.exact.hand_values import hand_values
from pagador.exact.solution import Solution
from pagador.rulebook.model import Rulebook
from pagador.rules.cards import ANY_TEN, Card, parse_hand
from pagador.rules.model import Rules


@dataclass(frozen=True)
class HandValues:
    values: Mapping[str, float]  # by play token: the expected net per unit of the first bet
    best: str
    margin: float | None  # over the second best; None if there is only one play
    chart_play: str
    given_no_blackjack: bool  # whether the dealer has already peeked


def hand(
    rulebook: Rulebook,
    *,
    cards: Cards,
    up: str | int | None = None,
    declared: int | None = None,
    doubled: bool = False,
    remove: Cards = (),
    shoe: Counts = None,
) -> HandValues:
    """The value of each legal play for an unsplit hand, with the best play afterwards.

    `doubled` says that it doubled on its first two cards. An extra bonus that it has already been
    paid is left out. The hand and the upcard are dealt from what `remove` or `shoe` leaves.
    """
    rulebook, removed = with_shoe(rulebook, remove, shoe)
    gone = tuple(sorted(values_of(removed)))
    rules, held = rulebook.rules, parse_hand([] if cards is None else cards)
    shown, values = parse_hand([] if up is None else up), [card.value for card in held]
    _check_upcard(rules, shown)
    _check_hand(rules, values, declared, doubled)
    _check_cards_left(rules, gone, values + values_of(shown))
    sees_suits = bool(rules.bonuses) and all(card.suit for card in held)
    solution, table, peeked = _solved(rules, sees_suits, gone)
    game = solution.game
    column = game.column(shown[0].value if shown else NO_UPCARD)

    if not rules.bonuses and not doubled:
        # Only a declaration then depends on the order, so cards listed by rank are a hand too.
        held = _in_playable_order(held, declared)
    chances = _states(game, held, declared, doubled, column)
    # Where a suit or a rank that was not given matters, the hand is the mean of those it may be.
    most = max(chances, key=lambda state: (game.plays[state, column], chances[state]))
    alike = [state for state in chances if game.plays[state, column] == game.plays[most, column]]
    same_cards = (solution.hands.held == [values.count(value) for value in VALUES]).all(axis=1)
    nodes = [np.flatnonzero(same_cards & (solution.hands.graph.state == it))[0] for it in alike]
    means = np.average(table[nodes, :, column], axis=0, weights=[chances[it] for it in alike])
    by_play = {
        t: round(v, 14) for t, v in zip(TOKENS, means.tolist(), strict=True) if not np.isnan(v)
    }
    ranked = sorted(by_play, key=lambda token: -by_play[token])
    return HandValues(
        values=by_play,
        best=ranked[0],
        margin=by_play[ranked[0]] - by_play[ranked[1]] if len(ranked) > 1 else None,
        chart_play=TOKENS[advise(solution.best_chart[1], game, most, column).play],
        given_no_blackjack=bool(peeked[nodes[0], column]),
    )


def every_holding(rules: Rules) -> Iterator[tuple[tuple[int, ...], Holding, dict[str, Floats]]]:
    """Every hand with a decision: its sorted values, its holding, and each play's value by column.

    A split hand is valued as if its cards were the only ones dealt, and without a further split.
    Hands that differ only in their suits are averaged.
    """
    solution, table, _ = _solved(rules, False)
    game, hands = solution.game, solution.hands
    nodes = np.flatnonzero(game.plays[hands.graph.state].any(axis=1))
    looks = hands.graph.cards[nodes] * len(game.hands.holdings) + hands.graph.holding[nodes]
    starts = np.flatnonzero(np.diff(looks, prepend=-1))
    weight = hands.graph.likelihood[nodes, None, None]
    means = np.add.reduceat(weight * table[nodes], starts) / np.add.reduceat(weight, starts)
    means = means[:, :, : len(game.upcards)].round(14)
    legal = np.asarray(~np.isnan(means).all(axis=2))
    for node, plays, possible in zip(nodes[starts].tolist(), means, legal.tolist(), strict=True):
        if values := {
            token: row for token, row, it in zip(TOKENS, plays, possible, strict=True) if it
        }:
            held = _values_held(hands.held[node].tobytes())
            yield held, game.hands.holdings[hands.graph.holding[node]], values


@cache
def _values_held(counts: bytes) -> tuple[int, ...]:
    return tuple(value for value, count in zip(VALUES, counts, strict=True) for _ in range(count))


def _in_playable_order(cards: list[Card], declared: int | None) -> list[Card]:
    """The cards as given, unless the hand would then have stopped at 21 before the last."""
    if declared:
        first, drawn = cards[:2], cards[2:]
        total, soft = sum(card.value for card in first) - 1 + declared, False
    else:
        first, drawn, total, soft = [], cards, 0, False

    def stops_early(order: list[Card]) -> bool:
        steps = accumulate(
            order[:-1],
            lambda so_far, card: add_card(so_far[0], so_far[1], card.value),
            initial=(total, soft),
        )
        return any(reached == 21 for reached, _ in steps)

    aces_last = sorted(drawn, key=lambda card: card.value == ACE)
    return first + min(drawn, aces_last, aces_last[::-1], key=stops_early)


def _states(
    game: Game, cards: Sequence[Card], declared: int | None, doubled: bool, column: int
) -> dict[int, float]:
    """The states that these cards can leave a hand in, each with its relative chance."""
    hands = game.hands
    found: dict[int, tuple[float, tuple[int, ...]]] = {NEW_HAND: (1.0, ())}  # with an example
    for place, card in enumerate(cards, 1):
        drawing = {state: it for state, it in found.items() if hands.after_card[state, 0] != state}
        if not drawing:
            raise _bust() if sum(it.value for it in cards) > 21 else _ended(place - 1)
        found = {}
        for state, (chance, kinds) in drawing.items():
            for kind, left in _kinds_left(game, card, kinds).items():
                after = int(hands.after_card[state, kind])
                if place == 2:
                    after = _first_plays(game, after, declared, doubled, column)
                so_far, example = found.get(after, (0.0, (*kinds, kind)))
                found[after] = so_far + chance * left, example
        if not found:
            raise InputError(f"This shoe does not have that many of {card}.")
    if any(hands.holdings[hands.holding[state]].bust for state in found):
        raise _bust()
    return {state: chance for state, (chance, _) in found.items()}


def _kinds_left(game: Game, card: Card, gone: tuple[int, ...]) -> dict[int, float]:
    """How many cards of each kind the shoe still has that could be this one."""
    # Where ranks do not matter, "10" is how people name any card worth ten.
    any_rank = card.rank == ANY_TEN or not game.deck.sees_ranks
    left = {}
    for kind, cards in enumerate(game.deck.kinds):
        fitting = [
            it
            for it in cards
            if it.value == card.value
            and (any_rank or it.rank == card.rank)
            and card.suit in (None, it.suit)
        ]
        count = len(cards) * game.decks - gone.count(kind) if game.decks else len(cards)
        if fitting and count > 0:
            left[kind] = count * len(fitting) / len(cards)
    return left


def _first_plays(game: Game, state: int, declared: int | None, doubled: bool, column: int) -> int:
    if declared:
        state = int(game.hands.after_play[state, DECLARE_1 if declared == 1 else DECLARE_11])
    if doubled and not game.plays[state, column] >> DOUBLE & 1:
        raise InputError("These rules do not let that hand double on its first two cards.")
    return int(game.hands.after_play[state, DOUBLE]) if doubled else state


def _ended(cards: int) -> InputError:
    return InputError(f"That hand ends with its first {cards} cards, and can take no more.")


def _bust() -> InputError:
    return InputError("That hand is over 21: it has lost, and there is nothing to play.")


def _check_upcard(rules: Rules, shown: list[Card]) -> None:
    if rules.hole_card == "both_hidden" and shown:
        raise InputError("The dealer shows no card with hole_card=both_hidden, so give no upcard.")
    if rules.hole_card != "both_hidden" and len(shown) != 1:
        raise InputError(f"The dealer shows one card, not {len(shown)}. Give it as the upcard.")


def _check_cards_left(rules: Rules, gone: Sequence[int], dealt: list[int]) -> None:
    shoe_without(rules, dealt)
    for value, left in zip(VALUES, shoe_without(rules, gone), strict=True):
        if dealt.count(value) > left and rules.decks != "infinite":
            raise InputError(
                f"The hand and the upcard have {dealt.count(value)} {value_name(value)}, "
                f"and this shoe has {left}."
            )


def _check_hand(rules: Rules, held: list[int], declared: int | None, doubled: bool) -> None:
    if len(held) < 2:
        raise InputError(f"A hand has at least two cards, not {len(held)}.")
    if doubled and len(held) < 3:
        raise InputError("A hand that has doubled has at least three cards.")
    asked = rules.declare_ace != "no" and ACE in held[:2] and TEN not in held[:2]
    if declared is None:
        if asked and len(held) > 2:
            raise InputError(
                "An ace among the first two cards was declared before the third was drawn: "
                "say whether as 1 or as 11."
            )
    elif declared not in (1, 11):
        raise InputError(f"An ace is declared as the number 1 or 11, not {declared!r}.")
    elif rules.declare_ace == "no":
        raise InputError("No ace is declared under these rules (declare_ace is no).")
    elif not asked:
        raise InputError("Only an ace among the first two cards is declared, and no blackjack is.")


@lru_cache(maxsize=8)
def _solved(
    rules: Rules, sees_suits: bool, gone: tuple[int, ...] = ()
) -> tuple[Solution, Floats, Flags]:
    solution = solve(rules, gone)
    return solution, *hand_values(solution, sees_suits)
