"""The course's templates: Markdown with Jinja expressions.

Every rule value and citation is checked when a snippet is compiled, so a slip is found even in
a branch that no rulebook takes today.
"""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

import jinja2
from jinja2 import meta, nodes
from jinja2.runtime import Context

from pagador.errors import InputError
from pagador.rulebook.values import parse_line
from pagador.rules.model import REGISTRY
from pagador.site.context import Site
from pagador.site.formats import Number
from pagador.site.parts import TOPICS
from pagador.site.source import Snippet

# A citation crosses Markdown as a name between two private-use characters.
CITATION = re.compile("\ue000([\\w.-]+)\ue001")
# So does the place where a rule was taught, which may get a mark of doubt.
SAID = re.compile("\ue002([\\w.-]+)\ue001")


class Written(str):
    """Markdown of our own, which is not escaped as other values are."""


def cite(*names: str) -> Written:
    return Written("".join(f"\ue000{name}\ue001" for name in names))


def said(name: str) -> Written:
    return Written(f"{cite(name)}\ue002{name}\ue001")


def without_citations(text: str) -> str:
    return SAID.sub("", CITATION.sub("", text))


def as_text(value: object) -> str:
    return value if isinstance(value, Written) else _escaped(str(value))


@lru_cache(4096)
def _escaped(text: str) -> str:
    text = re.sub("[\r\n\ue000-\ue002]", " ", text).strip()
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)


class Compiled(NamedTuple):
    template: jinja2.Template
    names: frozenset[str]


def _check_references(tree: nodes.Template, snippet: Snippet) -> None:
    for call in tree.find_all(nodes.Call):
        if isinstance(call.node, nodes.Name) and call.node.name in ("cite", "says", "said"):
            known = (*REGISTRY, *TOPICS) if call.node.name == "cite" else REGISTRY
            for name in _constants(call):
                if name not in known:
                    raise snippet.fault(f"{name!r} is none of {', '.join(known)}", call.lineno)
    for test in tree.find_all(nodes.Compare):
        if test.ops[0].op not in ("eq", "ne", "in", "notin"):
            continue
        if isinstance(test.expr, nodes.Name) and (line := test.expr.name) in REGISTRY:
            for value in _constants(test):
                try:
                    if (proper := parse_line(line, value)) != value:
                        raise InputError(f"compare {line} with {proper!r}, not {value!r}")
                except InputError as error:
                    raise snippet.fault(str(error), test.lineno) from None


def _constants(node: nodes.Node) -> list[Any]:
    return [constant.value for constant in node.find_all(nodes.Const)]


@jinja2.pass_context
def _money(context: Context, amount: Number, digits: int = 2, signed: bool = False) -> str:
    return str(context["as_money"](amount, digits, signed))


def _about(amount: float) -> float:
    """To two significant figures, for a sum that the sentence calls rough."""
    return float(f"{amount:.2g}")


class SnippetCompiler:
    """Compiles each snippet once for all rulebooks, and holds the wordings that lessons reuse."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self.compiled = cache(self._compile)
        self._rules = Snippet.read(site.content / "course" / "rules.toml")
        self._sentences = self._rules.toml()
        self._asks = Snippet.read(site.content / "course" / "asks.toml")
        self.asks = self._asks.toml()
        self.bets = Snippet.read(site.content.parent / "course" / "bets.toml").toml()
        self._jinja = jinja2.Environment(undefined=jinja2.StrictUndefined, finalize=as_text)
        self._jinja.globals.clear()
        self._jinja.filters |= {
            "number": site.formats.number,
            "percent": site.formats.percent,
            "money": _money,
            "about": _about,
            "ratio": site.labels.ratio,
            "listing": site.formats.listing,
        }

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
