"""The tools' pages: one of each for every rulebook."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from pagador.answers.side_bets import side_bets
from pagador.rulebook.model import Rulebook
from pagador.rules.line import spell_text
from pagador.rules.model import REGISTRY
from pagador.site.context import Site
from pagador.site.page import Entry, Page
from pagador.site.places.claim import claim
from pagador.site.tools import examples
from pagador.site.tools.files import ADDRESSES
from pagador.site.tools.game import traits
from pagador.site.tools.nearby import offered_values
from pagador.site.tools.pocket_card import pocket_card
from pagador.site.tools.questions import USUAL
from pagador.site.tools.settings import PAYOUTS, PRICED


class _Tool(NamedTuple):
    name: str  # of its template and its words and, with hyphens, of its folder and its script
    example: Callable[[Site, Rulebook], dict[str, Any]]
    data: tuple[str, ...]  # the kinds of file that it fetches
    words: tuple[str, ...] = ()  # other tables of tools.toml that its script needs
    styles: tuple[str, ...] = ("tools/shared/stage.css",)


_TOOLS = (
    _Tool("table", examples.table, ("game", "values"), ("stage", "verdict", "settlement")),
    _Tool("drill", examples.drill, ("game", "values", "cells"), ("stage", "verdict")),
    _Tool("payout", examples.payout, ("game",), ("stage", "settlement")),
    _Tool(
        "lookup",
        examples.lookup,
        ("game", "values"),
        ("stage", "verdict"),
        ("tools/lookup/lookup.css",),
    ),
    _Tool("pocket_card", pocket_card, ("grid", "start"), styles=("tools/pocket-card/card.css",)),
    _Tool(
        "my_table",
        examples.my_table,
        ("grid", "start"),
        styles=("css/printable.css", "tools/my-table/my-table.css"),
    ),
    _Tool(
        "calculator",
        examples.calculator,
        ("grid", "start"),
        styles=("tools/calculator/calculator.css",),
    ),
    _Tool("night", examples.nights, ("outcomes",), styles=("tools/night/night.css",)),
    _Tool("claim", claim, ("game",), ("stage", "settlement"), ("tools/claim/claim.css",)),
)
_SHARED_WORDS = (
    *("quoted", "bad_address", "copied", "not_copied"),
    *("doubts", "assumed", "chosen", "assumed_link", "approximate", "approximate_mark"),
)


def tools(site: Site) -> list[Entry]:
    entries = []
    for tool in _TOOLS:
        words = site.text["tools"][tool.name]
        address = site.address("tool", name=words["slug"])
        entries.append(Entry(tool.name, address, words["title"], words["summary"]))
    return entries


def pages(site: Site) -> Iterator[Page]:
    entries = {entry.id: entry for entry in tools(site)}
    lines = _lines(site)
    for rulebook in site.taught.values():
        for tool in _TOOLS:
            yield _page(site, rulebook, tool, entries, lines)


def _page(
    site: Site, rulebook: Rulebook, tool: _Tool, entries: dict[str, Entry], lines: dict[str, Any]
) -> Page:
    words, entry, folder = site.text["tools"], entries[tool.name], tool.name.replace("_", "-")
    own = {
        key: it for key, it in words[tool.name].items() if not key.startswith(("method", "example"))
    }
    script_text = {name: words[name] for name in ("anchors", *tool.words)} | {
        "tool": own,
        "shared": {key: words["shared"][key] for key in _SHARED_WORDS},
        "chart": site.text["labels"]["chart"] | own.get("chart", {}),
        "usualBet": examples.usual_bet(site, rulebook),
        "nearTie": examples.NEAR_TIE,
        "bonuses": {it.bonus.key: it.name or name for name, it in rulebook.bonuses.items()},
        "paytables": _paytables(site, rulebook),
        "files": ADDRESSES,
        "tools": {name: f"{it.address}{rulebook.id}/" for name, it in entries.items()},
    }
    if {"start", "outcomes"} & set(tool.data):
        script_text["about"] = {name: _about(site, it) for name, it in site.taught.items()}
    if tool.name == "my_table":
        script_text["lines"] = {name: line for name, line in lines.items() if name in PRICED}
    if tool.name == "claim":
        script_text["typing"] = words["night"]["typing"]
    # A night is compared with another rulebook's from the start.
    needed = [rulebook, *examples.compared(site, rulebook) * (tool.name == "night")]
    return Page(
        address=entry.address,
        template=f"tools/{tool.name}.html",
        title=entry.title,
        description=entry.summary,
        context={
            "name": tool.name,
            "rulebook": rulebook,
            "entries": entries,
            "lines": lines,
            "side_bets": site.stored(side_bets, rulebook) if rulebook.side_bets else (),
            "game": site.stored(traits, rulebook.rules),
            "about": _about(site, rulebook),
            "near_tie": examples.NEAR_TIE,
            "example": tool.example(site, rulebook),
        },
        styles=("tools/shared/tools.css", *tool.styles),
        scripts=(f"tools/{folder}/{folder}.js",),
        script_text=script_text,
        rulebook=rulebook,
        files=tuple(ADDRESSES[kind].format(id=it.id) for kind in tool.data for it in needed),
    )


def _about(site: Site, rulebook: Rulebook) -> dict[str, Any]:
    """What a tool must say of a rulebook, which need not be the page's."""
    edges = site.edge_range(rulebook)
    return {
        "money": site.formats_for(rulebook).money_pattern,
        "assumed": bool(edges.questions),
        "chosen": bool(edges.choices),
        "approximate": rulebook.approximate,
        "bonuses": {
            it.bonus.key: {"name": it.name or name, "says": site.prizes.bonus(it.bonus)}
            for name, it in rulebook.bonuses.items()
        },
    }


def _paytables(site: Site, rulebook: Rulebook) -> dict[str, Any]:
    return {
        it.side_bet.key: {
            "name": it.name or name,
            "prizes": [site.prizes.cards(prize.pattern) for prize in it.side_bet.prizes],
        }
        for name, it in rulebook.side_bets.items()
    }


def _lines(site: Site) -> dict[str, Any]:
    """Each line that some rulebook has, with the words for its values."""
    lines = {}
    for name in REGISTRY:
        stated = [it.lines[name] for it in site.taught.values() if name in it.lines]
        if not stated:
            continue
        usual = USUAL[name] if name in PAYOUTS else offered_values(name)
        given = (value for line in stated for value in (line.value, *line.readings, *line.options))
        labels = {spell_text(it): site.labels.value(name, it) for it in (*usual, *given)}
        lines[name] = {
            "title": site.labels.line(name),
            "values": labels,
            "order": list(labels),  # JavaScript would put keys that look like numbers first
            "typed": name in PAYOUTS,
            "priced": name in PRICED,
        }
    return lines
