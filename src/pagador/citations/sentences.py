"""Where the sentences of a document begin and end."""

import re
from collections.abc import Iterator

from pagador.citations.text import Span, Text

_REACH = 1_000  # how far to look for the end of a sentence, in characters
_STOP = re.compile(r"""(?P<word>\w{0,12})[.!?][-»”")]{0,3}\s+(?=\S)|\n\s*""")
_ABBREVIATIONS = ("art", "arts", "inc", "cap", "res", "núm", "nro", "pág", "sr", "sra", "dto")
_WORD_BEFORE = re.compile(r"\w[,;]?[^\S\n]*\n?[^\S\n]*\Z")
_WORD_AFTER = re.compile(r"""[\s)»”"']{0,20}(?:[,;:]|\(?(?P<letter>\w))""")


def whole_sentences(text: Text, span: Span) -> Span:
    start, end = text.shown_range(span)
    offset = max(0, start - _REACH)
    around = text.shown[offset : end + _REACH]
    stops = [offset + stop for stop in _stops(around)]
    if offset == 0:
        stops.append(0)
    if end + _REACH >= len(text.shown):
        stops.append(len(text.shown))
    return text.span_of(
        max((stop for stop in stops if stop <= start), default=start),
        min((stop for stop in stops if stop >= end), default=end),
    )


def starts_midway(text: Text, span: Span) -> bool:
    """Whether a passage starts in lower case after other words, in a text that has capitals."""
    start, _ = text.shown_range(span)
    before = text.shown[max(0, start - 200) : start]
    uncapitalised = text.shown[start].islower() and not before.islower()
    return uncapitalised and bool(_WORD_BEFORE.search(before))


def ends_midway(text: Text, span: Span) -> bool:
    following = _WORD_AFTER.match(text.shown, text.shown_range(span)[1])
    return bool(following and (not following["letter"] or following["letter"].islower()))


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
