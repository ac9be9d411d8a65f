import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

import pagador
from pagador.cli.options import Format, FormatOption
from pagador.cli.output import complain, print_json


def command(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A text, HTML or PDF document.")],
    words: Annotated[
        str, typer.Argument(metavar="WORDS", help='"some words", or "first words ... last words".')
    ],
    name: Annotated[str | None, typer.Option("--id", help="The clause's id.")] = None,
    section: Annotated[str, typer.Option(help="The section, as the document numbers it.")] = "",
    summary: Annotated[str, typer.Option(help="What it says, in your own words.")] = "",
    exact: Annotated[
        bool, typer.Option("--exact", help="Cite just these words, not their whole sentence.")
    ] = False,
    output_format: FormatOption = Format.TEXT,
) -> None:
    """Find a passage in a document, and print the clause to paste into a rulebook."""
    from pagador.citations.cite import clause_toml

    citations = pagador.cite(file, words, exact=exact)
    if output_format is Format.JSON:
        print_json({"passages": [asdict(citation) for citation in citations]})
        return
    # The passage goes to stderr, so that appending the output to a rulebook adds the clause alone.
    for number, citation in enumerate(citations, start=1):
        several = len(citations) > 1
        clause = clause_toml(citation, name, number if several else None, section, summary)
        complain(citation.words, f"passage {number} of {len(citations)}" if several else "passage")
        # TOML is UTF-8 whatever the console's encoding, and its writer has escaped all controls.
        sys.stdout.buffer.write(f"\n{clause}".encode(errors="replace"))
        sys.stdout.flush()
    if len(citations) > 1:
        complain("several passages have those words. Keep one clause, or give more words.", "note")
