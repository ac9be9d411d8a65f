"""Chromium, a server and axe, for tests and benchmarks."""

import shutil
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from pagador.site.serve import Server, running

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
