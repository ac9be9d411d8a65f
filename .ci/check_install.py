"""Install the wheel, and then the Git repository, each in a clean environment, and use them."""

import json
import os
import re
import stat
import subprocess
import sys
import tempfile
import threading
import urllib.request
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def run(*command: str | Path, folder: Path) -> str:
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def make_read_only(folder: Path) -> None:
    for path in [folder, *folder.rglob("*")]:
        if not path.is_symlink():
            path.chmod(path.stat().st_mode & ~(stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH))


def listing(folder: Path) -> dict[Path, int]:
    return {path: path.lstat().st_mtime_ns for path in folder.rglob("*")}


def served_home_page(pagador: Path, folder: Path) -> str:
    command = [str(pagador), "serve", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=folder, text=True, **pipes) as server:
        patience = threading.Timer(600, server.kill)
        patience.start()
        try:
            for line in server.stdout:
                if address := re.search(r"http://127\.0\.0\.1:\d+/", line):
                    with urllib.request.urlopen(address[0], timeout=30) as page:
                        return page.read().decode()
            sys.exit("serve ended without giving an address")
        finally:
            patience.cancel()
            server.terminate()


def check(requirement: str, folder: Path) -> None:
    environment = folder / "environment"
    venv.create(environment, with_pip=True)
    pagador = environment / "bin/pagador"
    run(environment / "bin/pip", "install", "--quiet", requirement, folder=folder)
    make_read_only(environment)
    before = listing(environment)

    edge = json.loads(run(pagador, "edge", "cordoba", "--format", "json", folder=folder))
    assert round(edge["house_edge"], 5) == 0.02084, edge
    run(pagador, "build", "--out", "site", folder=folder)
    assert "2,08" in (folder / "site/index.html").read_text(encoding="utf-8")
    assert "2,08" in served_home_page(pagador, folder)
    # Root may write anywhere, so permissions alone prove nothing.
    assert listing(environment) == before, "the program wrote inside its own installation"
    print(f"installed, and edge, build and serve work: {requirement}")


with tempfile.TemporaryDirectory() as name:
    scratch = Path(name)
    os.environ["PAGADOR_CACHE"] = str(scratch / "cache")
    venv.create(scratch / "builder", with_pip=True)
    run(scratch / "builder/bin/pip", "wheel", "--quiet", "--no-deps", ROOT, folder=scratch)
    for requirement in (str(next(scratch.glob("*.whl"))), f"git+{ROOT.as_uri()}"):
        check(requirement, Path(tempfile.mkdtemp(dir=scratch)))
