"""Markdown with Jinja expressions, worded for one rulebook.

Every name, rule value and citation is checked when a snippet is compiled, so a slip is found
even in a branch that no rulebook takes today.
"""

import re
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, NamedTuple

import jinja2
from jinja2 import meta, nodes
from markdown_it import MarkdownIt
from markupsafe import Markup

from pagador.errors import InputError, PagadorError
from pagador.game.hands import Hand
from pagador.rulebook.model import Rulebook
from pagador.rulebook.values import parse_line
from pagador.rules import LINES, spell_text
from pagador.site.context import Site
from pagador.site.course.figures import Figures, listed_rulebook
from pagador.site.course.scene import BET, Scene, suited
from pagador.site.course.source import ContentError, Snippet
from pagador.site.formats import MINUS, Number
from pagador.site.parts import TOPICS

FIGURES = frozenset(name for name in vars(Figures) if not name.startswith("_"))

# A citation crosses Markdown as a name between two private-use characters.
_CITATION = re.compile("\ue000(\\w+)\ue001")
_PARAGRAPH = re.compile(r"<(p|li)>(.*?)</\1>", re.DOTALL)
_SLIPS = (PagadorError, jinja2.TemplateError, ArithmeticError, LookupError, TypeError, ValueError)
_MARKDOWN = MarkdownIt("commonmark", {"html": False})


class _Written(str):
    """Markdown of our own, which is not escaped as other values are."""


class _BrokenGuardError(Exception):
    pass


def _as_text(value: object) -> str:
    if isinstance(value, _Written):
        return value
    text = re.sub("[\r\n\ue000\ue001]", " ", str(value)).strip()
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)


class Compiled(NamedTuple):
    template: jinja2.Template
    names: frozenset[str]


def _check_references(tree: nodes.Template, snippet: Snippet) -> None:
    for call in tree.find_all(nodes.Call):
        if isinstance(call.node, nodes.Name) and call.node.name in ("cite", "says"):
            known = LINES + TOPICS if call.node.name == "cite" else LINES
            for name in _constants(call):
                if name not in known:
                    raise snippet.fault(f"{name!r} is none of {', '.join(known)}", call.lineno)
    for test in tree.find_all(nodes.Compare):
        if test.ops[0].op not in ("eq", "ne", "in", "notin"):
            continue
        if isinstance(test.expr, nodes.Name) and (line := test.expr.name) in LINES:
            for value in _constants(test):
                try:
                    if (proper := parse_line(line, value)) != value:
                        raise InputError(f"compare {line} with {proper!r}, not {value!r}")
                except InputError as error:
                    raise snippet.fault(str(error), test.lineno) from None


def _constants(node: nodes.Node) -> list[Any]:
    return [constant.value for constant in node.find_all(nodes.Const)]


