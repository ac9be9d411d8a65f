"""All that the kernel is told: a compiled game, a chart, and how the table is run.

Here a card is its kind's number in the shoe. The last number is no card at all: the hole card where
there is none, or what an empty shoe gives.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pagador.charts.model import Chart
from pagador.compiled.dealer import DEALER_BLACKJACK, DRAWS
from pagador.compiled.deck import ACE
from pagador.compiled.game import Game
from pagador.compiled.side_bets import SideBetTables, compile_side_bet
from pagador.compiled.states import NEW_HAND
from pagador.rules.cards import DECK, Card
from pagador.simulation.counter import Counting, CountPlan, plan_count
from pagador.simulation.finishes import BLACKJACK_OR_NOT, NOTHING, WHOLE_HAND, Payouts
from pagador.simulation.nodes import Nodes
from pagador.simulation.paytables import Paytables, join_paytables
from pagador.simulation.records import Record, new_record
from pagador.simulation.room import MOST_HANDS
from pagador.simulation.shoes import LEFT, NO_CARD, new_shoe

_COLUMNS = 10  # of a chart, at most


def _fixed_fields(shoe: Record) -> np.dtype[np.void]:
    cards = len(shoe["totals"])  # a power of two, so that finding a cell takes no multiplication
    return np.dtype(
        [
            # [upcard, hole card]: where the chart's column starts in the next two tables. There
            # is a second set of columns, for a blackjack that a peek finds.
            ("seen", np.uint32, cards**2),
            ("opening", np.uint32, 2 * _COLUMNS * cards**2),  # [column, first, second]: a node
            ("offer", np.uint8, 2 * _COLUMNS * cards**2),  # the same: see `offers_of`
            ("half", np.uint32, (cards, cards)),  # [upcard, card]: a split hand's first node
            ("dealer_opening", np.uint32, 4 * cards**2),  # [needs, upcard, hole card]: a node
            ("shoe", shoe.dtype),  # after the tables, so that their rows start on cache lines
            ("offer_needs", np.uint8),
            ("offer_on_player", np.uint8),
            ("ace_kinds", np.uint8),  # they come first, and every offer needs one
            ("hole_cards", np.uint8),
            ("step", np.int16),  # by which a draw lowers the shoe: 1, or 0 if it is infinite
            ("burnt", np.int16),
            ("behind_cut", np.int16),  # a shoe with no more cards than this is shuffled
            ("max_hands", np.int16),
            ("seats", np.int64),
        ],
        align=True,
    )


class Lookups(NamedTuple):
    """The plan's tables, as the kernel takes them."""

    fixed: Record  # those whose size does not depend on the game
    after: NDArray[np.uint32]  # [waiting node + card]
    extras: NDArray[np.uint32]


@dataclass(frozen=True)
class Plan:
    game: Game
    seats: int
    kinds: Sequence[Sequence[Card]]  # the cards of a deck that each number stands for
    lookups: Lookups
    payouts: Payouts
    nets: Sequence[Sequence[Fraction | int]]  # the payouts' own, exact and in first bets
    bets: Sequence[SideBetTables]
    paytables: Paytables
    count: CountPlan | None


def make_plan(
    game: Game,
    chart: Chart,
    seats: int = 1,
    penetration: float = 0,
    copies: Sequence[int] | None = None,
    counting: Counting | None = None,
) -> Plan:
    """`copies` says how many the shoe has of each card of `DECK`, if it is not whole.

    `counting` brings its own charts, and is for one seat with no paytables.
    """
    soft_17 = game.dealer.after_card[game.dealer.after_card[0, ACE - 1], 6 - 1]
    hits = bool(game.dealer.result[soft_17] == DRAWS)
    bets = [compile_side_bet(bet, hits) for bet in game.side_bets]
    kinds, in_game = _kinds(game, bets)
    held = dict(zip(DECK, copies or [game.decks or 1] * len(DECK), strict=True))
    shoe = new_shoe([sum(held[card] for card in cards) for cards in kinds])
    size, width = int(shoe["totals"][LEFT]), len(shoe["totals"])
    fixed = new_record(_fixed_fields(shoe))
    fixed["shoe"] = shoe
    fixed["step"] = game.decks is not None
    fixed["burnt"] = burnt = game.burn_cards if game.decks else 0
    fixed["behind_cut"] = size - round(penetration * size) + burnt  # burnt cards stay in the shoe
    fixed["seats"] = seats
    fixed["hole_cards"] = game.hole_card
    fixed["max_hands"] = game.max_hands or MOST_HANDS
    fixed["offer_needs"] = BLACKJACK_OR_NOT if game.offer and game.offer.on == "dealer" else NOTHING

    charts = counting.charts if counting else [chart]
    nodes, values = Nodes(game, charts, in_game, width), [cards[0].value for cards in kinds]
    third_card = any(bet.on == "first_three" for bet in bets)
    fixed["offer_on_player"] = bool(game.offer and game.offer.on == "player")
    fixed["ace_kinds"] = values.count(ACE)
    for upcard, value in enumerate(values):
        fixed["half"][upcard, : len(values)] = nodes.halves(game.column(value))
    openings = []
    for level in range(len(charts)):
        _fill_openings(fixed, game, nodes, in_game, third_card, level)
        openings.append((fixed["opening"].copy(), fixed["offer"].copy()))
    _fill_dealer_openings(fixed, game, nodes, values)
    payouts = nodes.finishes.payouts()
    return Plan(
        game=game,
        seats=seats,
        kinds=kinds,
        lookups=Lookups(fixed, nodes.after(), nodes.extras()),
        payouts=payouts,
        nets=nodes.finishes.nets,
        bets=bets,
        paytables=join_paytables(bets, [DECK.index(cards[0]) for cards in kinds], width),
        count=plan_count(counting, game, shoe, values, payouts.unit, openings)
        if counting
        else None,
    )


