"""A chart as CSV: the form we write, and the forms that spreadsheets and other charts have."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, TypeAlias

from pagador.charts import notation
from pagador.charts.model import DECLARE_ROWS, PAIR_ROWS, UPCARDS, Chart
from pagador.charts.notation import AS_TOTAL, ROWS, parse_card, row_label
from pagador.errors import InputError
from pagador.spelling import fold, show
from pagador.textfile import MEGABYTE, read_text

LARGEST = MEGABYTE
MOST_CELLS = 20_000

_COLUMNS = tuple("A" if upcard == 1 else str(upcard) for upcard in UPCARDS)
_HEADER = ("Hand", *_COLUMNS)
_Rows: TypeAlias = dict[str, tuple[str, ...]]
_Record: TypeAlias = tuple[int, dict[int, str]]  # a line number, and its filled cells by column


class _Entry(NamedTuple):
    """A line below a header."""

    line: int
    section: str  # the kind of row last announced
    others: dict[int, str]  # the cells outside the upcards' columns, the label among them
    cells: tuple[str, ...]  # in the order of UPCARDS
    beyond: str  # the cell just past them


def chart_rows(chart: Chart) -> list[list[str]]:
    rows = ([row_label(row), *chart.rows[row]] for row in ROWS if row in chart.rows)
    return [list(_HEADER), *rows]


def read_chart(path: str | Path) -> Chart:
    text = read_text(Path(path), LARGEST)
    try:
        return Chart(_complete(_read_rows(list(_entries(_records(text))))))
    except InputError as error:
        separator = "," if str(error).startswith("line ") else ":"
        raise InputError(f"{path}{separator} {error}") from None


def _records(text: str) -> list[_Record]:
    """The file split at whichever separator gives it a header."""
    nearest: _Record = (0, {})
    for separator in ",;\t|":
        records = list(_split(text, separator)) if separator in text else []
        if any(_header(*record) for record in records):
            return records
        nearest = max(nearest, *records, (0, {}), key=lambda record: len(_upcards(record[1])))
    line, cells = nearest
    if len(seen := _upcards(cells)) > len(UPCARDS) / 2:
        lacking = [name for name, card in zip(_COLUMNS, UPCARDS, strict=True) if card not in seen]
        raise InputError(f"line {line}: the header has no column for {', '.join(lacking)}.")
    raise InputError(f"no line is a header with the ten upcards, such as {','.join(_HEADER)}.")


def _split(text: str, separator: str) -> Iterator[_Record]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    count = 0
    try:
        for record in reader:
            filled = {column: cell for column, cell in enumerate(record) if cell.strip()}
            if (count := count + len(filled)) > MOST_CELLS:
                raise InputError(f"it is over the limit of {MOST_CELLS:,} filled cells.")
            if filled:
                yield reader.line_num, {at: _clean(cell) for at, cell in filled.items()}
    except csv.Error as error:
        raise InputError(f"line {reader.line_num}: this is not CSV ({error}).") from None


def _clean(cell: str) -> str:
    """Spreadsheets keep a cell as text with 'this or ="this"."""
    return fold(cell[:200]).removeprefix('="').strip("'\"“”‘’ ")


def _upcards(cells: dict[int, str]) -> dict[int, int]:
    return {card: column for column, cell in cells.items() if (card := parse_card(cell))}


def _header(line: int, cells: dict[int, str]) -> tuple[int, ...] | None:
    """The column of each upcard, if this line names them all."""
    columns = _upcards(cells)
    if len(columns) < len(UPCARDS):
        return None
    for column, cell in cells.items():
        if (card := parse_card(cell)) and columns[card] != column:
            twin = show(cells[columns[card]])
            raise InputError(f"line {line}: columns {show(cell)} and {twin} are the same upcard.")
    return tuple(columns[upcard] for upcard in UPCARDS)


def _entries(records: list[_Record]) -> Iterator[_Entry]:
    columns: tuple[int, ...] = ()
    section = "H"
    for line, cells in records:
        header = _header(line, cells)
        if header and 0 in header and len(cells) == len(header) and _has_row_names(records):
            header = tuple(column + 1 for column in header)
        columns = header or columns
        cells = _rejoin(cells, columns)
        others = {column: cell for column, cell in cells.items() if column not in columns}
        plays = tuple(cells.get(column, "") for column in columns)
        # "Split" is a title when it stands alone, and otherwise a play or a legend.
        alone = header or len(cells) == 1
        titles = (cell for cell in cells.values() if alone or not notation.is_play(cell))
        section = next(filter(None, map(notation.parse_section, titles)), section)
        if columns and not header:
            yield _Entry(line, section, others, plays, cells.get(max(columns) + 1, ""))


