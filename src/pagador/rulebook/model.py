"""A rulebook: a value for every rule line, and how each value is known."""

import datetime
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import Literal, TypeAlias

from pydantic import BaseModel, ConfigDict

from pagador.errors import InputError
from pagador.rules import LineValue, Rules

# "set" is no standing that a file may claim: it marks a what-if, such as a `--set` value.
Standing: TypeAlias = Literal["stated", "reported", "silent", "unread", "set"]

# What a clause can be about besides a rule line: things that change no number.
Topic: TypeAlias = Literal[
    "card_values",
    "bets_close",
    "bet_fixed",
    "deal_order",
    "personal_decisions",
    "hit_or_stand",
    "bust_loses",
    "dealer_draws",
    "no_draw_when_all_bust",
    "win_pays",
    "tie_pushes",
]


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Document(_Frozen):
    id: str
    title: str
    issuer: str
    date: datetime.date | None = None
    address: str | None = None
    read_on: datetime.date | None = None
    note: str | None = None


class Clause(_Frozen):
    """A passage of a document, held as a locator (starts, ends, digest) or as a whole quote."""

    id: str
    document: str
    section: str | None = None
    summary: str
    topics: tuple[Topic, ...] = ()
    starts: str | None = None
    ends: str | None = None
    digest: str | None = None
    quote: str | None = None


class Line(_Frozen):
    value: LineValue
    standing: Standing
    clauses: tuple[str, ...] = ()
    source: str | None = None  # the document of whoever reported the value or found the silence
    readings: tuple[LineValue, ...] = ()
    caveat: str | None = None


class Published(_Frozen):
    """A house edge that someone else printed, to show beside ours."""

    house_edge: Fraction
    source: str


class Basis(_Frozen):
    """What an answer rests on: a rule line or a topic, and how the rulebook knows it."""

    name: str
    standing: Standing
    clauses: tuple[Clause, ...] = ()
    source: Document | None = None
    caveat: str | None = None

    @property
    def assumed(self) -> bool:
        return self.standing in ("silent", "unread")


class Rulebook(_Frozen):
    id: str
    name: str
    note: str | None = None
    priced: bool = True
    published: Published | None = None
    documents: Mapping[str, Document]
    clauses: Mapping[str, Clause]
    lines: Mapping[str, Line]  # every line, in the order of `Rules`

    @cached_property
    def rules(self) -> Rules:
        return Rules.model_validate({name: line.value for name, line in self.lines.items()})

    def priced_rules(self) -> Rules:
        """The rules, for a figure. A rulebook may say that too little is known for one."""
        if not self.priced:
            raise InputError(f"{self.id} is not priced: too little is known of its rules.")
        return self.rules

    def basis(self, name: str) -> Basis:
        """How a rule line or a topic is known. A topic that no clause covers is unread."""
        if line := self.lines.get(name):
            return Basis(
                name=name,
                standing=line.standing,
                clauses=tuple(self.clauses[clause] for clause in line.clauses),
                source=self.documents[line.source] if line.source else None,
                caveat=line.caveat,
            )
        clauses = tuple(clause for clause in self.clauses.values() if name in clause.topics)
        return Basis(name=name, standing="stated" if clauses else "unread", clauses=clauses)
