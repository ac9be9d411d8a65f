import contextlib
import signal
from typing import Annotated

import typer

import pagador
from pagador.cli.output import say
from pagador.cli.site import RulebooksOption, SourcesOption, shown_steps


def command(
    port: Annotated[int, typer.Option(metavar="N", help="0 takes any free port.")] = 8000,
    sources: SourcesOption = None,
    rulebook: RulebooksOption = None,
) -> None:
    """Serve the site on this computer, rebuilding it when a file changes."""
    # Being told to stop is like Ctrl+C: the temporary site is removed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt), shown_steps() as progress:
        pagador.serve(
            port=port, sources=sources, rulebooks=rulebook or (), progress=progress, report=say
        )
