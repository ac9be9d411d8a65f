"""The text that a reader of a web page sees.

No tree is built: on a damaged page, `html.parser` and HTML5 parsers take time that grows with the
square of its length. Here whatever is left open runs to the end of the page.
"""

import html
import re

# Struck-out words are how an official page shows what an amendment removed.
_UNREAD = "script|style|template|title|del|s|strike"
_STYLED_AS_STRUCK = r"(?:span|font|p|div)(?=\s[^<>]*line-through)"
_BLOCK = re.compile(
    "address|article|aside|blockquote|body|caption|center|d[dlt]|details|div|fig(?:ure|caption)"
    "|footer|h[1-6r]|header|li|main|nav|[ou]l|p|pre|section|summary|table|t[dhr]"
)
_ATTRIBUTES = r"""(?:=\s*+"[^"]*+"?|=\s*+'[^']*+'?|[^>])*+>?"""
_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)"
    rf"|<(?P<unread>{_UNREAD}|{_STYLED_AS_STRUCK})(?=[\s>]){_ATTRIBUTES}(?:(?<=/>)|.*?(?:</(?P=unread)\s*>|\Z))"
    rf"|</?(?P<tag>[a-z][^\s/>]*+){_ATTRIBUTES}"
    r"|<[!?/][^>]*+>?",
    re.DOTALL | re.IGNORECASE,
)
_ENDLESS_REFERENCE = re.compile(r"&#(?=\d{100})")  # Python refuses to read so long a number


def html_text(markup: str) -> str:
    # A line end after a hyphen is kept, so that a word broken in preformatted text is mended.
    text = _MARKUP.sub(_in_place_of, re.sub(r"\s+", _one_space, markup))
    return html.unescape(_ENDLESS_REFERENCE.sub("&amp;#", text))


def _one_space(gap: re.Match[str]) -> str:
    return "\n" if "\n" in gap[0] and gap.string[gap.start() - 1] == "-" else " "


def _in_place_of(markup: re.Match[str]) -> str:
    tag = (markup["tag"] or "").lower()
    return "\n" if tag == "br" else "\n\n" if _BLOCK.fullmatch(tag) else ""
