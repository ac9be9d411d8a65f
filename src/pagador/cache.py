"""Where compiled code and stored results are kept, and the digest that keeps them fresh."""

import hashlib
import os
import pickle
import re
import shutil
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

# What no run has used for this long is removed. Going by use, and not by version, spares the
# files of another install that is running now or that takes turns with this one.
KEPT_SECONDS = 7 * 24 * 3600

_PACKAGE = Path(__file__).parent
_VERSION_FOLDER = re.compile(r"([\w.]+-)?[0-9a-f]{16}")
_IMPORT = re.compile(r"\n *(?:from|import) pagador\b([\w.]*)(?: import (\([^)]*|.*))?")
_CHECKSUM_SIZE = hashlib.sha256().digest_size

# These read files, word messages or keep results. None can change a figure once the rules and the
# chart are in hand, so a digest leaves them out, along with whatever only they import.
_NO_FIGURES = re.compile(
    r"(cache|citations|errors|phrases|spelling|textfile|site\.store"
    r"|charts\.(csv|notation)|rulebook\.(problems|syntax|writer))(\.|$)"
)


def cache_folder(kind: str, version: str) -> Path:
    """One version's folder, under `PAGADOR_CACHE` or the user's cache, marked as in use.

    `version` ends in a `code_digest`. The folder may be missing or read-only: whoever keeps
    files there must be able to do without them.
    """
    folder = Path(os.environ.get("PAGADOR_CACHE") or user_cache_path("pagador"), kind, version)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)
        _prune(folder.parent)
    return folder


@cache
def _prune(versions: Path) -> None:
    for folder in versions.iterdir():
        with suppress(OSError):  # another run may be pruning too
            unused = time.time() - folder.stat().st_mtime > KEPT_SECONDS
            # PAGADOR_CACHE may name a folder that also holds the user's own files.
            if unused and _VERSION_FOLDER.fullmatch(folder.name):
                shutil.rmtree(folder)


def sealed(pickled: bytes) -> bytes:
    """A pickle behind its checksum, since a damaged one may still load, as something else."""
    return hashlib.sha256(pickled).digest() + pickled


def unsealed(content: bytes) -> Any:
    pickled = content[_CHECKSUM_SIZE:]
    if sealed(pickled) != content:
        raise ValueError("The checksum does not match.")
    return pickle.loads(pickled)


@cache
def code_digest(*names: str) -> str:
    """A digest of some modules or subpackages, such as "exact.odds", and of all that they import.

    Line ends do not count, so a clone with Windows's is the same version.
    """
    paths = [name.replace(".", "/") for name in names]
    pending = [_home(path) for path in paths]
    pending += (file for path in paths for file in _modules() if file.startswith(f"{path}/"))
    digests: dict[str, str] = {}
    while pending:
        if (file := pending.pop()) not in digests:
            digests[file], imported = _read(file)
            pending += (it for it in imported if not _NO_FIGURES.match(it.replace("/", ".")))
    return hashlib.sha256("".join(digests[it] for it in sorted(digests)).encode()).hexdigest()[:16]


@cache
def _modules() -> frozenset[str]:
    """Their paths within the package. Walking its folders of content would slow every start."""
    modules: list[str] = []
    for folder, below, files in os.walk(_PACKAGE):
        below[:] = [it for it in below if Path(folder, it, "__init__.py").exists()]
        within = Path(folder).relative_to(_PACKAGE).parts
        modules += ("/".join((*within, file)) for file in files if file.endswith(".py"))
    return frozenset(modules)


@cache
def _read(file: str) -> tuple[str, list[str]]:
    """A digest of a module's code, and the files of ours that it imports.

    Parsing the code would slow every command's start. The tests check that this finds the same.
    """
    code = (_PACKAGE / file).read_text(encoding="utf-8")
    imported = []
    for module, names in _IMPORT.findall(f"\n{code}"):
        for name in re.findall(r"(\w+)(?: as \w+)?", names) or [""]:
            imported.append(_home(f"{module}.{name}".replace(".", "/").strip("/")))
    return hashlib.sha256(code.encode()).hexdigest(), imported


def _home(path: str) -> str:
    """The file that holds "exact/odds" or "exact/odds/Odds"."""
    for file in (f"{path}.py", f"{path}/__init__.py".lstrip("/")):
        if file in _modules():
            return file
    return _home(path.rpartition("/")[0])
