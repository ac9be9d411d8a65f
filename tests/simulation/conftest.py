import pytest

import pagador
from pagador.simulation import chunks


@pytest.fixture
def standard():
    return pagador.load("standard")


@pytest.fixture
def chunk_rounds(monkeypatch):
    """Small chunks, so that a short run has many."""
    monkeypatch.setattr(chunks, "CHUNK_ROUNDS", 50_000)
    return chunks.CHUNK_ROUNDS