class Language:
    """What all of a site's voices share: the compiler, and the wordings that lessons reuse."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self.compiled = cache(self._compile)
        self._rules = Snippet.read(site.content / "course" / "rules.toml")
        self._sentences = self._rules.toml()
        self._asks = Snippet.read(site.content / "course" / "asks.toml")
        self.asks = self._asks.toml()
        self._jinja = jinja2.Environment(undefined=jinja2.StrictUndefined, finalize=_as_text)
        self._jinja.globals.clear()
        self._jinja.filters |= {
            "number": site.formats.number,
            "percent": site.formats.percent,
            "pesos": self.pesos,
            "ratio": lambda ratio: site.labels.value("blackjack_pays", ratio),
        }

    def pesos(self, amount: Number, digits: int = 2, signed: bool = False) -> str:
        amount = round(Fraction(amount), digits)
        sign = MINUS if amount < 0 else "+" * (signed and amount > 0)
        # The joiner keeps a line from ending in the sign.
        return sign + "\N{WORD JOINER}" * bool(sign) + self.site.formats.money(abs(amount))

    def sentence(self, line: str, value: str) -> Snippet:
        sentences = self._sentences.get(line, {})
        if not (sentence := sentences.get(value, sentences.get("other"))):
            raise self._rules.fault(f"no sentence for {line} = {value}", self._rules.line_of(line))
        return self._rules.part(sentence)

    def explanation(self, ask: str) -> Snippet:
        return self._asks.part(self.asks[ask]["why"])

    def _compile(self, snippet: Snippet) -> Compiled:
        try:
            tree = self._jinja.parse(snippet.text)
            _check_references(tree, snippet)
            names = frozenset(meta.find_undeclared_variables(tree))
            return Compiled(self._jinja.from_string(tree), names)
        except jinja2.TemplateSyntaxError as error:
            raise snippet.fault(str(error.message), error.lineno) from None


class Voice:
    """Words snippets as they hold under one rulebook."""

    def __init__(self, language: Language, rulebook: Rulebook) -> None:
        self.language = language
        self.site = language.site
        self.rulebook = rulebook
        self.figures = Figures(self.site, rulebook)
        self.assumptions = sum(rulebook.basis(line).assumed for line in LINES)
        self._citation = cache(self._cite_block)

    def markdown(self, snippet: Snippet, extra: Mapping[str, object] = {}) -> str:
        if "{" not in snippet.text:
            return snippet.text
        template, names = self.language.compiled(snippet)
        words = {**self._words, **extra}
        if unknown := sorted(names - words.keys() - FIGURES):
            raise snippet.fault(f"{unknown[0]!r} is not a known name", snippet.line_of(unknown[0]))
        with self.blaming(snippet):
            figures = {name: getattr(self.figures, name) for name in names - words.keys()}
            return template.render(words | figures)

    def html(self, snippet: Snippet, extra: Mapping[str, object] = {}) -> Markup:
        """Paragraphs and lists, each paragraph or item followed by all that it cites."""
        html = _MARKDOWN.render(self.markdown(snippet, extra))
        return Markup(_PARAGRAPH.sub(self._with_citations, html))

    def inline(self, snippet: Snippet, extra: Mapping[str, object] = {}) -> Markup:
        """A phrase. Its citations are left out, for the caller to show."""
        text = _CITATION.sub("", self.markdown(snippet, extra)).strip()
        return Markup(_MARKDOWN.renderInline(text))

    def uses_engine(self, snippet: Snippet) -> bool:
        return "{" in snippet.text and bool(self.language.compiled(snippet).names & FIGURES)

    def citation(self, *names: str) -> Markup:
        return self._citation(tuple(dict.fromkeys(names)))

    @contextmanager
    def blaming(self, snippet: Snippet) -> Iterator[None]:
        """Report a failure as a fault of the snippet's line."""
        try:
            yield
        except ContentError:
            raise
        except _BrokenGuardError as error:
            line = _template_line(error)
            sentence = snippet.text.splitlines()[line - 1]
            message = f"this sentence no longer holds under {self.rulebook.id}: {sentence}"
            raise snippet.fault(message, line) from None
        except _SLIPS as error:
            message = f"this cannot be worked out under {self.rulebook.id}: {error}"
            raise snippet.fault(message, _template_line(error)) from None

    @cached_property
    def _words(self) -> dict[str, object]:
        return {
            **vars(self.rulebook.rules),
            "id": self.rulebook.id,
            "name": self.rulebook.name,
            "rulebook_page": f"/reglamentos/{self.rulebook.id}/",
            "assumptions": self.assumptions,
            "bet": BET,
            "cite": _cite,
            "says": self._says,
            "citing": self._citing,
            "holds": _holds,
            "total": lambda cards: counted(cards).total,
            "net": lambda **scene: Scene(**scene).finish(self.rulebook).net(),
            "rulebook": lambda name: Figures(self.site, listed_rulebook(self.site, name)),
        }

    def _says(self, line: str) -> _Written:
        sentence = self.language.sentence(line, spell_text(self.rulebook.lines[line].value))
        text = self.markdown(sentence)
        if hedge := self.site.text["course"]["hedges"].get(self.rulebook.lines[line].standing):
            text = hedge.format(sentence=text[0].lower() + text[1:])
        return _Written(f"{text} {_cite(line)}")

    def _citing(self, document: str) -> str:
        """The names of the rulebooks that draw on a document."""
        rulebooks = self.site.rulebooks.values()
        return self.site.formats.listing(it.name for it in rulebooks if document in it.documents)

    def _with_citations(self, paragraph: re.Match[str]) -> str:
        tag, html = paragraph.groups()
        if not (names := _CITATION.findall(html)):
            return paragraph[0]
        html, citation = _CITATION.sub("", html), self.citation(*names)
        return f"<p>{html}</p>{citation}" if tag == "p" else f"<li><p>{html}</p>{citation}</li>"

    def _cite_block(self, names: tuple[str, ...]) -> Markup:
        return Markup(self.site.parts.cite(self.rulebook, *names))


def counted(written: str) -> Hand:
    """A hand such as "A 6 5", or "A 6 5 =11" with its ace declared, as the referee counts it."""
    cards, _, declared = written.partition("=")
    hand = Hand(declared=int(declared) if declared else None)
    for card in suited(cards)[0]:
        hand = hand.with_card(card)
    return hand


def _cite(*names: str) -> _Written:
    return _Written("".join(f"\ue000{name}\ue001" for name in names))


def _holds(claim: bool) -> str:
    if not claim:
        raise _BrokenGuardError
    return ""


def _template_line(error: Exception) -> int:
    """Jinja rewrites a traceback so that its frames name the template's lines."""
    frames = traceback.extract_tb(error.__traceback__)
    return next((frame.lineno or 1 for frame in frames if frame.filename == "<template>"), 1)
