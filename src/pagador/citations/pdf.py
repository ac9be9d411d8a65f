"""The text of a PDF, without the running heads and page numbers that cut through a passage."""

import io
import logging
import re
from collections import Counter
from pathlib import Path

from pypdf import PdfReader
from pypdf.errors import DependencyError, FileNotDecryptedError

from pagador.errors import InputError

MOST_PAGES = 10_000
_MARGIN = 3  # lines at the top and at the foot of a page that may be a running head
_NUMBER = re.compile(r"(?<!\d)\d{1,6}(?!\d)")
_PAGE_NUMBER = re.compile(
    r"[-–\s]*(?:p[aá]g(?:e|ina|\.)? ?)?(\d{1,6})(?: ?(?:/|de|of) ?\d+)?[-–\s]*"
)

# pypdf logs each flaw that it works around, which would reach the terminal.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def pdf_pages(data: bytes, path: Path, longest: int) -> list[str]:
    """Each page's text. `longest` is the limit, in characters, for all of them."""
    try:
        pages = _extract(PdfReader(io.BytesIO(data)), path, longest)
    except InputError:
        raise
    except (FileNotDecryptedError, DependencyError):
        raise InputError(f"{path} is encrypted. Save a copy with no password.") from None
    except Exception:  # damage can surface in pypdf as an error of any type
        raise InputError(f"{path} is a broken PDF: it cannot be read.") from None
    if not any(page.strip() for page in pages):
        raise InputError(f"{path} has no text: it may be a scan. Run OCR on it first.")
    return _without_running_heads(pages)


def _extract(reader: PdfReader, path: Path, longest: int) -> list[str]:
    if len(reader.pages) > MOST_PAGES:
        raise InputError(f"{path} is over the limit of {MOST_PAGES:,} pages.")
    pages, length = [], 0
    for page in reader.pages:
        pages.append(page.extract_text().encode(errors="replace").decode())
        if (length := length + len(pages[-1])) > longest:
            raise InputError(f"{path} is over the limit of {longest:,} characters.")
    return pages


def _without_running_heads(texts: list[str]) -> list[str]:
    pages = [text.strip().splitlines() for text in texts]
    seen = Counter(
        form
        for number, lines in enumerate(pages, start=1)
        for form in {
            form for line in lines[:_MARGIN] + lines[-_MARGIN:] for form in _forms(line, number)
        }
    )
    # A third, since left and right pages may differ and the first may have none.
    running = {form for form, count in seen.items() if count >= max(2, len(pages) / 3)}
    return ["\n".join(_body(lines, number, running)) for number, lines in enumerate(pages, 1)]


def _forms(line: str, page: int) -> list[str]:
    """A line as it is, and with each number taken as a page number. No other number may vary."""
    line = " ".join(line.split())[:300]
    return [line] + [
        f"{line[: found.start()]}\0{int(found[0]) - page}\0{line[found.end() :]}"
        for found in _NUMBER.finditer(line)
    ]


def _body(lines: list[str], page: int, running: set[str]) -> list[str]:
    def is_running(line: str) -> bool:
        numbered = _PAGE_NUMBER.fullmatch(line[:100].lower())
        if not line.strip() or (numbered and int(numbered[1]) == page):
            return True
        return not running.isdisjoint(_forms(line, page))

    start, end = 0, len(lines)
    while start < min(end, _MARGIN) and is_running(lines[start]):
        start += 1
    while end > max(start, len(lines) - _MARGIN) and is_running(lines[end - 1]):
        end -= 1
    return lines[start:end] or lines
