"""Building with an editor's own rulebooks and sources."""

import json
import multiprocessing
import shutil
from contextlib import nullcontext
from html import unescape

import lxml.html
import pytest
from playwright.sync_api import expect

import pagador
from pagador.site import build as builder
from pagador.site import second_process
from pagador.site.page import File
from tests.site.browsing import addresses, served
from tests.site.desk import DECKS, MARKUP


@pytest.fixture
def page(new_page, edition):
    with served(edition.folder) as url:
        page = new_page(base_url=url)
        yield page
        page.close()


def test_an_added_rulebook_takes_its_place_everywhere(page, edition, site, desk):
    assert {"reglamentos/isla/", "reglamentos/isla/tabla/", "lecciones/ronda/isla/"} <= set(
        edition.pages
    )
    page.goto("reglamentos/")
    page.select_option("#compared-0", "isla")
    expect(page.locator(".rules-table thead a").first).to_have_text(f"Isla {MARKUP}")
    expect(page.locator("x-injected")).to_have_count(0)
    expect(page.locator("[data-line=decks] .ruling").first).to_have_text("4 mazos")
    expect(page.locator(".edge-row .figure").first).to_have_text(
        site.formats.percent(pagador.analyze(pagador.load(desk / "isla.toml")).house_edge)
    )
    page.goto("")
    expect(page.locator("#rulebook option").last).to_have_attribute("value", "isla")


def test_an_edited_rulebook_changes_the_figure_the_chart_and_the_table(page, site_url):
    def shown(root):
        page.goto(f"{root}reglamentos/cordoba/")
        cell = page.locator('[data-cell~="H10:5"]').inner_text()
        page.goto(f"{root}reglamentos/")
        row = page.locator("tr", has=page.get_by_role("rowheader", name="Cuándo podés doblar"))
        edge = page.locator(".edge-row .figure").first.inner_text()
        return edge, cell, row.locator(".ruling").first.inner_text()

    assert shown(site_url) == ("2,08%", "+", "Solo con 11")
    assert shown("") == ("1,49%", "D", "Con dos cartas cualesquiera")


def test_words_are_labelled_by_where_they_were_found(page, edition):
    assert edition.quoted == ("isla/mazos", "isla/asientos")
    assert "isla/de-pie" in edition.summarised
    assert edition.missing == ("isla/de-pie",)
    page.goto("")
    expect(page.locator("main")).to_contain_text("que citamos, 2 van con sus palabras exactas")
    page.goto("reglamentos/isla/")
    expect(page.locator("#linea-decks .clause-kind").last).to_have_text("Texto del documento")
    expect(page.locator("#linea-decks blockquote")).to_contain_text(DECKS.rstrip(")"))
    expect(page.locator("#linea-decks figcaption")).to_contain_text("Sección: 9.10")
    expect(page.locator("#linea-min_players .clause-kind").last).to_contain_text("segunda mano")
    kinds = page.locator("#linea-back_betting .clause-kind")
    expect(kinds).to_contain_text(["Resumen nuestro", "sin cotejar"])


def test_markup_in_a_rulebook_or_a_source_stays_text_on_every_page(page, edition):
    page.add_init_script("localStorage.setItem('pagador.province', 'isla')")
    for address in edition.pages:
        html = (edition.folder / address / "index.html").read_text(encoding="utf-8")
        assert "<x-injected" not in html, address
        shown = unescape(html)
        assert shown.count("<x-injected") == shown.count(MARKUP), address
    tools = [
        address
        for address in edition.pages
        if address.startswith("herramientas/") and address.endswith("/isla/")
    ]
    for address in (*tools, "lecciones/ronda/isla/", "buscar/isla/?q=injected"):
        page.goto(address, wait_until="networkidle")
        assert page.locator("x-injected").count() == 0, address
    expect(page.locator("#results")).to_contain_text("<x-injected")
    page.goto("reglamentos/isla/")
    expect(page.locator("h1")).to_have_text(f"Isla {MARKUP}")
    figures = json.loads((edition.folder / "datos/cifras/cifras.json").read_bytes())
    assert figures["rulebooks"][-1]["name"] == f"Isla {MARKUP}"


def snapshot(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_a_changed_clause_fails_the_build_and_leaves_the_last_one(cli, desk, edition, tmp_path):
    (tmp_path / "ley.txt").write_text(DECKS.replace("cuatro", "cinco"), encoding="utf-8")
    before = snapshot(edition.folder)
    inputs = "--sources", tmp_path, "--rulebook", desk / "isla.toml"
    run = cli("build", "--out", edition.folder, *inputs)
    assert run.status == 1
    assert "isla/mazos" in run.err
    assert snapshot(edition.folder) == before


def test_a_broken_link_fails_the_build(cli, tmp_path, monkeypatch):
    broken = File("index.html", '<a href="./nowhere/">')
    monkeypatch.setattr(builder, "_contents", lambda sites: [broken])
    monkeypatch.setattr(builder, "in_second_process", lambda work: nullcontext(lambda progress: []))
    run = cli("build", "--out", tmp_path / "site")
    assert run.status == 1
    assert "./nowhere/ leads nowhere" in run.err
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["--sources", "nowhere"], "nowhere"),
        (["--rulebook", "nothing.toml"], "nothing.toml"),
        (["--rulebook", "isla.toml", "--rulebook", "twin.toml"], "both have the id isla"),
    ],
)
def test_bad_input_gets_one_message(cli, desk, tmp_path, monkeypatch, arguments, named):
    monkeypatch.chdir(tmp_path)
    for name in ("isla.toml", "twin.toml"):
        shutil.copy(desk / "isla.toml", name)
    run = cli("build", "--out", "site", *arguments)
    assert (run.status, run.err.count("\n")) == (2, 1)
    assert named in run.err


def test_the_command_shows_its_steps_and_builds_the_same_site_again(cli, built, tmp_path):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path)
        # As on Windows and macOS, where the second process inherits nothing from the first.
        patch.setattr(second_process, "multiprocessing", multiprocessing.get_context("spawn"))
        run = cli("build", "--out", "site")
    assert f"Wrote {len(addresses(built))} pages to site." in run.out
    assert "Pricing the rulebooks" in run.err
    assert "Writing the pages (Español)" in run.err
    assert "Writing the pages (English)" in run.err
    assert "Pricing the tools' tables" in run.err
    # Otherwise every build would make every reader download the site again.
    home = "index.html"  # which names the digest of the whole build
    assert (tmp_path / "site" / home).read_bytes() == (built / home).read_bytes()


def test_more_rulebooks_add_only_their_names_to_a_page(built, edition):
    def elements(folder, address):
        page = lxml.html.parse(folder / address / "index.html")
        names = "self::option or ancestor::noscript or parent::*[@class='options']/parent::details"
        return len(page.xpath(f"//*[not({names})]"))

    theirs = [it for it in addresses(built) if it.endswith("/entre-rios/")]
    assert len(theirs) > 15
    for address in ("", *theirs):
        assert elements(edition.folder, address) == elements(built, address), address