def offers_of(plan: Plan, code: int, dealer: int) -> tuple[int, int]:
    """How many seats took the game's offer and how many won it, from the sum of their codes."""
    own_blackjacks, taken = divmod(code, plan.seats + 1)
    on_dealer = plan.game.offer and plan.game.offer.on == "dealer"
    return taken, taken * (dealer == DEALER_BLACKJACK) if on_dealer else own_blackjacks


def _kinds(game: Game, bets: Sequence[SideBetTables]) -> tuple[list[list[Card]], list[int]]:
    """The game's kinds of card, parted where a side bet tells more apart, and each part's kind."""
    kinds: dict[tuple[int, tuple[bytes, ...]], list[Card]] = {}
    for kind, cards in enumerate(game.deck.kinds):
        for card in cards:
            leads = tuple(bet.next[:, DECK.index(card)].tobytes() for bet in bets)
            kinds.setdefault((kind, leads), []).append(card)
    return list(kinds.values()), [kind for kind, _ in kinds]


def _by_cards(fixed: Record, name: str) -> NDArray[np.unsignedinteger]:
    """A view of a flat table, with an axis for each of its two cards."""
    return np.reshape(fixed[name], (-1, *fixed["half"].shape))


def _fill_openings(
    fixed: Record, game: Game, nodes: Nodes, kinds: list[int], third_card: bool, level: int
) -> None:
    after_card, cards = game.hands.after_card, len(kinds)
    dealt = after_card[after_card[NEW_HAND, kinds]][:, kinds]  # [first, second]: a state
    states, places = np.unique(dealt, return_inverse=True)
    first_is_ace = np.array(game.deck.values)[kinds][:, None] == ACE
    for column, peeks in enumerate(game.peeks):
        openings = {column: [nodes.dealt(state, column, False, level) for state in states.tolist()]}
        if peeks:
            openings[_COLUMNS + column] = [nodes.before_peek(it, column, level) for it in states]
        paid = {it: nodes.takes_even_money(it, column, level) for it in states}
        offers = np.array([_offer(game, it, paid[it], fixed["seats"]) for it in states])
        for seen, opening in openings.items():
            starts = [nodes.with_a_card(node) for node in opening] if third_card else opening
            _by_cards(fixed, "opening")[seen, :cards, :cards] = np.array(starts)[places]
            _by_cards(fixed, "offer")[seen, :cards, :cards] = offers[places] * (
                first_is_ace if fixed["offer_on_player"] else game.upcards[column] == ACE
            )


def _offer(game: Game, state: int, even_money: bool, seats: int) -> int:
    """A seat's code, should the ace come that the offer needs. Every seat takes every offer."""
    offer, hands = game.offer, game.hands
    blackjack = hands.holdings[hands.holding[state]].blackjack
    paid_already = hands.over[state] or even_money
    if not offer or (offer.needs_blackjack and not blackjack) or (offer.held > 1 and paid_already):
        return 0
    return 1 + (seats + 1) * int(blackjack)


def _fill_dealer_openings(fixed: Record, game: Game, nodes: Nodes, values: list[int]) -> None:
    """The dealer draws only as far as some bet needs."""
    after_card, shown = game.dealer.after_card, np.array(values)[:, None] - 1
    states = after_card[0, shown]  # [upcard, hole card]
    holes = slice(len(values)) if game.hole_card else slice(NO_CARD, None)
    if game.hole_card:
        states = after_card[states, shown.T]
    columns = np.array([[game.column(value)] for value in values])
    found = np.array(game.peeks)[columns] & (game.dealer.result[states] == DEALER_BLACKJACK)
    seen = (columns + _COLUMNS * found) * len(fixed["seen"])
    _by_cards(fixed, "seen")[0, : len(values), holes] = seen
    ways: dict[int, Callable[[int], int]] = {
        NOTHING: nodes.dealer_stop,
        BLACKJACK_OR_NOT: nodes.dealer_check,
        WHOLE_HAND: nodes.dealer,
    }
    for needs, node in ways.items():
        by_state = np.array([node(state) for state in range(len(after_card))])
        _by_cards(fixed, "dealer_opening")[needs, : len(values), holes] = by_state[states]
