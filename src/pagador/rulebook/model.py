"""A rulebook: a value for every rule line, and how each value is known."""

import datetime
import re
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Literal, Self, TypeAlias, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, InstanceOf

from pagador.errors import InputError
from pagador.rulebook.fields import (
    Address,
    Country,
    Currency,
    Date,
    Digest,
    Flag,
    Id,
    Keyword,
    Language,
    Listed,
    Percent,
    Sha256,
    Text,
    as_list,
)
from pagador.rulebook.wording import Worded
from pagador.rules.model import PRICE_LINES, REGISTRY, LineValue, Rules
from pagador.rules.prizes import Bonus, SideBet
from pagador.spelling import key, show

# "defined" is for a game that belongs to no authority: its rulebook is its definition.
# "set" is no standing that a file may claim: it marks a what-if, such as a `--set` value.
Standing: TypeAlias = Literal[
    "stated", "permitted", "reported", "silent", "unread", "defined", "set"
]
FILE_STANDINGS = tuple(standing for standing in get_args(Standing) if standing != "set")
ASSUMED_STANDINGS = ("silent", "unread")
CITED_STANDINGS = ("stated", "permitted")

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
Topics: TypeAlias = Annotated[tuple[Annotated[Topic, Keyword], ...], Listed]
Ids: TypeAlias = Annotated[tuple[Id, ...], Listed]

# What a rule that we cannot model may change: the house edge, or the verdict on one round.
Affected: TypeAlias = Literal["edge", "round"]


def _affected(written: object) -> list[str]:
    words = {word for it in as_list(written) for word in key(str(it)).replace(",", "_").split("_")}
    return sorted(get_args(Affected) if words == {"both"} else words - {"", "and"})


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Document(Worded):
    """A text that clauses are cited from, or the work of whoever reported on one."""

    id: Id
    title: Text
    issuer: Text
    date: Date | None = None
    address: Address | None = None
    copy_address: Address | None = Field(None, alias="copy")  # of a copy that never changes
    sha256: Sha256 | None = None  # of that copy
    language: Language | None = None
    read_on: Date | None = None
    note: Text | None = None
    found_silent: Topics = ()
    scope: Ids = ()  # what was read to find those silences


_NAMED_SECTION = re.compile(r"§|(?![IVXLCivxlc]+\b)[^\W\d_]{3,}\.? [\dIVXLC]")


class Clause(Worded):
    """A passage of a document, held as a locator (starts, ends, digest) or as a whole quote."""

    id: Id
    document: Id
    section: Text | None = None
    summary: Text
    topics: Topics = ()
    starts: Text | None = None
    ends: Text | None = None
    digest: Digest | None = None
    quote: Text | None = None

    @property
    def section_names_itself(self) -> bool:
        """Whether it starts as "Annex I" or "Art. 3" does, and so needs no "section" before it."""
        return bool(_NAMED_SECTION.match(self.section or ""))


class Scope(_Frozen):
    """A stretch of a document that was read whole, with a digest of each of its sentences."""

    id: Id
    document: Id
    section: Text | None = None
    starts: Text
    ends: Text
    sentences: Annotated[tuple[Digest, ...], Field(min_length=1), Listed]


class Unmodelled(Worded):
    """A rule of the law that no line, bonus or side bet can express."""

    id: Id
    summary: Text
    clauses: Annotated[tuple[Id, ...], Field(min_length=1), Listed]
    affects: Annotated[tuple[Affected, ...], Field(min_length=1), BeforeValidator(_affected)]


class Known(Worded):
    """How a rule is known."""

    standing: Annotated[Standing, Keyword]
    clauses: Ids = ()  # only context, unless the line is stated or permitted
    source: Id | None = None  # the document of whoever reported the value or found the silence
    scope: Ids = ()  # what was read to find the silence
    caveat: Text | None = None


class Line(Known):
    """A rule line's value, and how it is known."""

    value: LineValue
    readings: tuple[LineValue, ...] = ()
    options: tuple[LineValue, ...] = ()  # what the casino may choose, `value` among them
    # The casino may choose anything. If that has no end, `options` holds the usual values.
    every_option: bool = False

    def allows(self, value: LineValue) -> bool:
        return self.every_option or value == self.value or value in self.options


class KnownBonus(Known):
    name: Text | None = None
    bonus: InstanceOf[Bonus]


class KnownSideBet(Known):
    name: Text | None = None
    one_of: Id | None = None  # a table may offer one of the bets that share this label
    side_bet: InstanceOf[SideBet]


class Published(_Frozen):
    """A house edge that someone else printed, to show beside ours."""

    house_edge: Percent
    source: Id


class Basis(_Frozen):
    """What an answer rests on: a rule line or a topic, and how the rulebook knows it."""

    name: str
    standing: Standing
    clauses: tuple[Clause, ...] = ()
    source: Document | None = None
    caveat: str | None = None

    @property
    def assumed(self) -> bool:
        return self.standing in ASSUMED_STANDINGS

    @property
    def cited(self) -> bool:
        """Whether its clauses are its ground, and not only context."""
        return self.standing in CITED_STANDINGS


