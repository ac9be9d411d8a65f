"""Measure the site against its budgets: uv run python benchmarks/site.py [PART ...]

The parts are builds, sizes and taps; by default, all three. Each is measured with the built-in
rulebooks and with 30 more. It needs the development dependencies and Chromium.
It exits 1 if a budget is missed.
"""

import argparse
import itertools
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from urllib.request import ProxyHandler, build_opener

sys.path.insert(0, str(Path(__file__).parents[1]))

import tomlkit

import pagador
from pagador.rulebook.reader import locate
from tests.site.browsing import (
    BUDGETS,
    COUNT_ELEMENTS,
    LESSON_ELEMENTS,
    OFFLINE_BYTES,
    chromium,
    first_load,
    gzipped_size,
    offline_size,
    served,
)

FIRST_BUILD_SECONDS, WARM_BUILD_SECONDS, EDIT_SECONDS, TAP_MILLISECONDS = 90, 15, 5, 100
MORE_RULEBOOKS, ADDED_RULEBOOK_SECONDS = 30, 2
PARTS = ("builds", "sizes", "taps")
PHONE = {
    "viewport": {"width": 360, "height": 740},
    "has_touch": True,
    "service_workers": "block",
    "reduced_motion": "reduce",
}
CPU_SLOWDOWN, TAPS, PAUSE_MILLISECONDS = 4, 20, 250

# From the input to the next paint, by the browser's own clock. It reports nothing under 16 ms.
WATCH_TAPS = """
window.taps = {};
new PerformanceObserver((events) => {
    for (const { interactionId: id, duration } of events.getEntries()) {
        if (id) taps[id] = Math.max(taps[id] ?? 0, duration);
    }
}).observe({ type: "event", durationThreshold: 16 });
"""
REACH = """it => {
    it.scrollIntoView({ block: "center", behavior: "instant" });
    if (it.localName === "select") it.focus();
    const { x, y, width, height } = it.getBoundingClientRect();
    return [x + width / 2, y + height / 2, it.localName === "select"];
}"""
CONTROLS = "main :is(button, select):enabled:visible:not([aria-disabled=true], #rulebook)"


def report(what, measured, budget, unit):
    met = budget is None or measured <= budget
    limit = "" if budget is None else f"of {budget:g}"
    print(f"{what:<58}{measured:>8.1f} {unit:<3} {limit}{'' if met else '  OVER'}", flush=True)
    return met


def more_rulebooks(work):
    """Each has the clauses of a built-in rulebook, under rules of its own."""
    bases = ("cordoba", "buenos-aires", "entre-rios")
    games = itertools.product(("hit", "stand"), (2, 3, 5, 6, 7), bases)
    for number, (soft_17, decks, base) in enumerate(itertools.islice(games, MORE_RULEBOOKS), 1):
        rulebook = tomlkit.parse(locate(base).read_text(encoding="utf-8"))
        rulebook.update(id=f"mesa-{number}", name=f"Mesa de prueba {number}")
        for line, value in (("decks", decks), ("dealer_soft_17", soft_17)):
            rulebook["lines"][line] = {"value": value, "standing": "defined"}
        file = work / f"mesa-{number}.toml"
        file.write_text(tomlkit.dumps(rulebook), encoding="utf-8")
        yield file


def timed_build(work, rulebooks, cache):
    """Seconds by the clock and of processor time, for the copy of the package in `work`."""
    added = [argument for file in rulebooks for argument in ("--rulebook", file)]
    command = [sys.executable, "-m", "pagador", "build", "--out", "site", *added]
    environment = os.environ | {"PAGADOR_CACHE": str(cache)}
    before = os.times()
    subprocess.run(command, cwd=work, env=environment, check=True, capture_output=True)
    spent = os.times_result(now - then for now, then in zip(os.times(), before, strict=True))
    return spent.elapsed, spent.children_user + spent.children_system


def serving(work, cache):
    """From starting `pagador serve` to its home page, and from an edit to the edited page."""
    command = [sys.executable, "-m", "pagador", "serve", "--port", "0"]
    options = {"cwd": work, "env": os.environ | {"PAGADOR_CACHE": str(cache)}, "text": True}
    browser, start = build_opener(ProxyHandler({})), time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, **options) as server:
        try:
            url = re.search(r"http://\S+/", server.stdout.readline())[0]
            browser.open(url).read()
            yield report("First serve, to its first page", time.perf_counter() - start, None, "s")
            server.stdout.readline()
            yield report("First serve, to its last", time.perf_counter() - start, None, "s")
            words = work / "pagador/site/content/es/site.toml"
            words.write_bytes(words.read_bytes().replace(b'skip = "', b'skip = "Edited: '))
            start = time.perf_counter()
            while b"Edited: " not in browser.open(url + "lecciones/ronda/").read():
                if time.perf_counter() - start > FIRST_BUILD_SECONDS:
                    sys.exit("The edit did not reach the site.")
                time.sleep(0.1)
            yield report("A text edit shows", time.perf_counter() - start, EDIT_SECONDS, "s")
        finally:
            server.terminate()


