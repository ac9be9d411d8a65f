"""Many games' exact edges and charts, each with its pocket card and what following that costs."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from pagador.answers.games import solve
from pagador.answers.sweep import Progress
from pagador.charts.model import Chart
from pagador.charts.pocket import Card, chart_of
from pagador.compiled.game import compile_game
from pagador.exact.arrays import Floats
from pagador.exact.sharing import forget_shoes
from pagador.exact.strategy import Strategy
from pagador.rules.combining import simplest
from pagador.rules.model import Rules
from pagador.site.tools.openings import openings
from pagador.site.tools.stakes import summariser_for


class Wanted(NamedTuple):
    rules: Rules
    owned: bool = True  # whether "my table" can come to it, and so needs its card and its drill


class Price(NamedTuple):
    edge: float
    chart: Chart
    card: Card = ()
    card_cost: float = 0  # what following only the card adds to the edge
    openings: tuple[str, ...] = ()


def shoe_of(rules: Rules) -> Hashable:
    """Games that agree on this share most of the engine's work."""
    return rules.decks, rules.dealer_soft_17, compile_game(rules).hands


def prices_of(games: Sequence[Wanted], *, progress: Progress | None = None) -> list[Price]:
    by_shoe = defaultdict[Hashable, dict[Wanted, None]](dict)
    alike = [it._replace(rules=simplest(it.rules)) for it in games]
    for game in alike:
        by_shoe[shoe_of(game.rules)][game] = None
    prices: dict[Wanted, Price] = {}
    for done, group in enumerate(by_shoe.values(), 1):
        shared = _Shared({}, {})
        prices |= {game: _price(game, shared) for game in group}
        forget_shoes()
        if progress:
            progress(done, len(by_shoe))
    # A peek changes no price, but it may change what a hand is offered.
    return [
        prices[same]._replace(openings=openings(game.rules) if game.owned else ())
        for game, same in zip(games, alike, strict=True)
    ]


class _Shared(NamedTuple):
    """Games of one shoe mostly have the same cards, and draw alike once past their first play."""

    strategies: dict[Hashable, Strategy]
    returns: dict[Hashable, Floats]


def _price(game: Wanted, shared: _Shared) -> Price:
    solution = solve(game.rules)
    edge, chart = solution.best_chart
    if not game.owned:
        return Price(edge, chart)
    card = summariser_for(game.rules).card(chart)
    if (playing := (card, solution.game.plays.tobytes())) not in shared.strategies:
        shared.strategies[playing] = solution.follow(chart_of(card))
    strategy, later, splits = shared.strategies[playing], solution.later, solution.splits
    if (drawing := (later, splits, strategy.later.tobytes())) not in shared.returns:
        shared.returns[drawing] = later.follow(splits, strategy.later[None], strategy.row)[0]
    followed = solution.losses(strategy, shared.returns[drawing]).sum()
    return Price(edge, chart, card, float(followed) - edge)
