"""Build the site: gather every file in memory, check it, and only then write."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from pagador.citations.sources import read_library, sources_folder
from pagador.errors import PagadorError
from pagador.site import offline, pages
from pagador.site.context import Progress, Site
from pagador.site.course import pages as course
from pagador.site.inputs import clauses_with, gather_rulebooks, listed, verify_all
from pagador.site.links import check_links, make_relative
from pagador.site.output import check_folder, publish
from pagador.site.page import File, Page
from pagador.site.search import search_index
from pagador.site.templating import STATIC
from pagador.site.tools import pages as tools


@dataclass(frozen=True)
class BuiltSite:
    folder: Path
    pages: tuple[str, ...]  # addresses
    quoted: tuple[str, ...]  # RULEBOOK/CLAUSE, of those shown in their exact words
    summarised: tuple[str, ...]  # and of those that no source holds
    unread_sources: tuple[str, ...]  # why each scanned, encrypted or broken file was passed over


def build(
    out: str | Path,
    *,
    sources: str | Path | None = None,
    rulebooks: Iterable[str | Path] = (),
    progress: Progress | None = None,
) -> BuiltSite:
    """Write the site to the folder `out`. If this fails, what was there stays whole.

    `sources` holds the cited documents (by default ./sources, if it exists). Each file of
    `rulebooks` is added, or replaces the built-in one with its id. `progress` is called with
    (step, done, total).
    """
    folder = Path(out)
    check_folder(folder)
    documents = sources_folder(sources)
    books = gather_rulebooks(listed(rulebooks))
    site = Site(books, verify_all(books, documents), progress)

    files = _site_files(site)
    check_links(files)
    report = site.progress("Indexing for search")
    files |= search_index(files)
    files[offline.WORKER] = offline.service_worker(files)
    publish(folder, files)
    report(1, 1)
    return BuiltSite(
        folder,
        pages=tuple(name.removesuffix("index.html") for name in files if name.endswith(".html")),
        quoted=clauses_with(site.findings, "found"),
        summarised=clauses_with(site.findings, "missing"),
        unread_sources=read_library(documents).notices,
    )


def _site_files(site: Site) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for item in _contents(site):
        file = _render(site, item) if isinstance(item, Page) else item
        if file.address in files:
            raise PagadorError(f"Two pages have the address {file.address}.")
        content = file.content
        files[file.address] = content.encode() if isinstance(content, str) else content
    return files


def _contents(site: Site) -> Iterator[Page | File]:
    report = site.progress("Pricing the rulebooks")
    for done, rulebook in enumerate(site.priced.values(), 1):
        site.edge_range(rulebook)
        report(done, len(site.priced))
    yield from pages.pages(site, course.lessons(site), tools.tools(site))
    site.progress("Writing the course")
    yield from course.pages(site)
    site.progress("Writing the tools")
    yield from tools.pages(site)
    yield offline.manifest(site)
    yield File("static/cards.svg", site.render("cards.svg"))
    for file in sorted(STATIC.rglob("*.*")):
        if file.suffix in (".css", ".js", ".png", ".svg") and file.name != offline.WORKER:
            yield File(f"static/{file.relative_to(STATIC).as_posix()}", file.read_bytes())


def _render(site: Site, page: Page) -> File:
    html = site.render(page.template, **{**page.context, "page": page})
    return File(f"{page.address}index.html", make_relative(str(html), page.address))
