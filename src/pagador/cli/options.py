"""Arguments that several commands share."""

from enum import StrEnum
from typing import Annotated

import typer

from pagador.cli.output import complain
from pagador.errors import InputError
from pagador.rulebook.model import Rulebook
from pagador.rulebook.reader import load, warnings


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


class TableFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"


RulebookArgument = Annotated[
    str, typer.Argument(metavar="RULEBOOK", help="A built-in id, such as cordoba, or a path.")
]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="LINE=VALUE", help="Change a rule line. May be repeated."),
]
FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False)]
TableFormatOption = Annotated[TableFormat, typer.Option("--format", case_sensitive=False)]


def assignments(flag: str, given: list[str] | None) -> dict[str, str]:
    """The LINE=VALUE pairs of a repeated option."""
    lines: dict[str, str] = {}
    for text in given or ():
        name, equals, value = text.partition("=")
        name = name.strip().lower().replace("-", "_")
        if not equals:
            raise InputError(f"{flag} takes LINE=VALUE, such as decks=6, not {text!r}.")
        if lines.setdefault(name, value) != value:
            raise InputError(f"{flag} gives {name} twice: {lines[name]!r} and {value!r}.")
    return lines


def open_rulebook(name: str, settings: list[str] | None) -> Rulebook:
    rulebook = load(name, **assignments("--set", settings))
    for warning in warnings(rulebook):
        complain(warning, "warning")
    return rulebook
