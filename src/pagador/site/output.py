"""Putting a finished site in its folder: all of it or none, and touching only what we wrote."""

import contextlib
import shutil
import tempfile
from collections.abc import Collection, Mapping
from pathlib import Path

from pagador.errors import InputError

# Marks a folder as a build's, and lists the files that the next build may replace.
MARKER = ".pagador-site"
_WORK_PREFIX = ".pagador-work-"


def check_folder(folder: Path) -> None:
    """Refuse a folder that holds someone else's files."""
    try:
        if not folder.exists() or (folder / MARKER).is_file():
            return
        if not folder.is_dir():
            raise InputError(f"{folder} is a file. The site needs a folder.")
        if any(not entry.name.startswith(_WORK_PREFIX) for entry in folder.iterdir()):
            raise InputError(
                f"{folder} holds files that no build of Pagador wrote. Give a new or empty folder."
            )
    except OSError as error:
        raise InputError(f"Cannot use {folder}: {error.strerror}.") from None


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def publish(folder: Path, files: Mapping[str, bytes]) -> None:
    """Replace the last build. Files that were added beside it, such as a CNAME, stay."""
    check_folder(folder)
    files = {MARKER: "\n".join(sorted(files)).encode(), **files}
    try:
        previous = _previous_files(folder)
        _refuse_overwriting(folder, files.keys() - previous)
        folder.mkdir(parents=True, exist_ok=True)
        # Working inside the folder keeps every move on one file system, even for a mount point.
        with tempfile.TemporaryDirectory(prefix=_WORK_PREFIX, dir=folder) as work:
            new, old = Path(work, "new"), Path(work, "old")
            write_files(new, files)
            moves = []
            for name in (*files, *previous - files.keys()):
                moves += [(folder / name, old / name)] * (name in previous)
                moves += [(new / name, folder / name)] * (name in files)
            _move_all(moves)
    except OSError as error:
        raise InputError(f"Cannot write the site to {folder}: {error.strerror}.") from None
    for name in previous - files.keys():
        _remove_empty_parents(folder, name)
    for abandoned in folder.glob(f"{_WORK_PREFIX}*"):  # by a build that was killed
        shutil.rmtree(abandoned, ignore_errors=True)


def _previous_files(folder: Path) -> set[str]:
    marker = folder / MARKER
    if not marker.is_file():
        return set()
    listed = marker.read_text(encoding="utf-8", errors="replace").splitlines()
    root = folder.resolve()
    return {MARKER} | {
        name
        for name in listed
        if (folder / name).is_file() and (folder / name).parent.resolve().is_relative_to(root)
    }


def _refuse_overwriting(folder: Path, names: Collection[str]) -> None:
    for name in sorted(names):
        if (folder / name).exists():
            raise InputError(
                f"The site needs {folder / name}, which no build of Pagador wrote. Move it away."
            )


def _move_all(moves: list[tuple[Path, Path]]) -> None:
    """Make every move or, after any failure or interruption, undo those that were made."""
    with contextlib.ExitStack() as undo:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            source.replace(target)
            undo.callback(target.replace, source)
        undo.pop_all()


def _remove_empty_parents(folder: Path, name: str) -> None:
    with contextlib.suppress(OSError):
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()
