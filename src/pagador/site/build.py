"""Build the site: gather every file in memory, check it, and only then write."""

import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path

from pagador.citations.sources import read_library, sources_folder
from pagador.errors import PagadorError
from pagador.site.context import Progress, Site
from pagador.site.downloads import downloads
from pagador.site.edition import edition
from pagador.site.inputs import (
    clauses_with,
    gather_rulebooks,
    listed,
    missing_from_given,
    taught,
    verify_all,
)
from pagador.site.languages import Language, check_translations
from pagador.site.links import check_links
from pagador.site.offline import WORKER
from pagador.site.output import check_folder, publish
from pagador.site.page import UNSTAMPED, File
from pagador.site.second_process import Work, in_second_process
from pagador.site.settings import read_settings
from pagador.site.templating import CONTENT, EARLY_SCRIPT, STATIC
from pagador.site.tools.files import data_files

_FOR_AUTHORS = re.compile(
    rb"^ */\*(?:(?!\*/).)*\*/\r?\n|^ *//[^\n]*\n|^ +|^\r?\n", re.MULTILINE | re.DOTALL
)
# Chrome then compiles a script as it downloads, and not during the first tap that needs it.
_COMPILE_NOW = b"//# allFunctionsCalledOnLoad\n"


@dataclass(frozen=True)
class BuiltSite:
    folder: Path
    pages: tuple[str, ...]  # addresses
    quoted: tuple[str, ...]  # RULEBOOK/CLAUSE, of those shown in their exact words
    summarised: tuple[str, ...]  # and of those that no source holds
    unread_sources: tuple[str, ...]  # why each scanned, encrypted or broken file was passed over
    missing: tuple[str, ...] = ()  # those of the summarised whose document was given


def build(
    out: str | Path,
    *,
    sources: str | Path | None = None,
    rulebooks: Iterable[str | Path] = (),
    progress: Progress | None = None,
    parallel: bool = False,
) -> BuiltSite:
    """Write the site to the folder `out`. If this fails, what was there stays whole.

    `sources` holds the cited documents (by default ./sources, if it exists). Each file of
    `rulebooks` is added, or replaces the built-in one with its id. `progress` is called with
    (step, done, total). With `parallel`, a second process does half of the work, so the calling
    script needs the `if __name__ == "__main__":` guard that `multiprocessing` asks for.
    """
    folder = Path(out)
    check_folder(folder)
    languages = read_settings(CONTENT).languages
    check_translations(CONTENT, languages)
    documents = sources_folder(sources)
    books = gather_rulebooks(listed(rulebooks))
    findings = verify_all(books, documents)
    site_in = partial(Site, books, findings, content=CONTENT)
    half = (len(languages) + 1) // 2
    second: Work = partial(_second_half, site_in, languages[0], languages[half:])

    with in_second_process(second) if parallel else nullcontext(second) as second_half:
        sites = [site_in(progress, language=language) for language in languages[:half]]
        files = _gathered(chain(_contents(sites), downloads(sites[0]), second_half(progress)))
    report = sites[0].progress("Checking the links")
    check_links(files)
    publish(folder, _stamped(files))
    report(1, 1)
    return BuiltSite(
        folder,
        pages=tuple(name.removesuffix("index.html") for name in files if name.endswith(".html")),
        quoted=clauses_with(findings, "found"),
        summarised=clauses_with(findings, "missing"),
        unread_sources=read_library(documents).notices,
        missing=missing_from_given(books, findings, documents),
    )


def preview(
    address: str,
    *,
    sources: str | Path | None = None,
    rulebooks: Iterable[str | Path] = (),
    progress: Progress | None = None,
) -> dict[str, bytes]:
    """The files for a reader at this address: one language, and its rulebook beside the first.

    It takes a fraction of a build. Its pickers offer only those, and its links are not checked.
    """
    books, settings = gather_rulebooks(listed(rulebooks)), read_settings(CONTENT)
    wanted = {next(iter(taught(books, settings.always_taught))), *address.split("/")}
    books = {name: it for name, it in books.items() if name in (*wanted, *settings.featured)}
    homes = {Language.read(CONTENT / it).addresses.of("home"): it for it in settings.languages}
    language = homes[max(filter(address.startswith, homes), key=len, default=next(iter(homes)))]
    findings = verify_all(books, sources_folder(sources))
    site = Site(books, findings, progress, language=language, content=CONTENT)
    site.taught = {name: it for name, it in site.taught.items() if name in wanted}
    # These would be wrong without the other rulebooks, and the worker would keep the rest.
    incomplete = site.address("comparison"), site.address("figures"), WORKER
    files = _stamped(_gathered(chain(_contents([site]), data_files(site))))
    return {name: it for name, it in files.items() if not name.startswith(incomplete)}


def _contents(sites: Sequence[Site]) -> Iterator[File]:
    static = _static_files(sites[0])
    yield from (File(address, content) for address, content in static.items())
    yield File(WORKER, (STATIC / WORKER).read_bytes())
    for site in sites:
        yield from edition(site, static)


def _second_half(
    site_in: Callable[..., Site],
    first: str,
    languages: Sequence[str],
    progress: Progress | None,
) -> Iterator[File]:
    """The tools' data, which every language shares, and then these languages' editions.

    In a first build the data take long enough for the first half to store the lessons' figures.
    """
    site = site_in(progress, language=first)
    yield from data_files(site)
    static = _static_files(site)
    for language in languages:
        yield from edition(site_in(progress, language=language), static)


def _static_files(site: Site) -> dict[str, bytes]:
    static = {
        f"static/{file.relative_to(STATIC).as_posix()}": _published(file)
        for file in sorted(STATIC.rglob("*.*"))
        if file.suffix in (".css", ".js", ".png", ".svg")
        and file not in (STATIC / WORKER, EARLY_SCRIPT)
    }
    return static | {"static/cards.svg": site.render("cards.svg").encode()}


def _published(file: Path) -> bytes:
    """Code goes without its comments and indentation, which a reader need not download."""
    content = file.read_bytes()
    if file.suffix not in (".css", ".js"):
        return content
    return _COMPILE_NOW * (file.suffix == ".js") + _FOR_AUTHORS.sub(b"", content)


def _gathered(contents: Iterable[File]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for file in contents:
        if file.address in files:
            raise PagadorError(f"Two pages have the address {file.address}.")
        content = file.content
        files[file.address] = content.encode() if isinstance(content, str) else content
    return files


def _stamped(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Name the build in every page and data file, so that a page can tell another build's."""
    digest = hashlib.sha256()
    for name in sorted(files):
        digest.update(name.encode() + hashlib.sha256(files[name]).digest())
    blank, stamp = UNSTAMPED.encode(), digest.hexdigest()[:16].encode()
    return {name: content.replace(blank, stamp, 1) for name, content in files.items()}
