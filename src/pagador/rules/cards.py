"""Playing cards, and reading them as people type them."""

import re
import reprlib
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from pagador.errors import InputError
from pagador.phrases import phrase

ANY_TEN = "T"  # a card worth ten, when it is not known or does not matter which
_VALUES = {"A": 1} | {str(pips): pips for pips in range(2, 11)} | dict.fromkeys("JQKT", 10)
_SUITS = ("♠", "♥", "♦", "♣")


def _spellings(names: dict[str, str]) -> dict[str, str]:
    return {word: key for key, words in names.items() for word in (key.lower(), *words.split())}


_RANK_NAMES = _spellings(
    {
        "A": "1 as ace",
        "2": "dos two",
        "3": "tres three",
        "4": "cuatro four",
        "5": "cinco five",
        "6": "seis six",
        "7": "siete seven",
        "8": "ocho eight",
        "9": "nueve nine",
        "10": "diez ten",
        "J": "jota sota jack",
        "Q": "reina dama queen",
        "K": "rey king",
        ANY_TEN: "",
    }
)
_SUIT_NAMES = _spellings(
    {
        "♠": "♤ s spades picas pique piques",
        "♥": "♡ h hearts corazones corazón corazon",
        "♦": "♢ d diamonds diamantes diamante",
        "♣": "♧ c clubs tréboles treboles trébol trebol",
    }
)
# "A ♠", "A♠K♥" and "as de picas" all come out as one match for each card.
_SIGNS = "♠-♧"
_TYPED_CARD = re.compile(
    rf"(?P<rank>[^\s,;{_SIGNS}]+|[{_SIGNS}])"
    rf"(?:\s*(?P<sign>[{_SIGNS}])|\s+(?:de|of)\s+(?P<suit>[^\s,;]+))?",
    re.IGNORECASE,
)
_JOINED = r"(?<=\S) ?[-–/+] ?(?=\w)"
_GLUED = r"(?:10|11|[2-9atjqk])[shdc]?"


@dataclass(frozen=True, slots=True)
class Card:
    rank: str  # A, 2 to 10, J, Q, K, or T for any card worth ten
    suit: str | None = None
    value: int = field(init=False, repr=False, compare=False)  # an ace is 1

    def __post_init__(self) -> None:
        if self.rank not in _VALUES or self.suit not in (None, *_SUITS):
            raise InputError(f"There is no card of rank {self.rank!r} and suit {self.suit!r}.")
        object.__setattr__(self, "value", _VALUES[self.rank])

    def __str__(self) -> str:
        return self.rank + (self.suit or "")


DECK = tuple(Card(rank, suit) for rank in _VALUES if rank != ANY_TEN for suit in _SUITS)


def parse_hand(cards: str | int | Iterable[Card | str | int], lang: str = "en") -> list[Card]:
    """One hand or an upcard, which may also be written as charts do: `A7`, `3-3`, `11` for an ace.

    A whole round is not read so: there `11` or `56` is likelier a total or a slip than a card.
    """
    items = cards if isinstance(cards, Iterable) and not isinstance(cards, str) else [cards]
    text = re.sub(_JOINED, " ", " ".join(map(_as_text, items)))
    return parse_cards(re.sub(r"[^\s,;]+", _apart, text), lang)


def _apart(typed: re.Match[str]) -> str:
    """`A7` is `A 7`. A 1 is never glued to another card, since `16` is a total."""
    word = typed[0].lower()
    if word in _RANK_NAMES or not re.fullmatch(f"(?:{_GLUED})+", word):
        return typed[0]
    return " ".join(re.findall(_GLUED, word)).replace("11", "A")


def parse_cards(cards: str | Iterable[Card | str | int], lang: str = "en") -> list[Card]:
    """Cards from text such as `A♠, 10 k as`, or from a list of cards, names or values."""
    if not isinstance(cards, str):
        if not isinstance(cards, Iterable):
            raise InputError(f"Cards are given as text or as a list, not as {cards!r}.")
        cards = " ".join(map(_as_text, cards))
    return list(_read_cards(cards, lang))


@lru_cache(maxsize=1024)  # the lessons deal the same cards under every rulebook
def _read_cards(cards: str, lang: str) -> tuple[Card, ...]:
    # Phones follow a suit's sign with a selector that draws it as an emoji.
    text = re.sub("[\ufe0e\ufe0f]", "", unicodedata.normalize("NFKC", cards))
    typed_cards = enumerate(_TYPED_CARD.finditer(text), 1)
    return tuple(_read_card(typed, place, lang) for place, typed in typed_cards)


def _as_text(card: Card | str | int) -> str:
    """The number 10 is a value, which sixteen cards of a deck have, rather than a rank."""
    return ANY_TEN if card == 10 else str(card)


def _read_card(typed: re.Match[str], place: int, lang: str) -> Card:
    rank, suit = typed["rank"].lower(), (typed["sign"] or typed["suit"] or "").lower()
    if not suit and rank not in _RANK_NAMES:  # "as" is an ace, but "ks" is the king of spades
        rank, suit = rank[:-1], rank[-1]
    if rank not in _RANK_NAMES or (suit and suit not in _SUIT_NAMES):
        shown = reprlib.repr(typed[0])
        raise InputError(phrase(lang, "card", "unreadable", place=place, typed=shown))
    if suit and _RANK_NAMES[rank] == ANY_TEN:
        return Card("10", _SUIT_NAMES[suit])
    return Card(_RANK_NAMES[rank], _SUIT_NAMES.get(suit))