class Edition(Worded):
    """Where and when a rulebook rules. The versions of one law share a jurisdiction and a game."""

    country: Country | None = None
    currency: Currency | None = None
    jurisdiction: Id | None = None
    game: Id | None = None
    in_force_from: Date | None = None
    in_force_until: Date | None = None  # its last day
    repealed: Flag = False  # for one whose last day is not known

    @property
    def historical(self) -> bool:
        until = self.in_force_until
        return until < datetime.date.today() if until else self.repealed

    def in_force_on(self, day: datetime.date) -> bool | None:
        """None if its dates do not tell."""
        start, end = self.in_force_from, self.in_force_until
        if self.repealed and not end:
            end = datetime.date.today() - datetime.timedelta(days=1)
        if (start and day < start) or (end and day > end):
            return False
        return True if start else None


class Rulebook(Edition):
    id: Id
    name: Text
    note: Text | None = None
    priced: Flag = True
    published: Published | None = None
    documents: Mapping[str, Document]
    clauses: Mapping[str, Clause]
    lines: Mapping[str, Line]  # the basic lines and any others given, in the order of `Rules`
    bonuses: Mapping[str, KnownBonus] = {}
    side_bets: Mapping[str, KnownSideBet] = {}
    unmodelled: Mapping[str, Unmodelled] = {}
    scopes: Mapping[str, Scope] = {}

    @cached_property
    def rules(self) -> Rules:
        fields: dict[str, object] = {name: line.value for name, line in self.lines.items()}
        fields["bonuses"] = tuple(known.bonus for known in self.bonuses.values())
        fields["side_bets"] = tuple(known.side_bet for known in self.side_bets.values())
        return Rules.model_validate(fields)

    @cached_property
    def known(self) -> Mapping[str, Known]:
        """Every line by its name, and every bonus and side bet by its key."""
        return {
            **self.lines,
            **{known.bonus.key: known for known in self.bonuses.values()},
            **{known.side_bet.key: known for known in self.side_bets.values()},
        }

    @property
    def approximate(self) -> bool:
        """Whether its house edge leaves out a rule that could move it."""
        return any("edge" in rule.affects for rule in self.unmodelled.values())

    @property
    def left_to_casino(self) -> bool:
        """Whether the law gives the casino choices, and leaves it most of the basic lines that
        move the edge, by leave or by silence. A range then says more than one figure."""
        standings = [self.lines[name].standing for name in PRICE_LINES]
        free = standings.count("permitted") + standings.count("silent")
        return "permitted" in standings and 2 * free > len(standings)

    def scopes_of(self, finding: Known | Document) -> tuple[Scope, ...]:
        """What was read to find a silence: the scopes that it names, or those in its source.

        A source is more often a reader's report than the law, so failing both, it is all of them.
        """
        source = finding.id if isinstance(finding, Document) else finding.source
        named = [self.scopes[name] for name in finding.scope]
        in_source = [scope for scope in self.scopes.values() if scope.document == source]
        return tuple(named or in_source or self.scopes.values())

    def in_language(self, language: str) -> Self:
        worded = super().in_language(language)
        fields = {name: getattr(worded, name) for name in type(self).model_fields}
        for kind in ("documents", "clauses", "lines", "bonuses", "side_bets", "unmodelled"):
            fields[kind] = {name: it.in_language(language) for name, it in fields[kind].items()}
        return type(self)(**fields)

    def basis(self, name: str) -> Basis:
        """How a rule or a topic is known. A topic that nothing mentions is unread."""
        if line := self.known.get(name):
            return Basis(
                name=name,
                standing=line.standing,
                clauses=tuple(self.clauses[clause] for clause in line.clauses),
                source=self.documents[line.source] if line.source else None,
                caveat=line.caveat,
            )
        if name in REGISTRY:  # a line beyond the basic ones, which is in no doubt if left out
            return Basis(name=name, standing="defined")
        clauses = tuple(clause for clause in self.clauses.values() if name in clause.topics)
        if clauses:
            return Basis(name=name, standing="stated", clauses=clauses)
        for document in self.documents.values():
            if name in document.found_silent:
                return Basis(name=name, standing="silent", source=document)
        made_up = all(line.standing in ("defined", "set") for line in self.lines.values())
        return Basis(name=name, standing="defined" if made_up else "unread")


def in_order(lines: Mapping[str, Line]) -> dict[str, Line]:
    return {name: lines[name] for name in REGISTRY if name in lines}


def opened(rulebook: object) -> Rulebook:
    """The rulebook that a public function was given. An id in its place is an easy slip."""
    if not isinstance(rulebook, Rulebook):
        raise InputError(f"Give a rulebook from pagador.load(...), not {show(rulebook)}.")
    return rulebook


def priced_rules(rulebook: Rulebook) -> Rules:
    """The rules, for a figure. A rulebook may say that too little is known for one."""
    if not opened(rulebook).priced:
        raise InputError(f"{rulebook.id} is not priced: too little is known of its rules.")
    return rulebook.rules
