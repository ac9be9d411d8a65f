"""How the time to verify a rulebook grows with its source: 100 pages against 1,000.

Run from the repository's root: python -m benchmarks.sources
"""

import random
import tempfile
import textwrap
import time
from pathlib import Path

import pagador
from tests.citations.documents import TEXT, pdf, rulebook_text

LINES_A_PAGE = 45


def made_up_pages(count: int) -> list[list[str]]:
    """Filler made of the clauses' own words, then the clauses, one of them amended."""
    rng, words = random.Random(count), TEXT.split()
    filler = [
        [" ".join(rng.choices(words, k=14)) for _ in range(LINES_A_PAGE)] for _ in range(count - 1)
    ]
    return [*filler, textwrap.wrap(TEXT.replace("17", "16"))]


def seconds(suffix: str, count: int) -> float:
    pages = made_up_pages(count)
    lines = [line for page in pages for line in page]
    separator = "<p>" if suffix == "html" else "\n"
    with tempfile.TemporaryDirectory() as folder:
        rulebook, sources = Path(folder, "isla.toml"), Path(folder, "sources")
        rulebook.write_text(rulebook_text(), encoding="utf-8")
        sources.mkdir()
        content = pdf(pages) if suffix == "pdf" else separator.join(lines).encode()
        (sources / f"reglas.{suffix}").write_bytes(content)
        start = time.process_time()
        report = pagador.check(rulebook, sources=sources)
        elapsed = time.process_time() - start
    assert [found.status for found in report.clauses.values()] == ["found", "changed", "found"]
    return elapsed


if __name__ == "__main__":
    for suffix in ("txt", "html", "pdf"):
        seconds(suffix, 2)  # pays for the imports
        short, long = (min(seconds(suffix, count) for _ in range(3)) for count in (100, 1000))
        print(f"{suffix:5} {short:5.2f} s {long:6.2f} s  x{long / short:.1f}")
