"""The text that a reader of a web page sees."""

import re
from html.parser import HTMLParser

# Struck-out words are how an official page shows what an amendment removed.
_UNREAD = {"script", "style", "template", "title", "del", "s", "strike"}
_BLOCKS = re.compile(
    "address|article|aside|blockquote|body|caption|center|d[dlt]|details|div|fig(?:ure|caption)"
    "|footer|h[1-6r]|header|li|main|nav|[ou]l|p|pre|section|summary|table|t[dhr]"
)


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._unread: str | None = None
        self._preformatted = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _UNREAD and not self._unread:
            self._unread = tag
        self._preformatted |= tag == "pre"
        self._break(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag == self._unread:
            self._unread = None
        self._preformatted &= tag != "pre"
        if tag != "br":
            self._break(tag)

    def handle_data(self, data: str) -> None:
        if not self._unread:
            self.pieces.append(data if self._preformatted else re.sub(r"\s+", " ", data))

    def _break(self, tag: str) -> None:
        if tag == "br" or _BLOCKS.fullmatch(tag):
            self.pieces.append("\n" if tag == "br" else "\n\n")


def html_text(markup: str) -> str:
    reader = _Reader()
    reader.feed(markup)
    reader.close()
    return "".join(reader.pieces)
