"""Imports run one way, and a command loads only what it needs."""

import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import pagador
from pagador.cli.main import app
from tests.imports import MODULES, imports, imports_of

# Each folder or top-level module may import those on earlier lines. "pagador" is the package
# itself, whose public names lead to every part.
LAYERS = [
    {"errors", "spelling", "salvage", "english", "cache"},
    {"phrases", "textfile", "jit", "machine"},
    {"rules"},
    {"rulebook", "compiled"},
    {"citations", "referee", "charts"},
    {"exact"},
    {"answers"},
    {"simulation"},
    {"counting"},
    {"site", "laboratory"},
    {"pagador"},
    {"cli"},
    {"__main__"},
]
LAYER = {part: depth for depth, parts in enumerate(LAYERS) for part in parts}
# The witnesses check each other, so they share no logic.
KEPT_APART = {
    "referee": {"compiled"},
    "exact": {"rulebook", "referee", "citations"},
    "simulation": {"referee", "exact"},
}


def part_of(module):
    return module.removeprefix("pagador.").split(".")[0]


def test_every_folder_has_its_layer():
    assert set(map(part_of, MODULES)) == set(LAYER)


@pytest.mark.parametrize("part", sorted(LAYER))
def test_imports_run_one_way(part):
    below = {other for other in LAYER if LAYER[other] < LAYER[part]}
    allowed = below - KEPT_APART.get(part, set()) | {part}
    assert not [
        f"{module} imports {imported}"
        for module in MODULES
        if part_of(module) == part
        for imported in imports_of(module)
        if part_of(imported) not in allowed
    ]


@pytest.mark.parametrize(
    ("code", "seen"),
    [
        ("from pagador import exact", "pagador.exact"),
        ("from pagador.site.build import build", "pagador.site.build"),
        ("import os, pagador.site.build as builder", "pagador.site.build"),
        ("from ..site import build", "pagador.site.build"),
        ("from .. import site", "pagador.site"),
        ("from . import cards", "pagador.rules.cards"),
        ("def late():\n    from pagador.site import *", "pagador.site"),
        ("importlib.import_module('pagador.site')", "pagador.site"),
        ("import_module('.site', 'pagador')", "pagador.site"),
        ("import_module(name='..site', package=__package__)", "pagador.site"),
        ("__import__('pagador.site')", "pagador.site"),
        ("import_module(f'pagador.{part}')", "pagador"),
        ("from pagador import analyze", "pagador"),
        ("import pagador", "pagador"),
    ],
)
def test_every_form_of_import_is_seen(code, seen):
    assert imports(code, "pagador.rules") == {seen}


def loaded_by(*arguments):
    command = [sys.executable, "-X", "importtime", *arguments]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    loaded = {line.rpartition("|")[2].strip() for line in lines}
    assert "typer" in loaded
    return loaded


@pytest.mark.parametrize(
    "arguments",
    [["check"], ["replay", "standard", "--bet", "5", "--cards", "A 9 K 8"]],
    ids=lambda arguments: arguments[0],
)
def test_light_commands_do_not_load_numba(arguments):
    assert "numba" not in loaded_by("-m", "pagador", *arguments)


EVERY_HELP = """
import runpy, sys
from pagador.cli.main import program
for words in [[], *([command.name] for command in program().registered_commands)]:
    sys.argv = ["pagador", *words, "--help"]
    try:
        runpy.run_module("pagador", run_name="__main__")
    except SystemExit as stopped:
        assert not stopped.code, words
"""


def test_no_help_loads_numpy_or_pydantic():
    assert not loaded_by("-c", EVERY_HELP) & {"numpy", "numba", "pydantic"}


def test_every_public_name_exists():
    assert all(callable(getattr(pagador, name)) for name in pagador.__all__)


def test_another_program_can_embed_the_commands_as_it_could_in_the_first_release():
    run = CliRunner().invoke(app, ["edge", "cordoba", "--format", "json"])
    assert json.loads(run.stdout)["house_edge"] == pytest.approx(0.02084, abs=1e-6)
