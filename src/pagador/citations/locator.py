"""A locator finds a passage again without holding it: its first words, its last, a digest."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass

from pagador.citations.sentences import ends_midway, starts_midway
from pagador.citations.text import Span, Text, occurrences, reduced

_MOST_WORDS = 4
_QUOTES = re.compile('["«»“”]')  # half a pair would look like a slip
# A word, with what clings to it inside a number or a compound: 1,5 and Black-Jack are one each.
_WORD = re.compile(r"[$€]?[^\W_]+(?:[-.,:/][^\W_]+)*(?: ?[%€$])?")


@dataclass(frozen=True)
class Locator:
    starts: str
    ends: str
    digest: str

    @property
    def length(self) -> int:
        return int(self.digest.partition("-")[0])

    def find(self, text: Text) -> Iterator[Span]:
        """Each place where the very passage is. Only the digest decides."""
        ends = reduced(self.ends)
        for start in occurrences(reduced(self.starts), text.reduced):
            span = Span(start, start + self.length)
            if (
                text.reduced.endswith(ends, *span)
                and text.is_whole(span)
                and _digest(text.reduced[slice(*span)]) == self.digest
            ):
                yield span

    def has_grown(self, text: Text, span: Span) -> bool:
        """Whether the passage opened or closed a sentence, and now has words before or after it.

        The digest cannot see a "not" put in front, or an "unless" added at the end.
        """
        opened = self.starts[0].isupper() and not self.starts.isupper()
        closed = self.ends.endswith(".")
        return (opened and starts_midway(text, span)) or (closed and ends_midway(text, span))


def make_locator(passage: str) -> Locator:
    """A passage needs some word. Of one with three or more, a third at least is left out."""
    text = Text(passage)
    shown = " ".join(_QUOTES.sub(" ", text.shown[slice(*text.shown_range(text.whole))]).split())
    words = list(_WORD.finditer(shown))
    count = max(1, min(_MOST_WORDS, len(words) // 3))
    starts, ends = shown[: words[count - 1].end()], shown[words[-count].start() :]
    if passage.rstrip('"»”) \n').endswith("."):
        ends += "."
    return Locator(starts, ends, _digest(reduced(passage)))


def has_words(passage: str) -> bool:
    return bool(_WORD.search(reduced(passage)))


def _digest(passage: str) -> str:
    """With the length beside the hash, each place where the passage may start takes one try."""
    return f"{len(passage)}-{hashlib.sha256(passage.encode()).hexdigest()[:16]}"
