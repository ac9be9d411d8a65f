"""The examples in the README and the manual, run as a reader would run them.

A page's blocks run in order, in one empty folder. A `console` block's output must appear in the
real one, `...` standing for anything; a `pycon` block is a doctest; a block marked `file=NAME` is
saved under that name.
"""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page):
    return [token for token in MarkdownIt().parse(page.read_text("utf-8")) if token.type == "fence"]


def run_console(text, cli):
    for example in re.split(r"^\$ ", text.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        command, _, expected = example.partition("\n")
        program, *arguments = shlex.split(command, comments=True)
        assert program == "pagador", command
        saved = arguments.pop() if arguments[-2:-1] == [">"] else None
        run = cli(*arguments[: -1 if saved else None])
        if saved:
            Path(saved).write_text(run.out, "utf-8")
        assert run.status == 0 or expected.strip(), f"{command}\n{run.err}"
        printed, position = " ".join((run.out + run.err).split()), 0
        for piece in re.split(r"\.\.\.|\n", expected):
            position = printed.find(" ".join(piece.split()), position)
            assert position >= 0, (
                f"{command}\nshould print {piece!r}, and printed:\n{run.out}{run.err}"
            )


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if {"console", "pycon"} & {block.info for block in blocks(page)}],
    ids=lambda page: page.name,
)
def test_examples(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in blocks(page):
        if named := re.search(r"file=(\S+)", block.info):
            Path(named[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(named[1]).write_text(block.content, "utf-8")
        elif block.info == "console":
            run_console(block.content, cli)
        elif block.info == "pycon":
            test = doctest.DocTestParser().get_doctest(block.content, names, page.name, None, 0)
            flags, failures = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE, []
            doctest.DocTestRunner(optionflags=flags).run(
                test, out=failures.append, clear_globs=False
            )
            assert not failures, "".join(failures)
            names = test.globs


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(
        r"\]\((?!https?:|/)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")
    ):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
