"""One language's files: its pages, and each rulebook's search index and offline list."""

import base64
import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence

from pagador.site import atlas, offline, pages, search
from pagador.site.context import Site
from pagador.site.course import pages as course_pages
from pagador.site.course.course import Course
from pagador.site.links import make_relative
from pagador.site.page import UNSTAMPED, File, Page
from pagador.site.places import pages as places
from pagador.site.templating import EARLY_SCRIPT
from pagador.site.tools import pages as tools


def edition(site: Site, static: Mapping[str, bytes]) -> Iterator[File]:
    contents = list(_contents(site))
    yield from (item for item in contents if isinstance(item, File))
    built = [item for item in contents if isinstance(item, Page)]

    index = search.Index(site)
    for page, file in rendered_pages(site, built):
        yield file
        if file.address == f"{page.own_address}index.html":
            index.add(page, str(file.content))

    yield offline.manifest(site)
    words = {f"{site.address('home')}words.js": _shared_words(site)}
    yield from (File(address, content) for address, content in words.items())
    for rulebook in site.taught.values():
        yield index.file(rulebook)
        yield offline.kept_files(site, rulebook, built, {**static, **words})


def rendered_pages(site: Site, built: Sequence[Page]) -> Iterator[tuple[Page, File]]:
    """Each page at its own address, and the first rulebook's also at their general one."""
    followed = {page.address for page in built if page.rulebook}
    frame = {"build": UNSTAMPED, "early": _early_script()}

    def rendered(page: Page, address: str, others: str | None = None) -> File:
        folder = address.removeprefix(page.address)  # the rulebook's, if it is in one
        twins = [(language, twin + folder) for language, twin in site.twins(page.address)]
        context = {**page.context, **frame, "page": page, "others": others, "twins": twins}
        html = str(site.render(page.template, **context))
        rulebook = page.rulebook.id if page.rulebook else None
        return File(f"{address}index.html", make_relative(html, address, followed, rulebook))

    report = site.own_progress("Writing the pages")
    for done, page in enumerate(built, 1):
        yield page, rendered(page, page.own_address)
        if page.rulebook is site.default:
            yield page, rendered(page, page.address, others=" ".join(list(site.taught)[1:]))
        report(done, len(built))


def _contents(site: Site) -> Iterator[Page | File]:
    report = site.own_progress("Pricing the rulebooks")
    for done, rulebook in enumerate(site.priced.values(), 1):
        site.edge_range(rulebook)
        report(done, len(site.priced))
    course = Course(site)
    yield from pages.pages(site, course_pages.lessons(course), tools.tools(site))
    yield from atlas.column_files(site)
    yield from course_pages.pages(course, tools.tools(site))
    yield from places.pages(site, course_pages.lessons(course), tools.tools(site))
    site.own_progress("Writing the tools")
    yield from tools.pages(site)


def _shared_words(site: Site) -> bytes:
    """What the scripts of every page say, in a file that is fetched once. See shared/page.js."""
    words = {
        "locale": site.formats.locale.replace("_", "-"),
        "rulebooks": list(site.taught),
        "names": [it.name for it in site.taught.values()],
        **{name: site.text["labels"][name] for name in ("cards", "plays")},
        **{name: site.text["site"][name] for name in ("storage", "picker", "kept", "addresses")},
    }
    return f"self.sharedWords = {json.dumps(words, separators=(',', ':'))};\n".encode()


def _early_script() -> dict[str, str]:
    """The one inline script, and the digest by which a page's policy allows it."""
    code = EARLY_SCRIPT.read_text(encoding="utf-8").partition("*/")[2]
    digest = base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()
    return {"code": code, "digest": f"sha256-{digest}"}
