"""The search index, made by Pagefind from the pages' main content."""

import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

from pagefind.service import get_executable

from pagador.errors import PagadorError
from pagador.site.output import write_files

FOLDER = "pagefind/"

# Pagefind also writes ready-made interfaces and a fallback language, which we do not use.
_UNUSED = ("-ui.", "-highlight.", "wasm.unknown.")


def search_index(files: Mapping[str, bytes]) -> dict[str, bytes]:
    program = get_executable()
    if program is None:
        raise PagadorError("The search index needs Pagefind: install pagefind[bin].")
    with tempfile.TemporaryDirectory(prefix="pagador-") as work:
        write_files(Path(work), {name: files[name] for name in files if name.endswith(".html")})
        # Run from there, so that no pagefind.yml of the user's folder is read.
        run = subprocess.run([program, "--site", "."], cwd=work, capture_output=True, check=False)
        if run.returncode:
            raise PagadorError(f"Pagefind failed: {run.stderr.decode(errors='replace').strip()}")
        return {
            file.relative_to(work).as_posix(): file.read_bytes()
            for file in sorted(Path(work, FOLDER).rglob("*"))
            if file.is_file() and not any(part in file.name for part in _UNUSED)
        }
