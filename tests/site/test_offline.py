import json
import shutil

import pytest
from playwright.sync_api import expect

from pagador.site.offline import WORKER, service_worker
from tests.site.browsing import addresses, served

CACHED = "async (url) => Boolean(await caches.match(new URL(url, location)))"


@pytest.fixture
def page(browser):
    """Requests fail here on purpose, so console errors are allowed."""
    with browser.new_context() as context:
        yield context.new_page()


def wait_until(page, condition, argument=None):
    for _ in range(300):
        if page.evaluate(condition, argument):
            return
        page.wait_for_timeout(100)
    pytest.fail(f"Never true: {condition}")


def visit(page, url):
    page.goto(url)
    wait_until(page, "navigator.serviceWorker.controller?.state === 'activated'")


def available(page, urls):
    fetch = "(url) => fetch(url).then((response) => response.ok, () => false)"
    return page.evaluate(f"(urls) => Promise.all(urls.map({fetch}))", urls)


def test_after_one_visit_the_course_works_with_the_server_gone(page, built):
    with served(built) as url:
        visit(page, url)
    assert all(available(page, [url + address for address in addresses(built)]))
    assert available(page, ["datos/calculadora.json", "pagefind/pagefind.js"]) == [False, False]
    page.goto(f"{url}lecciones/ronda/index.html?from=elsewhere")
    page.select_option("#province", "entre-rios")
    assert page.evaluate("localStorage.getItem('pagador.province')") == "entre-rios"


def test_a_tool_opened_on_the_first_visit_keeps_its_data_for_every_rulebook(page, built, site):
    with served(built) as url:
        visit(page, f"{url}herramientas/mesa/")
        data = [f"{url}datos/mesa/{name}.json" for name in site.priced]
        wait_until(page, CACHED, data[0])
    assert all(available(page, data))


def test_after_one_search_any_search_works_offline(page, built):
    with served(built) as url:
        visit(page, f"{url}buscar/?q=mendoza")
        expect(page.locator("#results")).to_contain_text("Mendoza")
        wait_until(page, CACHED, f"{url}pagefind/pagefind.js")
    page.goto(f"{url}buscar/?q=sabot")
    expect(page.locator("#results")).to_contain_text("Glosario")


def test_a_new_build_replaces_the_offline_copy(page, built, tmp_path):
    folder = shutil.copytree(built, tmp_path / "copy")
    data = "datos/cifras/cifras.csv"
    fetch = f"async () => (await fetch('{data}')).text()"
    with served(folder) as url:
        visit(page, url)
        page.evaluate(fetch)
        wait_until(page, CACHED, data)
        [first] = page.evaluate("caches.keys()")

        for name, old, new in (
            ("cifras/index.html", b"</h1>", b" 2</h1>"),
            (data, b"rule", b"new"),
        ):
            (folder / name).write_bytes((folder / name).read_bytes().replace(old, new, 1))
        files = (it for it in folder.rglob("[!.]*") if it.is_file() and it.name != WORKER)
        contents = {it.relative_to(folder).as_posix(): it.read_bytes() for it in files}
        (folder / WORKER).write_bytes(service_worker(contents))

        page.reload()
        wait_until(page, "async (first) => !(await caches.has(first))", first)
    assert page.evaluate(fetch).startswith("new")
    page.goto(f"{url}cifras/")
    expect(page.locator("h1")).to_contain_text("descargar 2")


def test_the_site_can_be_installed(page, built):
    with served(built) as url:
        visit(page, url)
        devtools = page.context.new_cdp_session(page)
        assert devtools.send("Page.getAppManifest")["errors"] == []
        obstacles = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    # A test's browser context is a private window, in which nothing installs.
    assert {it["errorId"] for it in obstacles} <= {"in-incognito"}
    for icon in json.loads((built / "manifest.webmanifest").read_bytes())["icons"]:
        width = int.from_bytes((built / icon["src"]).read_bytes()[16:20])
        assert icon["sizes"] == f"{width}x{width}"