def builds(work, more):
    package, cache = Path(pagador.__file__).parent, work / "cache"
    shutil.copytree(package, work / "pagador", ignore=shutil.ignore_patterns("__pycache__"))
    first, _ = timed_build(work, [], cache)
    yield report("First build, empty cache", first, FIRST_BUILD_SECONDS, "s")
    yield from serving(work, work / "another-cache")
    rebuild = timed_build(work, [], cache)
    yield report("A whole build, figures stored", rebuild[0], WARM_BUILD_SECONDS, "s")
    for what, budget in (("first build", ADDED_RULEBOOK_SECONDS), ("rebuild", None)):
        spent = timed_build(work, more, cache)
        for way, longer, base in zip(("clock", "processor"), spent, rebuild, strict=True):
            each = (longer - base) / len(more)
            yield report(f"Each rulebook added to a {what}, {way}", each, budget, "s")


def tap_times(page):
    """Work the page's controls at random, with the processor slowed. Gives each tap's time."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    page.evaluate(WATCH_TAPS)
    rng, controls = random.Random(1), page.locator(CONTROLS)
    for _ in range(TAPS):
        controls.first.wait_for()
        control = controls.nth(rng.randrange(controls.count()))
        # A reader scrolls, looks and then taps. `control.tap()` would do it all at once, and run
        # Playwright's own checks in the page during the tap.
        x, y, is_select = control.evaluate(REACH)
        page.wait_for_timeout(PAUSE_MILLISECONDS)
        if is_select:
            page.keyboard.press(rng.choice(["ArrowDown", "ArrowUp"]))
        else:
            page.touchscreen.tap(x, y)
        page.wait_for_timeout(PAUSE_MILLISECONDS)
    times = page.evaluate("Object.values(taps)")
    return times + [16] * (TAPS - len(times))


def picker_times(page):
    """The picker leaves the page, so the next one is held back until the tap has been timed."""
    page.route("**/*", lambda route: route.fulfill(status=204))
    page.evaluate("window.taps = {}")
    page.locator("#rulebook").evaluate(REACH)
    for _ in range(3):
        page.wait_for_timeout(PAUSE_MILLISECONDS)
        page.keyboard.press("ArrowDown")
    page.wait_for_timeout(PAUSE_MILLISECONDS)
    return page.evaluate("Object.values(taps)") or [16]


def general_addresses(folder, section):
    return [f"{section}{it.parent.name}/" for it in sorted(folder.glob(f"{section}*/index.html"))]


def sizes(folder, browser, url):
    """Each lesson and tool under the rulebook for which it is heaviest."""
    rulebooks = sorted(file.stem for file in folder.glob("offline/*.json"))
    kept = max(offline_size(folder, name) for name in rulebooks)
    yield report("Kept offline, gzipped", kept / 1000, OFFLINE_BYTES / 1000, "KB")
    for section, budget in BUDGETS.items():
        for general in general_addresses(folder, section):
            versions = [general, *(f"{general}{name}/" for name in rulebooks)]
            heaviest = max(versions, key=lambda it: gzipped_size([it], folder, ""))
            fullest = max(versions, key=lambda it: tags(folder / it / "index.html"))
            with browser.new_context(**PHONE) as context:
                page = context.new_page()
                size = gzipped_size(first_load(page, url + heaviest), folder, url)
                yield report(f"{heaviest} gzipped", size / 1000, budget / 1000, "KB")
                if section == "lecciones/":
                    page.goto(url + fullest)
                    count = page.evaluate(COUNT_ELEMENTS)
                    yield report(f"{fullest} elements", count, LESSON_ELEMENTS, "")


def tags(file):
    return len(re.findall(rb"<[a-z]", file.read_bytes()))


def bare_tap(browser):
    """The slowest tap on a page with nothing but a button, which is all the computer's doing."""
    with browser.new_context(**PHONE) as context:
        page = context.new_page()
        page.set_content("<main><button onclick='this.textContent++'>0</button></main>")
        return report("A page with one button, slowest tap", max(tap_times(page)), None, "ms")


def taps(folder, browser, url):
    yield bare_tap(browser)
    for address in (it for section in BUDGETS for it in general_addresses(folder, section)):
        with browser.new_context(**PHONE) as context:
            page = context.new_page()
            page.goto(url + address, wait_until="networkidle")
            times = tap_times(page)
            yield report(f"{address} median tap", median(times), TAP_MILLISECONDS, "ms")
            yield report(f"{address} slowest tap", max(times), TAP_MILLISECONDS, "ms")
            if page.locator("#rulebook:visible").count():
                yield report(f"{address} picker", max(picker_times(page)), TAP_MILLISECONDS, "ms")
    yield bare_tap(browser)


def pages(work, parts, rulebooks):
    print(f"With {len(rulebooks)} more rulebooks")
    folder = pagador.build(work / "measured", rulebooks=rulebooks).folder
    with chromium() as browser, served(folder) as url:
        for part in (sizes, taps):
            if part.__name__ in parts:
                yield from part(folder, browser, url)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parts = set(parser.parse_args().parts or PARTS)
    if unknown := parts.difference(PARTS):
        parser.error(f"{unknown.pop()} is none of {', '.join(PARTS)}")
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        more = list(more_rulebooks(work))
        met = list(builds(work, more)) if "builds" in parts else []
        if parts != {"builds"}:
            met += [*pages(work, parts, []), *pages(work, parts, more)]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
