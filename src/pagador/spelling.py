"""Names as people type them, and what to say when one is wrong."""

import difflib
import re
import unicodedata
from collections.abc import Iterable


def fold(text: str) -> str:
    """Lower case, with no accents, invisible characters, fancy dashes or stray spaces."""
    if text.isascii():
        return " ".join(text.lower().split())
    letters = unicodedata.normalize("NFKD", text.casefold())
    visible = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    return " ".join(re.sub("[\u2010-\u2015\u2212]", "-", visible).split())


def fold_number(text: str) -> str:
    """As `fold`, which alone would turn 1½ into 11/2, and 12⁵⁰ into 1250."""
    return fold("".join(f" {c}" if unicodedata.category(c) == "No" else c for c in text))


def key(text: str) -> str:
    """`Face down` and `face-down` are both `face_down`."""
    return re.sub(r"[ _-]+", "_", fold(text))


def slug(text: str) -> str:
    """`Entre Ríos` is `entre-rios`."""
    return key(text).replace("_", "-")


def show(value: object) -> str:
    """What the user wrote, short enough for a message."""
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return repr(text if len(text) <= 60 else text[:59] + "…")


def one_of(names: Iterable[object]) -> str:
    *most, last = map(str, names)
    return f"{', '.join(most)} or {last}" if most else last


def suggestion(wrong: object, names: Iterable[str]) -> str:
    """A sentence to append if `wrong` is a near miss, else nothing."""
    near = difflib.get_close_matches(fold(str(wrong)[:100]), list(names), n=1, cutoff=0.7)
    return f" Did you mean {near[0]}?" if near else ""
