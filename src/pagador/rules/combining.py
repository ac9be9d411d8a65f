"""How rule lines bear on one another: which clash, and which then make no difference."""

from collections.abc import Mapping

from pagador.rules.line import LineValue, spell_text
from pagador.rules.model import REGISTRY, Rules

_PRICELESS: dict[str, object] = {
    name: line.default for name, line in REGISTRY.items() if not line.moves_edge
}
_IDLE = [(name, *setting) for name, line in REGISTRY.items() for setting in line.idle_with]


def clashes(rules: Rules) -> dict[str, str]:
    """Rules that cannot be played together. Each is given under the name of one, with why."""
    found = {}

    def clash(name: str, other: str, why: str) -> None:
        mine = _setting(rules, name) if name in REGISTRY else name
        found[name] = f"{mine} cannot be combined with {_setting(rules, other)}: {why}."

    if rules.hole_card == "both_hidden":
        needing_upcard = [bet.key for bet in rules.side_bets if bet.on == "first_two_and_upcard"]
        needing_upcard += ["even_money"] * rules.even_money
        needing_upcard += ["surrender"] * (rules.surrender == "early_not_ace")
        for name in needing_upcard:
            clash(name, "hole_card", "it turns on the dealer's upcard, and there is none")
    if rules.double_card == "face_down":
        for name in ("hit_after_double", "surrender_after_double"):
            if getattr(rules, name) and not why_idle(rules, name):
                clash(name, "double_card", "the player cannot decide on a card that is hidden")
    if rules.insurance_for == "blackjack" and rules.side_bet == "early_insurance":
        clash("insurance_for", "side_bet", "that insurance comes before any second card")
    if rules.min_players > rules.max_seats:
        clash("min_players", "max_seats", "there would not be seats enough to start")
    return found


def why_idle(rules: Rules, name: str) -> str | None:
    """The setting, such as `max_hands=1`, under which a line cannot apply; None if it can."""
    for other, value in REGISTRY[name].idle_with:
        if getattr(rules, other) == value:
            return _setting(rules, other)
    return None


def idle_defaults(values: Mapping[str, object]) -> dict[str, LineValue]:
    """The default of each of these lines that cannot apply, given the others."""
    return {
        name: REGISTRY[name].default
        for name, other, value in _IDLE
        if name in values and values[other] == value
    }


def simplest(rules: Rules) -> Rules:
    """One name for all the rule sets that plainly have the same edge and chart as this one."""
    same = _PRICELESS | idle_defaults(rules.__dict__)
    # Without a peek, the player may go on to earn or save money that a dealer blackjack leaves.
    kept_from_blackjack = any(bonus.kind == "extra" for bonus in rules.bonuses) or (
        rules.surrender.startswith("early")
        and (rules.surrender_cards == "any" or rules.surrender_after_double)
    )
    if rules.hole_card == "none" or (rules.hole_card == "peek" and not kept_from_blackjack):
        same["hole_card"] = "face_down"
    return rules.model_copy(update={**same, "side_bets": ()})  # defaults need no checking


def _setting(rules: Rules, name: str) -> str:
    return f"{name}={spell_text(getattr(rules, name))}"
