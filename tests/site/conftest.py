import os

import pytest

import pagador
from pagador.site.context import Site
from pagador.site.inputs import gather_rulebooks, verify_all
from tests.site.browsing import chromium, seed_deals, served
from tests.site.desk import furnish


@pytest.fixture(scope="session")
def site():
    rulebooks = gather_rulebooks([])
    return Site(rulebooks, verify_all(rulebooks, None))


@pytest.fixture(scope="session")
def built(once):
    """The site as a fresh clone builds it, whatever ./sources may hold. Do not write to it."""
    return once("plain", lambda folder: pagador.build(folder / "curso").folder)


@pytest.fixture(scope="session")
def edition(once):
    """What `build` returns at the editor's desk. Do not write to its folder."""
    return once("desk", lambda folder: pagador.build(folder / "edition", rulebooks=furnish(folder)))


@pytest.fixture(scope="session")
def desk(edition):
    return edition.folder.parent


@pytest.fixture(scope="session")
def site_url(built):
    with served(built) as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def new_page(browser, site_url, request):
    """Opens a page in a fresh context. An error in any console fails the test.

    A test is dealt the same cards in every run, so that a failure can be repeated.
    """
    contexts, errors = [], []

    def open_page(**options):
        defaults = {"base_url": site_url, "service_workers": "block", "locale": "es-AR"}
        context = browser.new_context(**defaults | options)
        context.set_default_timeout(15_000)
        seed_deals(context, f"{request.node.name} {os.environ.get('DEAL_SEED', '0')}")
        context.on("console", lambda it: it.type == "error" and errors.append(it.text))
        context.on("weberror", lambda it: errors.append(str(it.error)))
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()
