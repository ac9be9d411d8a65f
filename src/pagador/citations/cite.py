"""From a few words of a document to the clause that cites their passage."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from pagador.citations.locator import has_words, make_locator
from pagador.citations.nearest import nearest_to_words
from pagador.citations.sentences import whole_sentences
from pagador.citations.sources import read_source
from pagador.citations.text import Span, Text
from pagador.errors import InputError
from pagador.rulebook.fields import id_from, parse_id
from pagador.rulebook.writer import toml_table
from pagador.spelling import show

LONGEST_PASSAGE = 5_000
MOST_PLACES = 200

_ELLIPSIS = re.compile(r"\.\.\.|…")


@dataclass(frozen=True)
class Citation:
    """A passage, and the locator that stands for it in a rulebook."""

    words: str
    document: str
    starts: str
    ends: str
    digest: str


def cite(file: str | Path, words: str, *, exact: bool = False) -> list[Citation]:
    """Each different passage of a text, HTML or PDF file that holds these words.

    A passage is the whole sentence, unless `exact`. "first words ... last words" spans several.
    """
    parts = [part for part in _ELLIPSIS.split(words) if has_words(part)]
    if not parts or len(words) > LONGEST_PASSAGE:
        raise InputError(f"Give some words of the passage, up to {LONGEST_PASSAGE:,} characters.")
    source = read_source(Path(file), Path(file).name)
    text = source.text
    spans = list(islice(_places(text, parts), MOST_PLACES + 1))
    if not spans:
        raise InputError(f"{file} does not have the words {show(words)}.{_hint(text, parts)}")
    if len(spans) > MOST_PLACES:
        raise InputError(f"{show(words)} is in over {MOST_PLACES} places. Give more words.")
    citations: dict[str, Citation] = {}
    for span in spans:
        passage = text.words(span if exact else whole_sentences(text, span))
        locator = make_locator(passage)
        citations.setdefault(locator.digest, Citation(passage, source.document, **vars(locator)))
    return list(citations.values())


def clause_toml(
    citation: Citation, name: str | None, number: int | None, section: str, summary: str
) -> str:
    """The table to paste. `number` tells it from the other passages that were found."""
    try:
        name = parse_id(name) if name else id_from(f"{citation.starts} {citation.digest[-4:]}")
    except InputError as error:
        raise InputError(f"--id {error}") from None
    entries = {"document": citation.document, "section": section, "summary": summary}
    locator = {"starts": citation.starts, "ends": citation.ends, "digest": citation.digest}
    return toml_table(f"clauses.{name}{f'-{number}' if number else ''}", entries | locator)


def _places(text: Text, parts: list[str]) -> Iterator[Span]:
    """Where the parts follow one another, each as soon as it can."""
    first, *later = map(text.find, parts)
    for start, end in first:
        for places in later:
            following = bisect_left(places, (end, end))
            if following == len(places):
                return
            end = places[following].end
        if end - start <= LONGEST_PASSAGE:
            yield Span(start, end)


def _hint(text: Text, parts: list[str]) -> str:
    for part in parts:
        if not text.find(part):
            if near := nearest_to_words(part, text, likeness=0.4):
                return f" The nearest passage is: {text.words(whole_sentences(text, near[0]))}"
            return ""
    return f" Each part is there, but not in that order within {LONGEST_PASSAGE:,} characters."
