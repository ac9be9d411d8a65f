"""`pagador chart`"""

from itertools import groupby

from rich.text import Text

import pagador
from pagador.cli.figures import grounds_json, percent, say_grounds
from pagador.cli.options import (
    RulebookArgument,
    SetOption,
    TableFormat,
    TableFormatOption,
    open_rulebook,
)
from pagador.cli.output import print_csv, print_json, print_table, say

_CELLS = {
    "H": ("hit", "none"),
    "S": ("stand", "black on yellow"),
    "Dh": ("double, or else hit", "black on green"),
    "Ds": ("double, or else stand", "black on green"),
    "P": ("split", "black on cyan"),
    "Rh": ("surrender, or else hit", "white on red"),
    "Rs": ("surrender, or else stand", "white on red"),
    "Rp": ("surrender, or else split", "white on red"),
    "1": ("declare the ace as 1", "none"),
    "11": ("declare it as 11", "white on magenta"),
}


def command(
    rulebook: RulebookArgument,
    settings: SetOption = None,
    output: TableFormatOption = TableFormat.TEXT,
) -> None:
    """The best strategy chart. Its CSV is what `edge --chart` reads."""
    from pagador.charts.csv import chart_rows
    from pagador.charts.model import UPCARDS

    book = open_rulebook(rulebook, settings)
    edge, chart = pagador.analyze(book).house_edge, pagador.chart(book)
    header, *rows = chart_rows(chart)
    if output == TableFormat.CSV:
        print_csv([header, *rows])
        return
    if output == TableFormat.JSON:
        table = {"upcards": UPCARDS, "rows": chart.rows}
        print_json({"house_edge": edge, **table, **grounds_json(book)})
        return

    say(f"{book.name}: house edge {percent(edge)} with this chart", "bold")
    for _, section in groupby(rows, key=lambda row: row[0].split()[0]):
        say()
        cells = [[Text(label), *map(_coloured, plays)] for label, *plays in section]
        print_table([" " * 12, *(f"{name:2}" for name in header[1:])], cells, "<" * len(header))
    used = {cell for _, *plays in rows for cell in plays}
    say(
        "\n"
        + "; ".join(f"{cell} {text}" for cell, (text, _) in _CELLS.items() if cell in used)
        + "."
    )
    say("A pair row gives the first play of a dealt pair. A split pair is resplit when allowed.")
    if chart.declares:
        say("Once declared, a hand follows the hard rows. A,A is declared as 2 or 12.")
    say_grounds(book)


def _coloured(cell: str) -> Text:
    return Text(f"{cell:2}", _CELLS[cell][1])
