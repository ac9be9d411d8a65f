"""Chromium, a server and axe, for tests and benchmarks."""

import gzip
import json
import shutil
from contextlib import contextmanager
from random import Random

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from pagador.site.server import Server, running

BUDGETS = {"lecciones/": 45_000, "herramientas/": 250_000}  # a first load, in gzipped bytes
LESSON_ELEMENTS = 1800
OFFLINE_BYTES = 500_000  # all that a reader of one rulebook keeps, gzipped
COUNT_ELEMENTS = "document.querySelectorAll('*').length"
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


@contextmanager
def chromium():
    """The Chromium on PATH, or else Playwright's own."""
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=next(filter(None, found), None))
        yield browser
        browser.close()


@contextmanager
def served(folder):
    """The address of a built site, which is served under a sub-path."""
    with Server(folder.parent) as server, running(server) as address:
        yield f"{address}{folder.name}/"


def axe_violations(page, only=None):
    """What axe finds wrong with the page as it is now, under WCAG 2.2 AA or `only` some rules."""
    rules = {"type": "rule", "values": only} if only else {"type": "tag", "values": WCAG_22_AA}
    results = Axe().run(page, options={"runOnly": rules, "resultTypes": ["violations"]})
    return [
        f"{violation['id']}: {node['html'][:200]}: {node['failureSummary']}"
        for violation in results.response["violations"]
        for node in violation["nodes"]
    ]


def addresses(folder):
    """The address of every page of a built site."""
    pages = sorted(folder.rglob("index.html"))
    return [page.relative_to(folder).as_posix().removesuffix("index.html") for page in pages]


def first_load(page, address):
    """Open a page, and give every address that it asked for until the network fell quiet."""
    asked = set()

    def note(request):
        asked.add(request.url.partition("#")[0])

    page.on("request", note)
    page.goto(address, wait_until="networkidle")
    page.remove_listener("request", note)
    return {url for url in asked if not url.startswith(("data:", "blob:"))}


def gzipped_size(urls, folder, site_url):
    paths = (url.removeprefix(site_url).partition("?")[0] for url in urls)
    files = (folder / path for path in paths)
    contents = ((it / "index.html" if it.is_dir() else it).read_bytes() for it in files)
    return sum(len(gzip.compress(content, compresslevel=6)) for content in contents)


def offline_size(folder, rulebook):
    listing = f"offline/{rulebook}.json"
    kept = json.loads((folder / listing).read_bytes())["data"]["files"]
    return gzipped_size([*kept, listing, "service-worker.js"], folder, "")


def seed_deals(context, seed):
    """Have each page of a context deal from a seed, in place of the browser's own generator."""
    context.add_init_script(
        f"""{{
            let state = {Random(seed).getrandbits(64)}n;
            const next = () => {{
                // A linear congruential generator, with the multiplier of Knuth's MMIX.
                state = BigInt.asUintN(64, state * 6364136223846793005n + 1n);
                return Number(state >> 32n);
            }};
            crypto.getRandomValues = (words) => (words.set(words.map(next)), words);
        }}"""
    )


def pick(page, rulebook):
    """Choose a rulebook on a page that is built for each, and wait for that rulebook's."""
    page.select_option("#rulebook", rulebook)
    page.wait_for_url(f"**/{rulebook}/*")


def call(page, module, expression):
    """Evaluate an expression in which `it` is one of the shared browser modules."""
    return page.evaluate(
        f"""async () => {{
            const shared = document.querySelector("script[type=module]").src;
            const it = await import(new URL("{module}.js", shared));
            return {expression};
        }}"""
    )
