"""`pagador compare`"""

from __future__ import annotations

from dataclasses import asdict, replace
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

import pagador
from pagador.cli.figures import (
    NO_SUCH_CASINO,
    cited,
    clauses_json,
    edge_in_words,
    favours_player,
    grounds_json,
    print_with_bars,
    say_grounds,
    warn_if_approximate,
)
from pagador.cli.options import SetOption, TableFormat, TableFormatOption, open_rulebook
from pagador.cli.output import print_csv, print_json, print_table, say
from pagador.english import card_name, points

if TYPE_CHECKING:
    from pagador.answers.amendments import Amendment
    from pagador.answers.compare import CellChange, Comparison
    from pagador.rulebook.model import Rulebook


def command(
    a: Annotated[str, typer.Argument(metavar="A", help="The rulebook to start from.")],
    b: Annotated[str, typer.Argument(metavar="B", help="The rulebook to compare with it.")],
    settings: SetOption = None,
    output: TableFormatOption = TableFormat.TEXT,
) -> None:
    """The gap between two rulebooks, line by line. --set changes both."""
    from pagador.rules.model import spell

    books = open_rulebook(a, settings), open_rulebook(b, settings)
    comparison = pagador.compare(*books)
    header = ("line", "before", "after", "effect")
    lines = [(x.line, spell(x.before), spell(x.after), x.effect) for x in comparison.lines]
    if output == TableFormat.CSV:
        print_csv([header, *lines])
        warn_if_approximate(*books)
    elif output == TableFormat.JSON:
        listed = [dict(zip(header, line, strict=True)) for line in lines]
        grounds = {"a": grounds_json(books[0]), "b": grounds_json(books[1])}
        extras = {
            "lines": listed,
            "amendments": list(map(_amendment_json, comparison.amendments)),
            "approximate": any(book.approximate for book in books),
        }
        print_json({**asdict(replace(comparison, amendments=())), **extras, **grounds})
    else:
        priced = list(zip(books, comparison.edges, strict=True))
        edges = [f"{book.name} {edge_in_words(book, edge)}" for book, edge in priced]
        say(f"From {edges[0]} to {edges[1]}: {points(comparison.gap)} points\n", "bold")
        _say_lines(comparison)
        if comparison.amendments:
            _say_amendments(comparison, *books)
        _say_cells(comparison.cells)
        for book in books:
            say()
            say_grounds(book, f"{book.name}. ")
        if any(favours_player(*it) for it in priced):
            say(NO_SUCH_CASINO)


def _amendment_json(change: Amendment) -> dict[str, object]:
    from pagador.rules.model import spell_text

    options = {spell_text(value): effect for value, effect in change.new_options.items()}
    return vars(change) | {"clauses": clauses_json(change.clauses), "new_options": options}


def _say_amendments(comparison: Comparison, a: Rulebook, b: Rulebook) -> None:
    from pagador.rulebook.versions import period
    from pagador.rules.model import spell_text

    say("\nWhat changes in the text", "bold")
    say(f"{a.name}: {period(a)}.\n{b.name}: {period(b)}.", "dim")
    effects = {line.line: line.effect for line in comparison.lines if line.effect}
    for change in comparison.amendments:
        if _only_spelled_out(change.rule, a, b):
            continue
        worth = f" {points(effects[change.rule])} points." if change.rule in effects else ""
        say(f"{_in_words(change, a, b)}{worth}")
        for clause in change.clauses if change.rule in b.known else ():
            say(f"  {clause.summary} {cited(b, [clause])}", "dim")
        for value, effect in change.new_options.items():
            say(f"  If the casino chooses {spell_text(value)}: {points(effect)} points.")


def _only_spelled_out(rule: str, a: Rulebook, b: Rulebook) -> bool:
    """One file gives a line the value that the other has by leaving it out."""
    given = [book.lines[rule] for book in (a, b) if rule in book.lines]
    return (
        len(given) == 1
        and not given[0].options
        and getattr(a.rules, rule) == getattr(b.rules, rule)
    )


def _in_words(change: Amendment, a: Rulebook, b: Rulebook) -> str:
    kind, _, name = change.rule.partition(".")
    if kind == "unmodelled":
        book, news = (b, "New") if name in b.unmodelled else (a, "Dropped")
        rule = book.unmodelled[name]
        where = cited(book, [book.clauses[it] for it in rule.clauses])
        return f"{news}, and not modelled: {rule.summary} {where}"
    if name and change.rule not in b.known:
        return f"{change.rule}: dropped."
    if name and change.rule not in a.known:
        return f"{change.rule}: new ({b.known[change.rule].standing})."
    return f"{change.rule}: from {change.before} to {change.after}."


def _say_lines(comparison: Comparison) -> None:
    from pagador.rules.model import spell_text

    side_bets = [it.line for it in comparison.lines if it.line.startswith("side_bets.")]
    lines = [it for it in comparison.lines if it.line not in side_bets]
    if side_bets and not comparison.amendments:
        say(f"These side bets differ, and are no part of the edge: {', '.join(side_bets)}.")
    if not lines:
        say("No line differs in the value that is priced.")
        return
    rows = [
        (line.line, spell_text(line.before), spell_text(line.after), points(line.effect))
        for line in lines
    ]
    bars = [(abs(line.effect), "red" if line.effect > 0 else "green") for line in lines]
    print_with_bars(("Line", "From", "To", "Points"), rows, "<<<>", bars, longest=16)
    orders = "every order" if comparison.every_order else "a balanced sample of the orders"
    say(f"Each share is the line's effect averaged over {orders} of the changes.", "dim")


def _say_cells(cells: tuple[CellChange, ...]) -> None:
    from pagador.charts.notation import row_label

    changed = [cell for cell in cells if cell.before and cell.after]
    say(f"\nChart cells that change: {len(changed)}")
    rows = [
        (row_label(row), " ".join(card_name(cell.upcard) for cell in group), before, after)
        for (row, before, after), group in groupby(
            changed, key=lambda cell: (cell.row, str(cell.before), str(cell.after))
        )
    ]
    if rows:
        print_table(("Hand", "Against", "From", "To"), rows, "<<<<")
    if len(changed) < len(cells):
        say("Rows that only one chart has, such as those for declaring an ace, are left out.")
