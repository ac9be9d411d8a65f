"""Measure the site against its budgets: uv run python benchmarks/site.py

Needs the development dependencies and Chromium. Exits 1 if a budget is missed.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1]))

import pagador
from tests.site.browsing import BUDGETS, addresses, chromium, first_load, gzipped_size, served

FIRST_BUILD_SECONDS, REBUILD_SECONDS, TAP_MILLISECONDS = 90, 5, 100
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
CONTROLS = "main :is(button, select):enabled:visible:not([aria-disabled=true], #province)"


def report(what, measured, budget, unit):
    verdict = "" if measured <= budget else "  OVER"
    print(f"{what:<50}{measured:>7.1f} {unit:<3} of {budget:g}{verdict}", flush=True)
    return measured <= budget


def timed_build(work):
    """Seconds for the whole command, run from the copy of the package in `work`."""
    command = [sys.executable, "-m", "pagador", "build", "--out", "site"]
    environment = os.environ | {"PAGADOR_CACHE": str(work / "cache")}
    start = time.perf_counter()
    subprocess.run(command, cwd=work, env=environment, check=True, capture_output=True)
    return time.perf_counter() - start


def builds(work):
    package = Path(pagador.__file__).parent
    shutil.copytree(package, work / "pagador", ignore=shutil.ignore_patterns("__pycache__"))
    yield report("First build, empty cache", timed_build(work), FIRST_BUILD_SECONDS, "s")
    words = work / "pagador/site/content/es/site.toml"
    words.write_bytes(words.read_bytes().replace(b'skip = "', b'skip = "Edited: '))
    yield report("Rebuild after a text edit", timed_build(work), REBUILD_SECONDS, "s")
    if b"Edited: " not in (work / "site/index.html").read_bytes():
        sys.exit("The edit did not reach the site.")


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


def pages(folder):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
    with chromium() as browser, served(folder) as url:
        for address in addresses(folder):
            section, _, name = address.partition("/")
            if f"{section}/" not in BUDGETS or not name:
                continue
            options = {"service_workers": "block", "reduced_motion": "reduce", **phone}
            with browser.new_context(**options) as context:
                page = context.new_page()
                size = gzipped_size(first_load(page, url + address), folder, url)
                yield report(f"{address} gzipped", size / 1000, BUDGETS[f"{section}/"] / 1000, "KB")
                times = tap_times(page)
                yield report(f"{address} median tap", median(times), TAP_MILLISECONDS, "ms")
                yield report(f"{address} slowest tap", max(times), TAP_MILLISECONDS, "ms")


def main():
    with tempfile.TemporaryDirectory() as work:
        met = [*builds(Path(work)), *pages(Path(work, "site"))]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
