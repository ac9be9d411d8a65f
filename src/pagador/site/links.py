"""Links are written from the site's root, made relative to their page, and then checked."""

import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from html import unescape
from urllib.parse import unquote, urlsplit

from pagador.errors import PagadorError

# Pages are our own output: attributes are double-quoted, and any quote mark in text is escaped.
# Each pattern starts with fixed text and then looks back, which is several times as quick to find.
_LINKING = "|".join(rf'(?<=\s{name}=")' for name in ("href", "src", "action", "data-src"))
_LINK = re.compile(f'="(?:{_LINKING})([^"]*)"')
_ID = re.compile(r'id="(?<=\sid=")([^"]*)')
_PATH_END = re.compile("[?#]")
_INERT = re.compile(r"<template\b.*?</template>", re.DOTALL)


def make_relative(html: str, address: str, followed: Collection[str], rulebook: str | None) -> str:
    """Rewrite a page's links so that it works under any sub-path.

    A link to one of the `followed` addresses, which have a page for each rulebook, leads to that
    of this page's rulebook. On a page of none it is marked, for a script to lead to the reader's.
    """
    root = "../" * address.count("/") or "./"

    def relative(link: re.Match[str]) -> str:
        target = link[1]
        if not target.startswith("/") or target.startswith("//"):
            return link[0]
        path = _PATH_END.split(target[1:], 1)[0]
        rest = target[1 + len(path) :]
        if path not in followed:
            return f'="{root}{path}{rest}"'
        if rulebook:
            return f'="{root}{path}{rulebook}/{rest}"'
        return f'="{root}{path}{rest}" data-follows="{path}"'

    return _LINK.sub(relative, html)


def check_links(files: Mapping[str, bytes]) -> None:
    """Fail, naming them all, on broken links, broken anchors and repeated ids."""
    texts = {name: files[name].decode() for name in files if name.endswith((".html", ".svg"))}
    ids = {name: Counter(_ID.findall(_INERT.sub("", text))) for name, text in texts.items()}
    problems: dict[str, list[str]] = {}
    for name, text in texts.items():
        for problem in _problems(name, text, files, ids):
            problems.setdefault(problem, []).append(name)
    lines = [
        f"\n  {first}{f' and {len(others)} more' if others else ''}: {problem}"
        for problem, (first, *others) in problems.items()
    ]
    if lines:
        raise PagadorError(f"The site has broken links:{''.join(lines)}")


def _problems(
    name: str, text: str, files: Mapping[str, bytes], ids: Mapping[str, Counter[str]]
) -> Iterator[str]:
    yield from (f"the id {it} is repeated" for it, count in ids[name].items() if count > 1)
    folder = posixpath.dirname(name)
    for link, path, anchor in filter(None, map(_parts, dict.fromkeys(_LINK.findall(text)))):
        target = posixpath.normpath(posixpath.join(folder, path)) if path else name
        if target not in files:
            yield f"{link} leads nowhere"
        elif anchor and anchor not in ids.get(target, ()):
            yield f"{link} names no anchor"


@lru_cache(maxsize=8192)  # most links are on many pages
def _parts(written: str) -> tuple[str, str, str] | None:
    """A link with its path and its anchor; None if it leads to another site."""
    link = unescape(written)
    if re.match(r"[a-z]+:", link, re.IGNORECASE):
        return None
    parts = urlsplit(link)
    path = unquote(parts.path) + "index.html" * parts.path.endswith("/")
    # A fragment with an equals sign is a tool's state, not an anchor.
    return link, path, "" if "=" in parts.fragment else unquote(parts.fragment)
