"""The data files that the tools' scripts fetch. They hold no language's words."""

from collections.abc import Iterator
from math import lcm
from typing import Any

from pagador.answers.outcomes import round_outcomes
from pagador.rulebook.model import Rulebook
from pagador.site.context import Site
from pagador.site.page import File
from pagador.site.tools.cells import drill_cells
from pagador.site.tools.game import table_file
from pagador.site.tools.grid import packed_grid
from pagador.site.tools.showcase import bonus_hands
from pagador.site.tools.starts import rulebook_starts, start_from_nothing
from pagador.site.tools.values import packed_values

# By kind. Only the grid is shared; every other kind has a file for each rulebook.
ADDRESSES = {
    "game": "datos/game/{id}.json",
    "values": "datos/values/{id}.json",
    "cells": "datos/cells/{id}.json",
    "outcomes": "datos/outcomes/{id}.json",
    "start": "datos/start/{id}.json",
    "grid": "datos/grid.json",
}


def data_files(site: Site) -> Iterator[File]:
    grid = site.stored(packed_grid, progress=site.progress("Pricing the calculator's grid"))
    yield File.data(ADDRESSES["grid"], grid | {"nothing": start_from_nothing()})
    report = site.progress("Pricing the tools' tables")
    # The lessons, in the other process, need some of the same figures and start from the first.
    ranges, steps = [], len(site.taught) + 1
    for name, rulebook in reversed(site.taught.items()):
        for kind, data in _own_data(site, rulebook).items():
            yield File.data(ADDRESSES[kind].format(id=name), data)
        ranges.append((rulebook, site.edge_range(rulebook)))
        report(len(ranges), steps)
    for (rulebook, _), start in zip(ranges, rulebook_starts(ranges), strict=True):
        yield File.data(ADDRESSES["start"].format(id=rulebook.id), start)
    report(steps, steps)


def _own_data(site: Site, rulebook: Rulebook) -> dict[str, Any]:
    rules = rulebook.rules
    chart = site.chart(rulebook)
    return {
        "game": site.stored(table_file, rules, chart)
        | {"bonusHands": site.stored(bonus_hands, rules)},
        "values": site.stored(packed_values, rules),
        "cells": site.stored(drill_cells, rules, chart),
        "outcomes": _outcomes(site, rulebook),
    }


def _outcomes(site: Site, rulebook: Rulebook) -> dict[str, Any]:
    chances = site.stored(round_outcomes, rulebook).chances
    steps = lcm(*(net.denominator for net in chances))
    return {
        "steps": steps,
        "chances": [(int(net * steps), chance) for net, chance in chances.items()],
    }
