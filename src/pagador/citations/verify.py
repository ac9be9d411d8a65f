"""Looking each clause up in the source documents."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from pagador.citations.locator import Locator, has_words, make_locator
from pagador.citations.nearest import nearest_to_locator, nearest_to_words
from pagador.citations.sentences import whole_sentences
from pagador.citations.sources import Library, Source, read_library
from pagador.citations.text import Span, Text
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
    search = _Search(clauses, library)
    return {clause.id: next(search.findings(clause), Finding("missing")) for clause in clauses}


@cache
def built_in_documents() -> dict[str, str]:
    """Each document that a built-in rulebook cites clauses from, and that rulebook's id."""
    return {clause.document: name for name in BUILT_IN for clause in load(name).clauses.values()}


class _Search:
    def __init__(self, clauses: list[Clause], library: Library) -> None:
        self._sources = library.sources
        self._cited = {clause.document for clause in clauses}
        self._locators = {clause.id: found for clause in clauses if (found := _locator(clause))}
        # By file, then by clause: every place where the very passage is.
        self._exact = {
            source.file: {
                name: list(locator.find(source.text)) for name, locator in self._locators.items()
            }
            for source in self._sources
        }

    def findings(self, clause: Clause) -> Iterator[Finding]:
        """Best first. An amendment in the document itself outranks old words quoted elsewhere."""
        if clause.id not in self._locators:
            return
        for own in (True, False):
            sources = [each for each in self._sources if (each.document == clause.document) == own]
            for source in sources:
                yield from self._matches(clause, source, own)
            for source in sources:
                if not own and self._is_another_rulebook(source.document):
                    continue
                intact = [span for spans in self._exact[source.file].values() for span in spans]
                if near := self._nearest(clause, source.text, own, intact):
                    yield Finding("changed", source.text.words(near), source.file, not own)

    def _matches(self, clause: Clause, source: Source, own: bool) -> Iterator[Finding]:
        """Another file may quote a sentence inside one of its own, which amends nothing."""
        text, grown = source.text, []
        for span in self._exact[source.file][clause.id]:
            if own and self._locators[clause.id].has_grown(text, span):
                grown.append(span)
            else:
                yield Finding("found", text.words(span), source.file, not own)
        for span in grown:
            yield Finding("changed", text.words(whole_sentences(text, span)), source.file)

    def _is_another_rulebook(self, document: str) -> bool:
        """Rulebooks and their editions share phrases: a near miss in another is no amendment."""
        return document in self._cited or document in built_in_documents()

    def _nearest(self, clause: Clause, text: Text, own: bool, intact: list[Span]) -> Span | None:
        """A stretch inside another clause's intact passage is not what became of this one."""

        def first(spans: Iterable[Span]) -> Span | None:
            return next((span for span in spans if not any(map(span.is_within, intact))), None)

        near = first(nearest_to_locator(self._locators[clause.id], text, own))
        if clause.quote and not near:
            return first(nearest_to_words(clause.quote, text, likeness=0.6 if own else 0.8))
        return near


def _locator(clause: Clause) -> Locator | None:
    if clause.starts and clause.ends and clause.digest:
        return Locator(clause.starts, clause.ends, clause.digest)
    return make_locator(clause.quote) if clause.quote and has_words(clause.quote) else None
