"""Source documents: one file, or the folder given as `--sources`."""

import os
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from pagador.citations.html import html_text
from pagador.citations.text import Text
from pagador.errors import InputError
from pagador.rulebook.fields import id_from
from pagador.textfile import MEGABYTE, decode, read_bytes

DEFAULT_FOLDER = Path("sources")
MOST_FILES = 1_000
LARGEST_PDF = 200 * MEGABYTE
LARGEST_TEXT = 30 * MEGABYTE

_HTML_SUFFIXES = (".html", ".htm", ".xhtml")
_SUFFIXES = ("", ".txt", ".text", ".md", ".pdf", *_HTML_SUFFIXES)
_HTML_START = re.compile(r"\s*<(?:!doctype html|html|head|meta|body|div|p\b|\?xml|!--)", re.I)


@dataclass(frozen=True)
class Source:
    file: str
    text: Text
    blank_pages: int = 0

    @property
    def document(self) -> str:
        """The id of the document that the file is named after."""
        return id_from(Path(self.file).stem)


@dataclass(frozen=True)
class Library:
    """What a folder holds, and a notice for each file that could not be read in full."""

    sources: tuple[Source, ...] = ()
    notices: tuple[str, ...] = ()


def sources_folder(given: str | Path | None) -> Path | None:
    """The folder asked for, or else `sources/` if there is one."""
    if given is None:
        return DEFAULT_FOLDER if DEFAULT_FOLDER.is_dir() else None
    return Path(given)


def read_source(path: Path, name: str) -> Source:
    """A file is read by what it holds: a download named .pdf is often a web page."""
    suffix = path.suffix.lower()
    data = read_bytes(path, LARGEST_PDF if suffix in (".pdf", "") else LARGEST_TEXT)
    if data.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in data[:1024]):
        from pagador.citations.pdf import pdf_pages  # pypdf is slow to import

        pages = pdf_pages(data, path, LARGEST_TEXT)
        return Source(name, Text("\n".join(pages)), sum(not page for page in pages))
    if suffix == ".pdf" and not _HTML_START.match(data[:1024].decode("latin-1")):
        raise InputError(f"{path} is a broken PDF: it does not start as one.")
    if len(data) > LARGEST_TEXT:
        raise InputError(f"{path} is over the limit of {LARGEST_TEXT // MEGABYTE} MB.")
    content = decode(data, path)
    if suffix in _HTML_SUFFIXES or _HTML_START.match(content):
        content = html_text(content)
    if not content.strip():
        raise InputError(f"{path} has no text.")
    return Source(name, Text(content))


def read_library(folder: Path | None) -> Library:
    if folder is None:
        return Library()
    if not os.path.isdir(folder):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise InputError(f"{folder} is not a folder. --sources takes the folder of the documents.")
    return _read_files(folder, _stamps(folder))


def _stamps(folder: Path) -> tuple[tuple[Path, tuple[int, ...]], ...]:
    """Each file, with what shows that it has changed. Hidden ones are passed over."""

    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename} cannot be read: {error.strerror}.")

    stamps = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for path in (Path(parent, name) for name in names if not name.startswith(".")):
            try:
                status = path.stat()
                stamp: tuple[int, ...] = (status.st_ino, status.st_ctime_ns, status.st_mtime_ns)
            except OSError:
                stamp = ()
            stamps.append((path, stamp))
        if len(stamps) > MOST_FILES:
            raise InputError(f"{folder} is over the limit of {MOST_FILES:,} files.")
    return tuple(sorted(stamps))


# A build checks each rulebook against the same folder.
@lru_cache(maxsize=1)
def _read_files(folder: Path, stamps: tuple[tuple[Path, tuple[int, ...]], ...]) -> Library:
    sources, notices = [], []
    for path, stamp in stamps:
        if path.suffix.lower() not in _SUFFIXES or not stamp or not path.is_file():
            notices.append(f"{path} was not read: it is not a text, HTML or PDF file.")
            continue
        try:
            sources.append(source := read_source(path, path.relative_to(folder).as_posix()))
        except InputError as error:
            notices.append(str(error))
            continue
        if source.blank_pages:
            notices.append(f"{path} has no text on {source.blank_pages} of its pages: scans?")
    return Library(tuple(sources), tuple(notices))
