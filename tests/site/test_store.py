import time

import pytest

import pagador
from pagador.cache import KEPT_SECONDS, cache_folder
from pagador.site import store
from pagador.site.store import stored, stored_each


@pytest.fixture
def count_decks(tmp_path, monkeypatch):
    """A function to store, in an empty cache, that remembers how often it ran."""
    monkeypatch.setenv("PAGADOR_CACHE", str(tmp_path))

    def count_decks(rulebook, progress=None):
        count_decks.runs += 1
        return {"decks": rulebook.rules.decks}

    count_decks.runs = 0
    return count_decks


def test_a_result_is_computed_once_whatever_the_wording(count_decks):
    rulebook = pagador.load("standard")
    reworded = rulebook.model_copy(update={"note": "Otra nota."})
    assert stored(count_decks, rulebook) == stored(count_decks, reworded, progress=print)
    assert count_decks.runs == 1


def test_of_many_items_only_the_new_ones_are_computed(count_decks):
    given = []

    def count_each(rulebooks):
        given.append([it.rules.decks for it in rulebooks])
        return [count_decks(it) for it in rulebooks]

    one, two, four = (pagador.load("standard", decks=decks) for decks in (1, 2, 4))
    stored_each(count_each, [two])
    for _ in range(2):
        results = stored_each(count_each, [one, two, four, one])
        assert [it["decks"] for it in results] == [1, 2, 4, 1]
    assert given == [[2], [1, 4]]


def test_a_result_is_kept_for_as_long_as_it_is_used(count_decks, monkeypatch):
    start, runs = time.time(), []
    for waited in (0, 0.9, 1.8, 2.9):
        monkeypatch.setattr(time, "time", lambda waited=waited: start + waited * KEPT_SECONDS)
        stored(count_decks, pagador.load("standard"))
        runs.append(count_decks.runs)
    assert runs == [1, 1, 1, 2]


def test_other_rules_are_another_result(count_decks):
    assert stored(count_decks, pagador.load("standard", decks=2)) == {"decks": 2}
    assert stored(count_decks, pagador.load("standard", decks=3)) == {"decks": 3}


def test_other_readings_are_another_result(count_decks):
    rulebook = pagador.load("entre-rios")
    decks = rulebook.lines["decks"].model_copy(update={"readings": (1,)})
    stored(count_decks, rulebook)
    stored(count_decks, rulebook.model_copy(update={"lines": {**rulebook.lines, "decks": decks}}))
    assert count_decks.runs == 2


def test_other_engine_code_is_another_result(count_decks, monkeypatch):
    stored(count_decks, pagador.load("standard"))
    monkeypatch.setattr(store, "code_digest", lambda *packages: "edited")
    stored(count_decks, pagador.load("standard"))
    assert count_decks.runs == 2


@pytest.mark.parametrize(
    "damage",
    [lambda it: b"", lambda it: it[: len(it) // 2], lambda it: it.replace(b"K\x08s", b"K\x07s")],
    ids=["emptied", "cut short", "one figure changed"],
)
def test_a_corrupt_result_is_computed_again(count_decks, tmp_path, damage):
    rulebook = pagador.load("standard")
    stored(count_decks, rulebook)
    store._opened(cache_folder("results", store._VERSION)).close()  # as when a build ends
    store._opened.cache_clear()
    [file] = (it for it in tmp_path.rglob("*") if it.is_file())
    file.write_bytes(damage(file.read_bytes()))
    assert stored(count_decks, rulebook) == stored(count_decks, rulebook) == {"decks": 8}
    assert count_decks.runs == 2


def test_a_cache_that_cannot_be_used_does_not_cost_the_result(count_decks, tmp_path):
    (tmp_path / "results").touch()
    assert stored(count_decks, pagador.load("standard")) == {"decks": 8}


def test_an_argument_that_cannot_be_keyed_is_refused(count_decks):
    with pytest.raises(TypeError, match="cannot be keyed"):
        stored(count_decks, object())
