from pathlib import Path

import pytest

from pagador.errors import InputError, PagadorError
from pagador.site.links import check_links, make_relative
from pagador.site.output import MARKER, publish

FIRST = {"index.html": b"one", "old/page/index.html": b"gone next time"}
SECOND = {"index.html": b"two", "new/index.html": b"new"}


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and file.name != MARKER)
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def test_a_build_replaces_the_last_one_and_keeps_what_was_added(tmp_path):
    publish(tmp_path, FIRST)
    (tmp_path / "CNAME").write_bytes(b"mine")
    publish(tmp_path, SECOND)
    assert contents(tmp_path) == SECOND | {"CNAME": b"mine"}
    assert not (tmp_path / "old").exists()


def test_someone_elses_folder_is_refused(tmp_path, cli):
    (tmp_path / "thesis.txt").write_bytes(b"years of work")
    run = cli("build", "--out", tmp_path)
    assert run.status == 2
    assert "new or empty folder" in run.err
    assert contents(tmp_path) == {"thesis.txt": b"years of work"}


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="is a file"):
        publish(tmp_path / "file", FIRST)
    with pytest.raises(InputError, match="Cannot write"):
        publish(tmp_path / "file" / "below", FIRST)


def test_an_added_file_is_never_overwritten(tmp_path):
    publish(tmp_path, FIRST)
    (tmp_path / "new").mkdir()
    (tmp_path / "new/index.html").write_bytes(b"mine")
    with pytest.raises(InputError, match="Move it away"):
        publish(tmp_path, SECOND)
    assert contents(tmp_path) == FIRST | {"new/index.html": b"mine"}


def test_a_damaged_marker_removes_nothing_outside_the_folder(tmp_path):
    (tmp_path / "neighbour").touch()
    publish(tmp_path / "site", FIRST)
    with (tmp_path / "site" / MARKER).open("a") as marker:
        marker.write(f"\n../neighbour\n{tmp_path / 'neighbour'}\n")
    publish(tmp_path / "site", SECOND)
    assert (tmp_path / "neighbour").exists()


@pytest.mark.parametrize("failing_move", range(6))
@pytest.mark.parametrize("failure", [OSError(28, "No space left"), KeyboardInterrupt()])
def test_a_failure_at_any_move_leaves_the_last_build(tmp_path, monkeypatch, failing_move, failure):
    publish(tmp_path, FIRST)
    marker = (tmp_path / MARKER).read_bytes()
    replace, moves = Path.replace, iter(range(99))

    def unreliable(source, target):
        if next(moves) == failing_move:
            raise failure
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", unreliable)
    with pytest.raises((InputError, KeyboardInterrupt)):
        publish(tmp_path, SECOND)
    assert contents(tmp_path) == FIRST
    assert (tmp_path / MARKER).read_bytes() == marker


@pytest.mark.parametrize(
    ("address", "link", "relative"),
    [
        ("", "/", "./"),
        ("", "/a/#b", "./a/#b"),
        ("a/b/", "/static/x.css", "../../static/x.css"),
        ("a/", "#b", "#b"),
        ("a/", "https://example.org/", "https://example.org/"),
    ],
)
def test_links_become_relative(address, link, relative):
    assert make_relative(f'<a href="{link}">', address) == f'<a href="{relative}">'


def test_every_broken_link_is_named():
    home = b"""<a href="./a/#here"> <a href="./a/#there"> <a href="./b/"> <img src="../x.png">
        <a href="./a/?q=1#decks=6"> <a href="tel:141"> <p id="twice"> <p id="twice">"""
    with pytest.raises(PagadorError) as failure:
        check_links({"index.html": home, "a/index.html": b'<p id="here"> <a href="../">'})
    assert str(failure.value).splitlines()[1:] == [
        "  index.html: the id twice is repeated",
        "  index.html: ./a/#there names no anchor",
        "  index.html: ./b/ leads nowhere",
        "  index.html: ../x.png leads nowhere",
    ]
