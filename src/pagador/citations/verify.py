"""Looking each clause up in the source documents."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from pagador.citations.locator import Locator, has_words, make_locator
from pagador.citations.nearest import nearest_to_locator, nearest_to_words
from pagador.citations.sources import Library, Source, read_library
from pagador.rulebook.model import Clause, Rulebook
from pagador.rulebook.reader import BUILT_IN, load


@dataclass(frozen=True)
class Finding:
    """`words` are the clause's own if it was found, and the nearest passage if it has changed."""

    status: Literal["found", "changed", "missing"]
    words: str | None = None
    file: str | None = None  # within the sources folder
    second_hand: bool = False


def verify(rulebook: Rulebook, sources: Path | None) -> dict[str, Finding]:
    return verify_clauses(list(rulebook.clauses.values()), read_library(sources))


def verify_clauses(clauses: list[Clause], library: Library) -> dict[str, Finding]:
    cited = {clause.document for clause in clauses}
    return {
        clause.id: next(_findings(clause, library.sources, cited), Finding("missing"))
        for clause in clauses
    }


@cache
def built_in_documents() -> dict[str, str]:
    """Each document that a built-in rulebook cites clauses from, and that rulebook's id."""
    return {clause.document: name for name in BUILT_IN for clause in load(name).clauses.values()}


def _findings(clause: Clause, sources: tuple[Source, ...], cited: set[str]) -> Iterator[Finding]:
    """Best first. An amendment in the document itself outranks old words quoted elsewhere."""
    if clause.starts and clause.ends and clause.digest:
        locator = Locator(clause.starts, clause.ends, clause.digest)
    elif clause.quote and has_words(clause.quote):
        locator = make_locator(clause.quote)
    else:
        return
    own = [source for source in sources if source.document == clause.document]
    others = [source for source in sources if source.document != clause.document]
    yield from _found(locator, own, second_hand=False)
    yield from _changed(clause, locator, own, second_hand=False)
    yield from _found(locator, others, second_hand=True)
    # Rulebooks borrow each other's phrases: a near miss in another one is no amendment.
    quoting = (
        source
        for source in others
        if source.document not in cited and source.document not in built_in_documents()
    )
    yield from _changed(clause, locator, quoting, second_hand=True)


def _found(locator: Locator, sources: Iterable[Source], second_hand: bool) -> Iterator[Finding]:
    for source in sources:
        if span := locator.find(source.text):
            yield Finding("found", source.text.words(span), source.file, second_hand)


def _changed(
    clause: Clause, locator: Locator, sources: Iterable[Source], second_hand: bool
) -> Iterator[Finding]:
    for source in sources:
        span = nearest_to_locator(locator, source.text, own=not second_hand)
        if clause.quote and not span:
            span = nearest_to_words(clause.quote, source.text, 0.8 if second_hand else 0.6)
        if span:
            yield Finding("changed", source.text.words(span), source.file, second_hand)
