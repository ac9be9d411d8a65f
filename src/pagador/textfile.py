"""Text files as people save them: any common encoding, any line ends."""

import codecs
import re
from pathlib import Path

from pagador.errors import InputError

MEGABYTE = 1_000_000

# UTF-32's little-endian mark begins with UTF-16's, so it goes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a spreadsheet, a word processor's file or a ZIP archive",
    b"\xd0\xcf\x11\xe0": "an old Excel or Word file",
    b"{\\rtf": "rich text (RTF)",
    b"%PDF-": "a PDF",
}
_UTF8_ACCENT = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_BINARY = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_UNDECODED = re.compile("[\udc80-\udcff]+")


def read_bytes(path: Path, limit: int) -> bytes:
    """A file's content, refused without being read whole if it is over `limit` bytes."""
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder, not a file.")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such file.") from None
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    if len(data) > limit:
        raise InputError(f"{path} is over the limit of {limit / MEGABYTE:g} MB.")
    return data


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit), path)


def decode(data: bytes, path: Path) -> str:
    """Text with `\\n` line ends, from UTF-8, UTF-16, UTF-32 or Windows-1252."""
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise InputError(f"{path} is {kind}, not plain text. Save it as text or CSV.")
    if encoding := _wide_encoding(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            raise InputError(f"{path} is damaged or cut short: not valid {encoding}.") from None
    else:
        text = _decode_narrow(data)
    if len(_BINARY.findall(text, 0, 100_000)) > min(len(text), 100_000) / 25 + 2:
        raise InputError(f"{path} is not a text file.")
    # Joined files have a mark inside, exports pad with zeros, and DOS programs end with Ctrl-Z.
    text = text.replace("\ufeff", "").replace("\0", " ").rstrip("\x1a")
    return re.sub("\r{1,2}\n|\r", "\n", text)


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows by its zeros: every other byte of Latin text is one.
    head = data[:4096]
    for high_bytes, encoding in ((head[1::2], "utf-16-le"), (head[::2], "utf-16-be")):
        if high_bytes.count(0) > len(head) / 4:
            return encoding
    return None


def _decode_narrow(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeDecodeError:
        if not _UTF8_ACCENT.search(data):
            return data.decode("cp1252", "replace")
    # UTF-8 into which some Windows-1252 was pasted.
    return _UNDECODED.sub(
        lambda stray: stray[0].encode(errors="surrogateescape").decode("cp1252", "replace"),
        data.decode(errors="surrogateescape"),
    )
