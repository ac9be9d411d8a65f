"""How the commands that price a rulebook word their figures and what those rest on."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.text import Text

from pagador.cli.output import complain, out, print_table, say
from pagador.english import percent

if TYPE_CHECKING:
    from pagador.rulebook.model import Clause, Rulebook

_WORDING = {
    "set": "Set by you",
    "permitted": "Chosen by the casino, and priced here as",
    "reported": "Reported second-hand",
    "silent": "Assumed, as the document is silent",
    "unread": "Assumed, as we hold no clause",
}
NO_SUCH_CASINO = (
    "An edge below zero favours the player. We know of no casino that deals such a game."
)


def other_shoe(remove: str, shoe: str | None) -> str | None:
    """The shoe that --remove or --shoe gives, in words; None for the rulebook's own."""
    if shoe is not None:
        return f"a shoe of {shoe.strip()} (aces to tens)"
    return f"a shoe without {remove.strip()}" if remove.strip() else None


def say_shoe(remove: str, shoe: str | None) -> None:
    if words := other_shoe(remove, shoe):
        say(f"Dealt from {words}.")


def bar(share: float, width: int, style: str) -> Text:
    """A bar of `share` × `width` cells, to an eighth of a cell where the terminal allows."""
    whole, eighths = divmod(round(8 * share * width), 8)
    if out.options.ascii_only:
        return Text("#" * whole, style)
    return Text("█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip(), style)


def print_with_bars(
    header: Sequence[str],
    rows: Sequence[Sequence[str]],
    align: str,
    bars: Sequence[tuple[float, str]],
    longest: int,
) -> None:
    """A table with a bar of some size and style after each row, in the room that is left."""
    words = sum(max(map(cell_len, column)) + 2 for column in zip(header, *rows, strict=True))
    width, largest = min(longest, out.width - words), max(size for size, _ in bars) or 1
    if width < 1:
        print_table(header, rows, align)
        return
    barred: list[list[str | Text]] = [
        [*row, bar(size / largest, width, style)]
        for row, (size, style) in zip(rows, bars, strict=True)
    ]
    print_table([*header, ""], barred, align + "<")


def edge_in_words(rulebook: Rulebook, edge: float) -> str:
    return percent(edge) + " (approximate)" * rulebook.approximate


def favours_player(rulebook: Rulebook, edge: float) -> bool:
    """Whether a reading of a real rulebook, and not a game that the user made up, does so."""
    standings = {known.standing for known in rulebook.known.values()}
    return edge < 0 and not standings <= {"defined", "set"}


def cited(rulebook: Rulebook, clauses: Iterable[Clause], titled: bool = False) -> str:
    """Where some clauses are, in brackets: by section, or by document if they have none."""

    def place(clause: Clause) -> str:
        title = rulebook.documents[clause.document].title
        section = clause.section
        if section and not clause.section_names_itself:
            section = f"section {section}"
        return f"{title}, {section}" if titled and section else section or title

    places = "; ".join(dict.fromkeys(map(place, clauses)))
    return places and f"({places})"


def clauses_json(clauses: Iterable[Clause]) -> list[dict[str, object]]:
    return [it.model_dump(include={"id", "document", "section", "summary"}) for it in clauses]


def say_period(rulebook: Rulebook, prefix: str = "") -> None:
    from pagador.rulebook.versions import period

    if rulebook.historical:
        say(f"{prefix}These rules are historical: {period(rulebook)}.")


def say_grounds(
    rulebook: Rulebook, prefix: str = "", skip: Container[str] = (), main_bet: bool = True
) -> None:
    """Name the rules behind a figure that no clause fixes, and those that it leaves out."""
    from pagador.rules.model import REGISTRY, spell_text

    values = {name: it.value for name, it in rulebook.lines.items() if REGISTRY[name].moves_edge}
    values |= {bonus.key: True for bonus in rulebook.rules.bonuses}
    for standing, wording in _WORDING.items():
        settings = [
            f"{name}={spell_text(value)}"
            for name, value in values.items()
            if rulebook.known[name].standing == standing and name not in skip
        ]
        if settings:
            say(f"{prefix}{wording}: {', '.join(settings)}.", "dim")
    for note in _left_out(rulebook) if main_bet else ():
        say(prefix + note)
    say_period(rulebook, prefix)


def warn_if_approximate(*rulebooks: Rulebook) -> None:
    """For CSV, which has no place to say so."""
    for rulebook in rulebooks:
        for note in _left_out(rulebook):
            complain(f"{rulebook.name}. {note}", "note")


def _left_out(rulebook: Rulebook) -> list[str]:
    return [
        f"The figures are approximate, as we cannot model this rule: {rule.summary}"
        f" {cited(rulebook, (rulebook.clauses[it] for it in rule.clauses))}"
        for rule in rulebook.unmodelled.values()
        if "edge" in rule.affects
    ]


def grounds_json(rulebook: Rulebook) -> dict[str, object]:
    from pagador.rules.model import spell

    return {
        "rulebook": rulebook.id,
        "rules": {name: spell(line.value) for name, line in rulebook.lines.items()},
        "standings": {name: line.standing for name, line in rulebook.lines.items()},
        "approximate": rulebook.approximate,
        "unmodelled": [
            rule.model_dump()
            | {"clauses": clauses_json(rulebook.clauses[it] for it in rule.clauses)}
            for rule in rulebook.unmodelled.values()
        ],
    }
