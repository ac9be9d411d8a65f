from pathlib import Path

import pytest

import pagador
from tests.citations.documents import rulebook_text


@pytest.fixture(autouse=True)
def _desk(tmp_path, monkeypatch):
    """An editor's folder: isla.toml, and an empty sources/."""
    monkeypatch.chdir(tmp_path)
    Path("sources").mkdir()
    Path("isla.toml").write_text(rulebook_text(), encoding="utf-8")


@pytest.fixture
def save():
    def write(name, content):
        data = content.encode() if isinstance(content, str) else content
        Path("sources", name).write_bytes(data)

    return write


@pytest.fixture
def statuses():
    return lambda: [finding.status for finding in pagador.check("isla.toml").clauses.values()]
