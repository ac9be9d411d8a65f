"""From a few words of a document to the clause that cites their passage."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from pagador.citations.locator import has_words, make_locator
from pagador.citations.nearest import nearest_to_words
from pagador.citations.sources import read_source
from pagador.citations.text import Span, Text
from pagador.errors import InputError
from pagador.rulebook.fields import LONGEST_ID, parse_id
from pagador.rulebook.writer import toml_table
from pagador.spelling import fold, show

LONGEST_PASSAGE = 5_000
MOST_PLACES = 200

_REACH = 1_000  # how far to look for the end of a sentence, in characters
_ELLIPSIS = re.compile(r"\.\.\.|…")
_STOP = re.compile(r"""(?P<word>\w{0,12})[.!?][-»”")]{0,3}\s+(?=\S)|\n\s*""")
_ABBREVIATIONS = ("art", "arts", "inc", "cap", "res", "núm", "nro", "pág", "sr", "sra", "dto")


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
        passage = text.words(span if exact else _sentences(text, span))
        locator = make_locator(passage)
        citations.setdefault(
            locator.digest, Citation(passage, _as_id(source.document), **vars(locator))
        )
    return list(citations.values())


def clause_toml(
    citation: Citation, name: str | None, number: int | None, section: str, summary: str
) -> str:
    """The table to paste. `number` tells it from the other passages that were found."""
    try:
        name = parse_id(name) if name else _as_id(f"{citation.starts} {citation.digest[-4:]}")
    except InputError as error:
        raise InputError(f"--id {error}") from None
    entries = {"document": citation.document, "section": section, "summary": summary}
    locator = {"starts": citation.starts, "ends": citation.ends, "digest": citation.digest}
    return toml_table(f"clauses.{name}{f'-{number}' if number else ''}", entries | locator)


def _as_id(text: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", fold(text)))[:LONGEST_ID].strip("-") or "document"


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
            near = nearest_to_words(part, text, likeness=0.4)
            return (
                f" The nearest passage is: {text.words(_sentences(text, near[0]))}" if near else ""
            )
    return f" Each part is there, but not in that order within {LONGEST_PASSAGE:,} characters."


def _sentences(text: Text, span: Span) -> Span:
    start, end = text.shown_range(span)
    offset = max(0, start - _REACH)
    around = text.shown[offset : end + _REACH]
    stops = [offset + stop for stop in _stops(around)]
    before = [stop for stop in stops if stop <= start] or [offset and start]
    reaches_the_end = end + _REACH >= len(text.shown)
    after = [stop for stop in stops if stop >= end] or [len(text.shown) if reaches_the_end else end]
    return text.span_of(before[-1], after[0])


def _stops(text: str) -> Iterator[int]:
    """Where sentences begin. A line break counts after a heading, but not in wrapped text."""
    width = max(map(len, text.splitlines()))
    for stop in _STOP.finditer(text):
        word, gap = stop["word"], stop[0]
        if gap.count("\n") > 1:
            yield stop.end()
        elif text[stop.end() : stop.end() + 1].islower():
            continue
        elif word is None:
            line_length = stop.start() - text.rfind("\n", 0, stop.start()) - 1
            if line_length < 0.6 * width or line_length > 200:
                yield stop.end()
        elif word.lower() not in _ABBREVIATIONS and not (len(word) == 1 and word.isupper()):
            yield stop.end()
