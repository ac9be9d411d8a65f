"""What the calculator and "my table" start from: a rulebook, or nothing."""

from collections.abc import Sequence
from typing import Any

from pagador.answers.readings import EdgeRange
from pagador.rulebook.model import Rulebook
from pagador.rulebook.reader import built_in_ids, load
from pagador.rules.line import spell_text
from pagador.rules.model import REGISTRY, Rules
from pagador.site.store import stored, stored_each
from pagador.site.tools.nearby import packed_nearby, wanted_games
from pagador.site.tools.pricing import prices_of
from pagador.site.tools.questions import (
    UNKNOWN_TABLE,
    Question,
    questions_from_nothing,
    questions_of,
    stays_plain,
)
from pagador.site.tools.settings import setting_of, spelled


def rulebook_starts(ranges: Sequence[tuple[Rulebook, EdgeRange]]) -> list[dict[str, Any]]:
    """For each rulebook, what static/tools/shared/prices.js calls a Start."""
    priced = stored_each(_priced, ranges)
    return [it | _described(rulebook) for it, (rulebook, _) in zip(priced, ranges, strict=True)]


def _priced(ranges: Sequence[tuple[Rulebook, EdgeRange]]) -> list[dict[str, Any]]:
    """All at once, since most rulebooks need the same shoes: one for each number of decks."""
    asked = [(rulebook, questions_of(rulebook, edges)) for rulebook, edges in ranges]
    wanted = [wanted_games(*it) for it in asked]
    prices = iter(prices_of([game for games in wanted for game in games.values()]))
    return [
        _start(rulebook.rules, questions) | packed_nearby({key: next(prices) for key in games})
        for (rulebook, questions), games in zip(asked, wanted, strict=True)
    ]


def start_from_nothing() -> dict[str, Any]:
    questions = stored(questions_from_nothing)
    asked = [question.line for question in questions]
    known = {"id": "", "stated": asked, "assumed": asked, "chosen": [], "bonuses": []}
    return _start(UNKNOWN_TABLE, questions) | known | packed_nearby({})


def _start(rules: Rules, questions: Sequence[Question]) -> dict[str, Any]:
    return {
        "setting": _every_rule(rules),
        "plain": stays_plain(rules, questions),
        "questions": [
            {
                "line": line,
                "readings": list(map(spell_text, readings)),
                "others": list(map(spell_text, others)),
                "unpriced": list(map(spell_text, unpriced)),
            }
            for line, readings, others, unpriced in questions
        ],
    }


def _described(rulebook: Rulebook) -> dict[str, Any]:
    rules = [*rulebook.lines, *(bonus.key for bonus in rulebook.rules.bonuses)]
    return {
        "id": rulebook.id,
        "stated": rules,
        "assumed": [name for name in rules if rulebook.basis(name).assumed],
        "chosen": [name for name in rules if rulebook.basis(name).standing == "permitted"],
        "bonuses": [bonus.key for bonus in rulebook.rules.bonuses],
        "base": _base(rulebook),
    }


def _base(rulebook: Rulebook) -> dict[str, Any]:
    """Where a command starts: a built-in rulebook, unless only the file can give its bonuses."""
    for name in (rulebook.id, "standard"):
        if (
            name in built_in_ids()
            and (it := load(name)).priced
            and it.rules.bonuses == rulebook.rules.bonuses
        ):
            return {"id": name, "setting": _every_rule(it.rules)}
    return {"id": f"{rulebook.id}.toml", "setting": _every_rule(rulebook.rules)}


def _every_rule(rules: Rules) -> dict[str, str]:
    return spelled({name: getattr(rules, name) for name in REGISTRY} | setting_of(rules))
