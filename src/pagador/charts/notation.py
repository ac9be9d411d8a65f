"""The names that charts give to their rows, upcards and plays: ours, and the usual others."""

import re

from pagador.charts.model import CELLS, DECLARE_ROWS, HARD_ROWS, PAIR_ROWS, SOFT_ROWS
from pagador.errors import InputError
from pagador.spelling import one_of, show

ROWS = (*HARD_ROWS, *SOFT_ROWS, *PAIR_ROWS, *DECLARE_ROWS)
TWENTY_ONE = ("H21", "S21")  # printed by many charts, though nothing is left to decide
AS_TOTAL = "N"  # in a pair row: do not split

# All that is parsed here has been through `spelling.fold`.
_CARDS = {str(card): card for card in range(2, 11)} | dict.fromkeys(("t", "j", "q", "k"), 10)
_CARDS |= {"a": 1, "11": 1, "1": 1, "ace": 1, "as": 1, "ten": 10}
_KINDS = {
    "H": re.compile(r"\b(?:hard|dur[ao]s?)(?![a-z])"),
    "S": re.compile(r"\b(?:soft|bland[ao]s?|suaves?)(?![a-z])"),
    "P": re.compile(r"\b(?:pairs?|par(?:es|ejas?)?|splits?|splitting)(?![a-z])"),
    "A": re.compile(r"\bdeclar(?:e|ar|ations?)(?![a-z])"),
}
_FILLER = re.compile(r"\b(?:of|de|totals?|totales|hands?|manos?|chart|table|tabla)\b")
_CARD = r"(10|11|[2-9atjqk])"
_TWO_CARDS = re.compile(rf"{_CARD}(?: ?[,./+-] ?| ?){_CARD}")
_AND_UP = re.compile(r">= ?(.+)|≥ ?(.+)|(.+?) ?(?:\+|or more|or higher|and up|o mas)")
_AND_DOWN = re.compile(r"<= ?(.+)|≤ ?(.+)|(.+?) ?(?:-|or less|or lower|and under|o menos)")
_RANGE = re.compile(r" ?- ?| to | a (?=\d)")

_PLAYS = {cell.lower(): cell for cell in CELLS} | {
    spelling: cell
    for cell, spellings in {
        "H": ("hit", "pedir"),
        "S": ("stand", "plantarse"),
        "D": ("d", "db", "dbl", "dd", "double", "doblar"),
        "P": ("sp", "split", "y", "abrir", "dividir", "separar"),
        "R": ("r", "su", "sr", "sur", "surrender", "rendirse"),
        AS_TOTAL: ("n",),
    }.items()
    for spelling in spellings
}
_BY_RULE = ("ph", "pd", "ps", "yn")


def row_label(row: str) -> str:
    number = int(row[1:])
    card = "A" if number == 1 else number
    labels = {"H": f"Hard {number}", "S": f"Soft {number}", "P": f"Pair {card}"}
    return labels.get(row[0], f"Declare A {card}")


def parse_card(text: str) -> int | None:
    return _CARDS.get(re.sub(r"^(?:vs\.?|dealer|up) ?|[.,]0+$", "", text))


def parse_section(title: str) -> str | None:
    """The kind of row that `Soft totals` announces. `Dealer hits soft 17` announces none."""
    kind, rest = _split_kind(title.partition("(")[0])
    return None if rest else kind


def _split_kind(text: str) -> tuple[str | None, str]:
    kind = next((kind for kind, words in _KINDS.items() if words.search(text)), None)
    rest = _FILLER.sub("", _KINDS[kind].sub("", text) if kind else text)
    return kind, " ".join(rest.split()).strip(":_ ")


def parse_rows(label: str, section: str) -> tuple[str, ...]:
    """The rows that a label covers, if it is one. A bare number is of the `section`'s kind."""
    kind, label = _split_kind(label)
    if len(label) > 30:
        return ()
    if lettered := re.fullmatch(r"([hsp]) ?([\datjqk].*)", label):
        kind, label = kind or lettered[1].upper(), lettered[2]
    rows = _span(label, kind or section)
    if kind == "A" or (section == "A" and not kind):
        return declaration_rows(rows)
    return rows if all(row[0] == (kind or row[0]) for row in rows) else ()


