"""The search index of each rulebook: the passages of its reader's pages, as plain text.

It is small enough to be searched whole, by static/pages/matching.js.
"""

from collections.abc import Iterator
from typing import Any

from lxml import etree

from pagador.rulebook.model import Rulebook
from pagador.site.context import Site
from pagador.site.page import File, Page

# static/shared/passage.js finds a passage again by the same rules.
_PASSAGES = ("h1", "h2", "h3", "p", "li", "figcaption", "caption")
_APART = (*_PASSAGES, "dt", "dd", "div", "span", "small")  # whose words must not run together
_UNSEARCHED: Any = etree.XPath(".//@data-unsearched/.. | .//@hidden/..")


def index_address(site: Site, rulebook: Rulebook) -> str:
    return f"{site.address('home')}search/{rulebook.id}.json"


class Index:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._pages: list[tuple[Page, list[str]]] = []

    def add(self, page: Page, html: str) -> None:
        if page.searchable:
            main = html[html.index("<main") : html.index("</main>")]
            self._pages.append((page, _passages(main)))

    def file(self, rulebook: Rulebook) -> File:
        """Other rulebooks are found by name alone."""
        pages: list[dict[str, Any]] = [
            {
                "address": page.own_address,
                "title": page.about.name if page.about else page.title,
                "passages": passages if page.serves(rulebook) else [],
            }
            for page, passages in self._pages
            if page.serves(rulebook) or page.about
        ]
        index = {"help": self._help(rulebook), "pages": pages}
        return File.data(index_address(self._site, rulebook), index)

    def _help(self, rulebook: Rulebook) -> dict[str, Any]:
        """The result that comes first for whoever asks for help, with the lines to call."""
        site, words = self._site, self._site.text["help"]
        country = site.help_lines(rulebook)
        local = (line for place in country.jurisdictions.values() for line in place.lines)
        numbers = [line.number for line in (*country.national, *local) if line.number]
        return {
            "address": f"{site.address('responsible')}{rulebook.id}/#ayuda",
            "title": words["search"]["title"],
            "words": [*words["search"]["words"], *numbers],
            "markup": str(site.parts.whom_to_call(rulebook)),
        }


def _passages(html: str) -> list[str]:
    main = etree.fromstring(html.encode(), etree.HTMLParser(encoding="utf-8", collect_ids=False))
    for unsearched in _UNSEARCHED(main):
        unsearched.tag = "template"
    etree.strip_elements(main, "template", "noscript", with_tail=False)
    for element in main.iter(*_APART):
        element.text, element.tail = f" {element.text or ''}", f" {element.tail or ''}"
    texts = (
        etree.tostring(it, encoding="unicode", method="text", with_tail=False)
        for it in _outermost(main)
    )
    return [" ".join(words) for words in map(str.split, texts) if words]


def _outermost(parent: etree._Element) -> Iterator[etree._Element]:
    for child in parent:
        if child.tag in _PASSAGES or (parent.tag, child.tag) == ("dl", "div"):
            yield child
        else:
            yield from _outermost(child)
