"""What `build` and `serve` share."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Annotated

import typer

from pagador.cli.output import err, progress_bar

SourcesOption = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The cited documents. By default sources/, if it exists."),
]
RulebooksOption = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="FILE", help="Add a rulebook, or replace the one with its id. May be repeated."
    ),
]


@contextmanager
def shown_steps() -> Iterator[Callable[[str, int, int], None]]:
    """Name each step of a build on stderr, with a bar while it is under way."""
    current = ""
    advance: Callable[[int, int], None]

    def show(step: str, done: int, total: int) -> None:
        nonlocal current, advance
        if step != current:
            bars.close()
            err.print(f"{step}...", style="dim")
            current, advance = step, bars.enter_context(progress_bar(""))
        advance(done, total)
        if done == total:
            bars.close()

    with ExitStack() as bars:
        yield show
