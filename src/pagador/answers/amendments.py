"""What one version of a law says that another does not."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from pagador.answers.games import solve
from pagador.rulebook.model import Clause, Rulebook
from pagador.rulebook.options import spell_options
from pagador.rules.combining import clashes
from pagador.rules.model import REGISTRY, LineValue, spell_text


@dataclass(frozen=True)
class Amendment:
    """A change in the law, which need not change the table that is priced by default."""

    rule: str  # a line, or a key such as `side_bets.ID` or `unmodelled.ID`
    before: str  # in words, with how it is known
    after: str
    clauses: tuple[Clause, ...]  # of the second version
    new_options: Mapping[LineValue, float]  # by how much each would move the second's edge


def are_versions(a: Rulebook, b: Rulebook) -> bool:
    same_law = a.jurisdiction and (a.jurisdiction, a.game) == (b.jurisdiction, b.game)
    dates = a.in_force_from, b.in_force_from
    return bool(same_law) and all(dates) and dates[0] != dates[1]


def amendments(a: Rulebook, b: Rulebook) -> Iterator[Amendment]:
    prizes = [name for name in {**a.known, **b.known} if name not in REGISTRY]
    for name in (*REGISTRY, *prizes):
        before, after = _in_words(a, name), _in_words(b, name)
        if before == after and _terms(a, name) != _terms(b, name):
            after += ", on other terms"
        if before != after:
            basis = b.basis(name) if name in b.known else None
            clauses = basis.clauses if basis and basis.cited else ()
            yield Amendment(name, before, after, clauses, _new_options(a, b, name))
    for name in {**a.unmodelled, **b.unmodelled}:
        old, new = a.unmodelled.get(name), b.unmodelled.get(name)
        if not (old and new):
            clauses = tuple(b.clauses[it] for it in new.clauses) if new else ()
            before, after = (it.summary if it else "none" for it in (old, new))
            yield Amendment(f"unmodelled.{name}", before, after, clauses, {})


def _in_words(rulebook: Rulebook, name: str) -> str:
    if name not in REGISTRY:
        return f"offered ({rulebook.basis(name).standing})" if name in rulebook.known else "none"
    if not (line := rulebook.lines.get(name)):
        return f"{spell_text(REGISTRY[name].default)} (left out)"
    return f"{spell_options(name, line)} ({line.standing})"


def _terms(rulebook: Rulebook, name: str) -> list[object]:
    rules = rulebook.rules
    return [it for kind in (rules.bonuses, rules.side_bets) for it in kind if it.key == name]


def _new_options(a: Rulebook, b: Rulebook, name: str) -> dict[LineValue, float]:
    if name not in b.lines or not REGISTRY[name].moves_edge:
        return {}
    line, old = b.lines[name], a.lines[name].options if name in a.lines else ()
    known = (line.value, getattr(a.rules, name), *old)
    games = {it: b.rules.changed(**{name: it}) for it in line.options if it not in known}
    games = {value: game for value, game in games.items() if not clashes(game)}
    own = solve(b.rules).best_edge if games else 0
    return {value: solve(game).best_edge - own for value, game in games.items()}