def declaration_rows(rows: tuple[str, ...]) -> tuple[str, ...]:
    """The rows that say how to declare these hands, if each is an ace and another card."""
    soft = ["S12" if row == "P1" else row for row in rows]
    if not all(row in SOFT_ROWS for row in soft):
        return ()
    return tuple(f"A{int(row[1:]) - 11}" for row in soft)


def _span(label: str, kind: str) -> tuple[str, ...]:
    if row := _row(label, kind):
        return (row,)
    for pattern, upwards in ((_AND_UP, True), (_AND_DOWN, False)):
        found = pattern.fullmatch(label)
        if found and (row := _row(found[found.lastindex or 0], kind)) and row[0] in "HS":
            return _between(row, "H21" if row[0] == "H" else "S21") if upwards else _below(row)
    for dash in _RANGE.finditer(label):
        first, last = _row(label[: dash.start()], kind), _row(label[dash.end() :], kind)
        if first and last and first[0] == last[0]:
            return _between(first, last)
    return ()


def _below(row: str) -> tuple[str, ...]:
    return _between("H4" if row[0] == "H" else "S12", row)


def _between(first: str, last: str) -> tuple[str, ...]:
    return tuple(f"{first[0]}{number}" for number in range(int(first[1:]), int(last[1:]) + 1))


def _row(label: str, kind: str) -> str | None:
    if cards := _TWO_CARDS.fullmatch(label):
        low, high = sorted(_CARDS[card] for card in cards.groups())
        if low == high:
            return f"P{low}"
        # 9-11 is a range of totals, not a nine and an ace.
        return f"S{high + 11}" if "a" in cards.groups() else None
    if kind == "P":
        card = _CARDS.get(label) or _CARDS.get(label.removesuffix("s").removesuffix("'"))
        return f"P{card}" if card else None
    row = kind + re.sub(r"^0|[.,]0+$", "", label)
    return row if kind in "HS" and row in ROWS + TWENTY_ONE else None


def is_play(text: str) -> bool:
    return _squeeze(text) in _PLAYS


def is_surrender_list(cells: tuple[str, ...]) -> bool:
    """Some charts put surrender in a table apart, and leave its other cells blank."""
    return "" in cells and {_PLAYS.get(_squeeze(cell)) for cell in cells if cell} == {"R"}


def parse_cell(text: str, row: str, tells_ds: bool) -> str:
    """One of `CELLS`, or AS_TOTAL. `tells_ds`: the chart has a Ds, so its plain D is Dh."""
    if not text:
        raise InputError("the cell is empty.")
    if _squeeze(text) in _BY_RULE:
        raise InputError(f"{show(text)} depends on the rules. Write P, or the play made instead.")
    cell = _PLAYS.get(_squeeze(text))
    # A plain D or R falls back on a hit, except where nobody can be sure that it was meant so.
    if cell == "D":
        if not tells_ds and row in ("S18", "S19", "S20", *_between("H12", "H20")):
            raise InputError(f"{show(text)} is ambiguous here. Write Ds (or else stand) or Dh.")
        cell = "Dh"
    elif cell == "R":
        if row in ("P1", "P8", *_between("H17", "H20"), *_between("S18", "S20")):
            fallback = "Rp (or else split)" if row[0] == "P" else "Rs (or else stand)"
            raise InputError(f"{show(text)} is ambiguous here. Write {fallback} or Rh.")
        cell = "Rh"
    takes = _cells_of(row)
    if cell not in takes and not (cell == AS_TOTAL and row[0] == "P"):
        raise InputError(f"{show(text)} is not a play of this row. It takes {one_of(takes)}.")
    return cell


def _cells_of(row: str) -> tuple[str, ...]:
    if row in TWENTY_ONE:
        return ("S",)
    if row == "P1":
        return tuple(CELLS)
    if row[0] == "A":
        return ("1", "11")
    return ("H", "S", "Dh", "Ds", "Rh", "Rs", *(("P", "Rp") if row[0] == "P" else ()))


def _squeeze(text: str) -> str:
    """D/H and D h are Dh."""
    return re.sub(r"(?<=[a-z])[ /](?=[a-z])|(?<=\d)[.,]0+$", "", text)
