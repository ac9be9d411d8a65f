"""The `pagador` program."""

import io
import pkgutil
import sys
from importlib import import_module

import typer

from pagador.cli import commands
from pagador.cli.output import complain, show_compilation
from pagador.errors import InputError, PagadorError

app = typer.Typer(
    help="Black jack by the rulebook: a referee, exact figures and a course.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for module in pkgutil.iter_modules(commands.__path__):
    app.command(module.name)(import_module(f"{commands.__name__}.{module.name}").command)


@app.callback()
def _program() -> None:
    show_compilation()


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # some consoles have no accents
    try:
        app(arguments, prog_name="pagador")
    except PagadorError as error:
        complain(str(error))
        raise SystemExit(2 if isinstance(error, InputError) else 1) from None