def _has_row_names(records: list[_Record]) -> bool:
    """Whether the header leaves out the corner cell, so that it sits one column to the left."""
    return not any(notation.is_play(cells.get(0, "")) for _, cells in records if len(cells) > 10)


def _rejoin(cells: dict[int, str], columns: tuple[int, ...]) -> dict[int, str]:
    """A label such as A,7, typed without quotes, was split at its comma."""
    first = min(columns, default=0)
    label = f"{cells.get(first - 1)},{cells.get(first)}"
    if notation.is_play(cells.get(first, "")) or not notation.parse_rows(label, "H"):
        return cells
    shifted = {at - (at > first): cell for at, cell in cells.items() if at != first}
    return shifted | {first - 1: label}


def _label_column(entries: list[_Entry]) -> int | None:
    """The column that names most rows. Any other holds notes or row numbers."""
    named = Counter(
        column
        for entry in entries
        for column, cell in entry.others.items()
        if notation.parse_rows(cell, entry.section)
    )
    return max(named, key=lambda column: named[column], default=None)


def _read_rows(entries: list[_Entry]) -> _Rows:
    label_column = _label_column(entries)
    tells_ds = any(cell in ("ds", "d/s") for entry in entries for cell in entry.cells)
    rows: _Rows = {}
    first_seen: dict[str, int] = {}
    for entry in entries:
        label = "" if label_column is None else entry.others.get(label_column, "")
        for row in _rows_of(entry, label):
            cells = tuple(_cells(entry, row, tells_ds))
            first_line = first_seen.setdefault(row, entry.line)
            if rows.setdefault(row, cells) != cells:
                raise InputError(
                    f"line {entry.line}: {row_label(row)} was given other plays on line"
                    f" {first_line}."
                )
    return rows


def _rows_of(entry: _Entry, label: str) -> tuple[str, ...]:
    """No rows for a title, a legend or a note."""
    rows = notation.parse_rows(label, entry.section)
    plays = sum(map(notation.is_play, entry.cells))
    names_a_hand = bool(rows or notation.parse_rows(label, "H"))
    if names_a_hand and notation.is_surrender_list(entry.cells):
        raise InputError(
            f"line {entry.line}: {show(label)} has only its surrenders. Write them, as Rh, Rs or"
            " Rp, in the hand's one row with its other plays."
        )
    if not rows and (plays >= len(UPCARDS) / 2 or (plays and names_a_hand)):
        raise InputError(
            f"line {entry.line}: {show(label)} is not a hand. Write one such as Hard 16, Hard 5-8,"
            " Soft 18, Pair 8 or Declare A 6. (A spreadsheet may turn a bare 5-8 into a date.)"
        )
    if rows and notation.is_play(entry.beyond) and entry.beyond != label:
        raise InputError(f"line {entry.line}: {row_label(rows[0])} has more than ten plays.")
    if set(entry.cells) <= {"1", "11"}:
        return notation.declaration_rows(rows) or rows
    return rows


def _cells(entry: _Entry, row: str, tells_ds: bool) -> Iterator[str]:
    for column, text in zip(_COLUMNS, entry.cells, strict=True):
        try:
            yield notation.parse_cell(text, row, tells_ds)
        except InputError as error:
            where = f"line {entry.line}: {row_label(row)} against {column}"
            raise InputError(f"{where}: {error}") from None


def _complete(given: _Rows) -> _Rows:
    """Add the rows that charts leave out as obvious, and refuse any other gap."""
    rows = dict(given)
    hit, stand = ("H",) * len(UPCARDS), ("S",) * len(UPCARDS)
    rows.setdefault("H4", hit)
    rows.setdefault("S12", hit)
    for total in range(7, 4, -1):
        if rows.get(f"H{total + 1}") == hit:
            rows.setdefault(f"H{total}", hit)
    for kind, total in (("H", 18), ("H", 19), ("H", 20), ("S", 20)):
        if rows.get(f"{kind}{total - 1}") == stand:
            rows.setdefault(f"{kind}{total}", stand)

    needed = [row for row in ROWS if row[0] in "HS" and row not in ("H2", "H3")]
    if any(row in rows for row in PAIR_ROWS):
        needed += [row for row in PAIR_ROWS if row not in ("P5", "P10")]
    if any(row in rows for row in DECLARE_ROWS):
        needed += DECLARE_ROWS
    if missing := [row_label(row) for row in needed if row not in rows]:
        raise InputError(f"there is no row for {', '.join(missing)}.")

    for card, pair in enumerate(PAIR_ROWS, start=1):
        if pair in rows:
            both = zip(rows[pair], rows["S12" if card == 1 else f"H{2 * card}"], strict=True)
            rows[pair] = tuple(as_total if cell == AS_TOTAL else cell for cell, as_total in both)
    return {row: rows[row] for row in ROWS if row in rows}
