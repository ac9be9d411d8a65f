from pathlib import Path
from typing import Annotated

import typer

import pagador
from pagador.cli.output import complain, say
from pagador.cli.site import RulebooksOption, SourcesOption, shown_steps


def command(
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="A new or empty folder, or an earlier build's.")
    ] = Path("public"),
    sources: SourcesOption = None,
    rulebook: RulebooksOption = None,
) -> None:
    """Write the course and its tools as a static site."""
    with shown_steps() as progress:
        built = pagador.build(
            out, sources=sources, rulebooks=rulebook or (), progress=progress, parallel=True
        )
    for notice in built.unread_sources:
        complain(notice, "warning")
    say(f"Wrote {len(built.pages)} pages to {built.folder}.")
    say(
        f"Clauses: {len(built.quoted)} quoted from the sources, {len(built.summarised)} summarised."
    )
    if built.missing:
        say(f"Not found in the documents that were given: {', '.join(built.missing)}.")
