"""The `pagador` program."""

import errno
import io
import sys
from importlib import import_module
from typing import Annotated

import typer

import pagador
from pagador.cli.output import complain, show_compilation
from pagador.errors import InputError, PagadorError

_NOWHERE_TO_WRITE = errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EPIPE
# In the order of the help. Each is the `command` of a module in `commands`.
_COMMANDS = (
    *("edge", "chart", "hand", "hands", "dealer", "compare", "night", "sweep", "side-bets"),
    *("simulate", "count", "report", "replay", "comply"),
    *("new", "fetch", "cite", "check", "build", "serve"),
)


def program(asked: str | None = None) -> typer.Typer:
    """Where one command is asked for, the others are left out, as setting them up takes time."""
    app = typer.Typer(
        help="Black jack by the rulebook: a referee, exact figures and a course.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        # Typer would import Pydantic to convert a --help that was left out.
        context_settings={"default_map": {"help": False}},
    )
    app.callback()(_program)
    for name in (asked,) if asked in _COMMANDS else _COMMANDS:
        # Named from the package, whose import tells `code_digest` that this may be any module.
        module = import_module(f".cli.commands.{name.replace('-', '_')}", pagador.__name__)
        app.command(name)(module.command)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"pagador {version('pagador')}")
        raise typer.Exit


def _program(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    show_compilation()


def __getattr__(name: str) -> typer.Typer:
    """`app` has every command, for a program that embeds or tests them."""
    if name != "app":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    app = globals()[name] = program()
    return app


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # some consoles have no accents
    try:
        try:
            first = next(iter(sys.argv[1:] if arguments is None else arguments), None)
            program(first)(arguments, prog_name="pagador")
        finally:
            sys.stdout.flush()  # here, where a full disk can still be explained
    except OSError as error:
        if error.errno not in _NOWHERE_TO_WRITE:
            raise
        sys.stdout = io.StringIO()  # or Python would try the same write again as it exits
        if error.errno == errno.EPIPE:  # the reader, such as `head`, has had enough
            raise SystemExit(1) from None
        what = error.filename or "the output or a temporary file"
        complain(f"Cannot write {what}: {error.strerror}. Make room on the disk, and try again.")
        raise SystemExit(2) from None
    except PagadorError as error:
        complain(str(error))
        raise SystemExit(2 if isinstance(error, InputError) else 1) from None
